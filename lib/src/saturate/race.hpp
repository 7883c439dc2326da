// Runs a saturation in one direction, or in both by turns. The better direction differs a
// hundredfold between instances and nothing cheap predicts it, so both get the same share, after a
// head start that is linear in the graph. Long turns are taken on two cores at once. Turns are
// counted in work, not time, so the winner is always the same.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "saturate/plain_path_edges.hpp"
#include "saturate/saturation.hpp"
#include "support/metering.hpp"

namespace pds::detail {

struct SearchSetup {
    const CompiledSystem* system;
    const FoldedGraph* folded;  ///< null for the plain graph
    const Query* query;
    std::optional<Direction> direction;  ///< none for both
    Until until = Until::sink_is_reached;
    /// Other queries share the cost of setting up a direction, and may use the other cores.
    bool is_one_of_many = false;
    std::shared_ptr<const CollapsedCycles> collapsed;
    Direction favourite = Direction::forward;  ///< gets the head start, if both run

    [[nodiscard]] std::shared_ptr<const SearchGraph> graph(Direction way) const {
        return std::make_shared<const SearchGraph>(*system, folded, *query, way, collapsed);
    }
};

template <PathEdges Store>
class Race {
public:
    using Search = Saturation<Store>;

    template <typename... Arguments>
    Race(const SearchSetup& setup, Meter& meter, const Arguments&... for_store)
        : setup_(setup), meter_(&meter), memory_(meter) {
        start_ = [this, for_store...](Direction direction) {
            return std::make_unique<Search>(setup_.graph(direction), setup_.until, for_store...);
        };
        first_ = start_(setup.direction.value_or(setup.favourite));
        // Setting up the other direction is a pass over the graph, so first spend as much here.
        if (!setup.is_one_of_many && !setup.collapsed)
            head_start_ = tuning.head_start_percent * first_->graph().system_arcs().size() / 100;
    }

    /// Returns the search that has ended, if one has. The race is then over.
    std::unique_ptr<Search> take_turn() {
        if (!setup_.direction && !second_ && work_ > head_start_)
            second_ =
                start_(first_->graph().is_forward() ? Direction::backward : Direction::forward);
        constexpr std::uint64_t parts = 16;  // a turn adds at most this part to the work so far
        const std::uint64_t turn =
            1 + std::max(tuning.shortest_turn, std::min(work_ / parts, tuning.longest_turn));
        std::future<bool> second_ends;
        if (second_) {
            static const bool has_cores = std::thread::hardware_concurrency() > 1;
            const bool in_parallel =
                has_cores && !setup_.is_one_of_many && turn >= tuning.turn_for_a_thread;
            second_ends = std::async(
                in_parallel ? std::launch::async | std::launch::deferred : std::launch::deferred,
                &Search::advance, second_.get(), turn);
        }
        // Both turns are completed, or what a run is traced from would depend on the cores.
        const bool first_has_ended = first_->advance(turn);
        const bool second_has_ended = second_ && second_ends.get();
        memory_.set(bytes());
        const std::uint64_t before = std::exchange(work_, first_->work() + second_work());
        meter_->tick(work_ - before);
        if (first_has_ended) return std::move(first_);
        if (second_has_ended) return std::move(second_);
        return nullptr;
    }

    /// Now and then calls `splice(forward, backward, work)`, which is to tick the meter by about
    /// that much at most: a share of the work since both began to run. The next call waits for
    /// several times what it spent, and at least until that work has grown by half the share.
    template <typename Splice>
    void splice_if_due(Splice splice) {
        const std::uint64_t now = meter_->work();
        if (!second_ || now < next_splice_) return;
        const std::uint64_t allowed = 2 * second_work() * tuning.splice_percent / 100;
        const bool in_order = first_->graph().is_forward();
        splice(in_order ? *first_ : *second_, in_order ? *second_ : *first_, allowed);
        next_splice_ = meter_->work() +
                       std::max(allowed / 2, tuning.wait_after_splice * (meter_->work() - now));
    }

    std::unique_ptr<Search> run() {
        while (true)
            if (std::unique_ptr<Search> winner = take_turn()) return winner;
    }

    [[nodiscard]] std::uint64_t work() const { return work_; }
    [[nodiscard]] std::size_t bytes() const {
        return first_->bytes() + (second_ ? second_->bytes() : 0);
    }
    /// The favourite, if both run.
    [[nodiscard]] std::unique_ptr<Search>& first() { return first_; }
    /// Null unless both run by now.
    [[nodiscard]] std::unique_ptr<Search>& second() { return second_; }

private:
    [[nodiscard]] std::uint64_t second_work() const { return second_ ? second_->work() : 0; }

    SearchSetup setup_;
    Meter* meter_;
    HeldMemory memory_;
    std::function<std::unique_ptr<Search>(Direction)> start_;
    std::unique_ptr<Search> first_;
    std::unique_ptr<Search> second_;
    std::uint64_t head_start_ = 0;
    std::uint64_t work_ = 0;
    std::uint64_t next_splice_ = 0;  // on the meter
};

/// The saturation that ends first, on exactly the graph that `setup` names.
std::unique_ptr<Saturation<PlainPathEdges>> race(const SearchSetup& setup, Meter& meter);

}  // namespace pds::detail
