#include "saturate/reach.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "saturate/query_splice.hpp"
#include "saturate/wave_verdict.hpp"
#include "support/condensation.hpp"

namespace pds::detail {
namespace {

using PlainRace = Race<PlainPathEdges>;

/// Calls `visit(KnownMove)` on the skips and summary edges within the system that hold on any
/// stack.
template <typename Visit>
void for_each_known_move(PlainRace& race, Visit visit) {
    for (const PlainRace::Search* search : {race.first().get(), race.second().get()}) {
        if (search == nullptr) continue;
        const SearchGraph& graph = search->graph();
        const auto offer = [&](Node from, Node to, Move move) {
            if (from == to || graph.query().owns(to)) return;
            if (!graph.is_forward()) std::swap(from, to);
            visit(KnownMove{from, to, move, graph.direction()});
        };
        for (const Node node : search->visited()) {
            if (graph.query().owns(node)) continue;
            for (const Arc& skip : graph.system_arcs().skips(node))
                if (!skip.needs_symbol()) offer(node, skip.to, {skip.edge});
            for (const SummaryEdge& summary : search->path_edges().summaries(node))
                offer(node, summary.to, summary.move);
        }
    }
}

/// The cycles that a race has found so far.
class FoundCycles {
public:
    explicit FoundCycles(PlainRace& race)
        : race_(&race),
          successors_(race.first()->graph().query().graph().node_count(),
                      [&](auto emit) {
                          for_each_known_move(race, [&](const KnownMove& move) {
                              emit(index(move.from), index(move.to));
                          });
                      }),
          components_(condense(successors_)) {}

    /// Whether the cycles would spare enough moves to pay for a fresh start.
    [[nodiscard]] bool are_worth_collapsing() const {
        // A class will keep about as many moves as its busiest node has now.
        std::vector<std::uint32_t> degrees(successors_.key_count());
        for (const std::uint32_t to : successors_.all()) ++degrees[to];
        std::vector<std::size_t> busiest(components_.count);
        std::uint64_t spared = 0;
        for (std::size_t node = 0; node < degrees.size(); ++node) {
            const std::uint32_t component = components_.component_of[node];
            const std::size_t degree = degrees[node] + successors_[node].size();
            spared += std::min(degree, busiest[component]);
            busiest[component] = std::max(degree, busiest[component]);
        }
        return 100 * spared > tuning.moves_on_cycles_percent * successors_.all().size();
    }

    /// Takes the searches out of the race.
    [[nodiscard]] std::shared_ptr<const CollapsedCycles> collapse() const {
        const std::vector<std::uint32_t>& component_of = components_.component_of;
        std::vector<KnownMove> moves;
        for_each_known_move(*race_, [&](const KnownMove& move) {
            if (component_of[index(move.from)] == component_of[index(move.to)])
                moves.push_back(move);
        });
        CollapsedCycles::Searches searches;
        for (std::unique_ptr<PlainRace::Search>* search : {&race_->first(), &race_->second()})
            if (*search) {
                const Direction direction = (*search)->graph().direction();
                searches.at(index(direction)) = std::move(*search);
            }
        return std::make_shared<const CollapsedCycles>(std::move(searches), component_of,
                                                       std::move(moves));
    }

private:
    PlainRace* race_;
    Buckets<std::uint32_t> successors_;
    Condensation components_;
};

/// Each time that the work of the race has doubled, gives the waves a share of it.
class WaveShare {
public:
    explicit WaveShare(Meter& meter) : meter_(&meter), other_work_(meter.work()), waves_(meter) {}

    /// After each turn. The verdict is given only once.
    std::optional<bool> follow(PlainRace& race) {
        const SearchGraph& graph = race.first()->graph();
        const std::uint64_t work = meter_->work() - other_work_;
        if (!waves_ || !race.second() ||
            work < std::max(next_try_, tuning.passes_before_waves * graph.size()))
            return std::nullopt;
        const std::optional<bool> verdict =
            waves_->advance(graph, work * tuning.wave_percent / 100);
        if (verdict) waves_.reset();
        other_work_ = meter_->work() - work;
        next_try_ = 2 * work;
        return verdict;
    }

private:
    Meter* meter_;
    std::uint64_t other_work_;  // on the meter, but not of the race
    std::uint64_t next_try_ = 0;
    std::optional<WaveVerdict> waves_;
};

Reached outcome_of(PlainRace& race, std::unique_ptr<PlainRace::Search> winner) {
    if (!winner->reached_sink()) return {false, std::move(winner)};
    return {true, std::move(winner), std::move(race.first() ? race.first() : race.second())};
}

}  // namespace

std::unique_ptr<Saturation<PlainPathEdges>> race(const SearchSetup& setup, Meter& meter) {
    return PlainRace{setup, meter}.run();
}

Reached reach(SearchSetup setup, Meter& meter, NeedsSaturation needs) {
    WaveShare waves{meter};
    HeldMemory kept_memory{meter};  // by earlier rounds, for the witness
    std::uint64_t next_look = 0;
    while (true) {
        PlainRace round{setup, meter, Summaries::needed};
        next_look =
            std::max(next_look, tuning.passes_before_cycles * round.first()->graph().size());
        while (true) {
            if (auto winner = round.take_turn()) return outcome_of(round, std::move(winner));
            round.splice_if_due([&](auto& forward, auto& backward, std::uint64_t allowed) {
                meter.tick(splice_to_query(forward, backward, allowed));
                meter.tick(splice_to_query(backward, forward, allowed));
            });
            if (const auto verdict = needs.if_unreachable ? std::nullopt : waves.follow(round);
                verdict && !(*verdict && needs.if_reachable))
                return {*verdict};
            if (round.work() < next_look) continue;
            const FoundCycles cycles{round};
            if (!cycles.are_worth_collapsing()) {
                next_look = 3 * round.work();  // so that all looks cost little more than the last
                continue;
            }
            next_look += next_look * tuning.later_look_percent / 100;
            kept_memory.add(round.bytes());
            setup.collapsed = cycles.collapse();
            kept_memory.add(setup.collapsed->bytes());
            break;
        }
    }
}

}  // namespace pds::detail
