// Joins a forward and a backward least-weight search that have each gone part of the way.
//
// Take a run that costs less than the two clocks together. It has an edge before which the forward
// search knows every step, and after which the backward one does. At that edge some calls are open,
// and each search knows one end of them. So a third search, cheapest first, goes down through pairs
// of frames that one symbol opens, until it finds a pair whose facts touch.
//
// Where facts multiply with cost, two searches to half the cost are far smaller than a whole one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "saturate/saturation.hpp"
#include "trace/tracer.hpp"
#include "weigh/cheapest_facts.hpp"
#include "weigh/monotone_queue.hpp"

namespace pds {

template <typename Costs>
class Splice {
public:
    using Search = Saturation<CheapestFacts<Costs>>;

    /// Both searches must be on the plain graph, and stand still while this lives.
    Splice(const Search& forward, const Search& backward, Meter& meter)
        : forward_(&forward),
          backward_(&backward),
          costs_(&forward.facts().costs()),
          meter_(&meter),

          bound_(costs_->sum(forward.facts().now(), backward.facts().now())) {}

    /// A cheapest run. None if the searches have not gone far enough, or after about `work` units.
    std::optional<Witness> find(std::uint64_t work) {
        stop_at_ = meter_->work() + work;
        Holding memory{*meter_};
        offer({{forward_->graph().source()}, {backward_->graph().source()}});
        while (queue_.size() > 0) {
            const Level level = queue_.pop();
            if (queue_.last_key() >= bound_) break;
            if (least_.at(level.key()) < queue_.last_key()) continue;
            if (!splits_.emplace(level.key(), level.entry.cost).second) continue;
            levels_.push_back(level);
            look_for_touch(level);
            descend(level);
            if (is_spent()) return std::nullopt;
            memory.set(bytes_of(least_) + (((2 * levels_.size()) + queue_.size()) * sizeof(Level)));
        }
        if (!touch_) return std::nullopt;
        return witness(*touch_);
    }

private:
    using Value = typename Costs::Value;
    enum class LevelId : std::uint32_t {};

    /// One end of an open call, as the search from that side sees it: where a push leads.
    struct End {
        Node node;
        Value cost{};           // from that search's source
        EdgeId edge = no_edge;  // none in the outermost level
        Label label{};
    };
    struct Level {
        End entry;
        End exit;
        LevelId outer{};

        [[nodiscard]] std::uint64_t key() const { return pair_key(entry.node, exit.node); }
    };
    /// Where the two halves meet: at one node, or across a skip.
    struct Touch {
        LevelId level;
        Node before;
        Node after;
        EdgeId skip = no_edge;
    };

    [[nodiscard]] bool is_spent() const { return meter_->work() > stop_at_; }
    [[nodiscard]] LevelId current() const { return make_id<LevelId>(levels_.size() - 1); }
    [[nodiscard]] Value after(const Value& cost, const Arc& arc) const {
        return costs_->sum(cost, costs_->value(costs_->of(arc.edge)));
    }

    /// A dearer way to a pair is on no cheapest run. One as cheap may split its cost otherwise.
    void offer(const Level& level) {
        const Value cost = costs_->sum(level.entry.cost, level.exit.cost);
        if (cost >= bound_) return;
        const auto least = least_.try_emplace(level.key(), cost).first;
        if (least->second < cost) return;
        least->second = cost;
        queue_.push(cost, level);
    }

    /// Calls `visit(Node, cost from its source)` where `search` gets from `end` before its clock.
    template <typename Visit>
    void for_each_stop(const Search& search, const End& end, Visit visit) {
        const Value clock = search.facts().now();
        if (end.cost >= clock) return;
        const FrameId frame = search.frame_of(end.node);
        if (frame == no_frame) return visit(end.node, end.cost);
        search.facts().visit_settled(frame, [&](Node node, const Value& inside) {
            const Value cost = costs_->sum(end.cost, inside);
            if (cost >= clock || is_spent()) return false;
            meter_->tick(2);
            visit(node, cost);
            return true;
        });
    }

    void look_for_touch(const Level& level) {
        try_touch({current(), level.entry.node, level.entry.node}, level.entry.cost);
        for_each_stop(*forward_, level.entry, [&](Node node, const Value& cost) {
            try_touch({current(), node, node}, cost);
            for (const Arc& skip : forward_->graph().around(node).skips(node))
                if (!skip.is_guarded() || current() != LevelId{})
                    try_touch({current(), node, skip.to, skip.edge}, after(cost, skip));
        });
    }

    void try_touch(const Touch& touch, const Value& so_far) {
        meter_->tick();
        const End& exit = levels_.back().exit;
        const std::optional<Value> rest =
            touch.after == exit.node
                ? Value{}
                : backward_->facts().cost_within(backward_->frame_of(exit.node), touch.after);
        if (!rest) return;
        const Value cost = costs_->sum(so_far, costs_->sum(*rest, exit.cost));
        if (cost >= bound_) return;
        bound_ = cost;
        touch_ = touch;
    }

    /// Calls `visit(End)` on the calls that `search` makes from `end`.
    template <typename Visit>
    void for_each_call(const Search& search, const End& end, Visit visit) {
        for_each_stop(search, end, [&](Node node, const Value& cost) {
            for (const Arc& push : search.graph().around(node).pushes(node)) {
                meter_->tick(2);
                if (!is_spent()) visit(End{push.to, after(cost, push), push.edge, push.label});
            }
        });
    }

    void descend(const Level& level) {
        exits_.clear();
        for_each_call(*backward_, level.exit, [this](const End& exit) { exits_.push_back(exit); });
        if (exits_.empty()) return;
        std::ranges::sort(exits_, {}, [](const End& end) { return pair_key(end.label, end.edge); });
        const std::span<const End> all{exits_};
        const std::span<const End> of_classes{
            std::ranges::lower_bound(all, any_symbol, {}, &End::label), all.end()};
        for_each_call(*forward_, level.entry, [&](const End& entry) {
            if (is_class(entry.label)) return match(entry, all);
            match(entry, with_key(all, entry.label, std::mem_fn(&End::label)));
            match(entry, of_classes);
        });
    }

    void match(const End& entry, std::span<const End> exits) {
        meter_->tick(exits.size());
        for (const End& exit : exits)
            if (forward_->graph().query().overlap(entry.label, exit.label))
                offer({entry, exit, current()});
    }

    Witness witness(const Touch& touch) const {
        std::vector<Level> open;  // innermost first, without the outermost
        for (LevelId at = touch.level; at != LevelId{}; at = open.back().outer)
            open.push_back(levels_[index(at)]);

        const Query& query = forward_->graph().query();
        Draft draft;
        Tracer first_half{*forward_, draft};
        Tracer second_half{*backward_, draft};
        for (const Level& level : open | std::views::reverse) {
            first_half.add_path(levels_[index(level.outer)].entry.node,
                                query.edge(level.entry.edge).from);
            first_half.add_edge(level.entry.edge, level.exit.label);
        }
        first_half.add_path(levels_[index(touch.level)].entry.node, touch.before);
        if (touch.skip != no_edge) first_half.add_edge(touch.skip);
        second_half.add_path(levels_[index(touch.level)].exit.node, touch.after);
        for (const Level& level : open) {
            second_half.add_edge(level.exit.edge);
            second_half.add_path(levels_[index(level.outer)].exit.node,
                                 query.edge(level.exit.edge).to);
        }
        return draft.finish(
            [&](const Piece& piece) {
                (piece.kind == Piece::Kind::derived ? first_half : second_half).expand(piece);
            },
            *meter_);
    }

    const Search* forward_;
    const Search* backward_;
    const Costs* costs_;
    Meter* meter_;
    Value bound_;  // only a run that costs less is of use
    std::uint64_t stop_at_ = 0;
    std::vector<Level> levels_;  // by LevelId, as they settle
    PairMap<Value> least_;       // by a level's key: the cost of the run outside it
    std::set<std::pair<std::uint64_t, Value>> splits_;  // the keys and entry costs of levels_
    MonotoneQueue<Value, Level> queue_;
    std::vector<End> exits_;  // of the current level, by label
    std::optional<Touch> touch_;
};

}  // namespace pds
