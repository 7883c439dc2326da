// The facts of a least-weight search, settled cheapest first (Knuth, "A generalization of
// Dijkstra's algorithm", 1977). Weights must not be negative.
//
// A fact's cost counts from the source, not from its frame's entry: it includes the cheapest way
// into the frame. So the search never looks at a fact that costs more than the answer to reach.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "saturate/frame.hpp"
#include "saturate/search_graph.hpp"
#include "support/paged_array.hpp"
#include "support/pair_map.hpp"
#include "weigh/monotone_queue.hpp"

namespace pds {

template <typename Costs>
class CheapestFacts {
public:
    using Cost = typename Costs::Cost;
    /// One newly settled fact.
    struct Batch {
        Node node;
        FrameId frame;
        Cost cost;
    };

    CheapestFacts(const SearchGraph& graph, Arena& arena, Costs costs)
        : sink_(graph.sink()),
          arena_(&arena),
          costs_(std::move(costs)),
          settled_(graph.node_count(), arena) {}

    void add_frame(Node /*entry*/) { entry_costs_.emplace_back(); }

    void enter(FrameId frame, Node entry, const Batch& caller = {}, EdgeId push = no_edge) {
        offer(frame, entry, plus(caller.cost, costs_.of(push)), {});
    }

    bool settle_next(Batch& batch) {
        while (queue_.size() > 0) {
            const auto [frame, node] = queue_.pop();
            Fact& fact = facts_.find(pair_key(frame, node))->second;
            if (std::exchange(fact.settled, true)) continue;
            if (fact.move.first == no_edge) entry_costs_[index(frame)] = fact.cost;
            batch = {node, frame, fact.cost};
            arena_->append(settled_[index(node)], batch);
            reached_sink_ |= node == sink_ && frame == outermost;
            return true;
        }
        return false;
    }

    [[nodiscard]] Cost cost_of(EdgeId edge) const { return costs_.of(edge); }

    /// Of a call that leaves `frame` from the settled node `exit`.
    Cost cost_of(Move call, FrameId frame, Node exit) {
        const Value ends = plus(costs_.of(call.first), costs_.of(call.pop));
        if (frame == no_frame) return costs_.keep(ends);
        const Value inside = costs_.difference(costs_.value(facts_.at(pair_key(frame, exit)).cost),
                                               costs_.value(entry_costs_[index(frame)]));
        return costs_.keep(costs_.sum(ends, inside));
    }

    void follow(const Batch& batch, Node to, Move move, Cost cost, bool guarded) {
        if (!guarded || batch.frame != outermost)
            offer(batch.frame, to, plus(batch.cost, cost), move);
    }

    /// Follows a new summary with all that is settled at `from`. Returns the work done.
    std::size_t follow_settled(Node from, Node to, Move move, Cost cost) {
        const std::span<const Batch> batches = settled_.at(index(from)).items();
        for (const Batch& batch : batches) follow(batch, to, move, cost, false);
        return batches.size();
    }

    template <typename Visit>
    static void for_each_frame(const Batch& batch, Visit visit) {
        visit(batch.frame);
    }

    [[nodiscard]] bool is_settled(FrameId frame, Node node) const {
        const auto found = facts_.find(pair_key(frame, node));
        return found != facts_.end() && found->second.settled;
    }

    [[nodiscard]] bool reached_sink() const { return reached_sink_; }

    [[nodiscard]] Move last_move(FrameId frame, Node node) const {
        return facts_.at(pair_key(frame, node)).move;
    }

    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const {
        return bytes_of(facts_) + (queue_.size() * 2 * sizeof(std::uint64_t)) + costs_.bytes();
    }

private:
    using Value = typename Costs::Value;

    struct Fact {
        Cost cost;
        Move move;
        bool settled;
    };

    [[nodiscard]] Value plus(Cost a, Cost b) const {
        return costs_.sum(costs_.value(a), costs_.value(b));
    }

    void offer(FrameId frame, Node node, const Value& cost, Move move) {
        const auto [entry, is_new] = facts_.try_emplace(pair_key(frame, node));
        if (!is_new && cost >= costs_.value(entry->second.cost)) return;
        entry->second = {costs_.keep(cost), move, false};
        queue_.push(cost, {frame, node});
    }

    Node sink_;
    bool reached_sink_ = false;
    Arena* arena_;
    Costs costs_;
    PairMap<Fact> facts_;              // by frame and node
    PagedArray<List<Batch>> settled_;  // by node
    std::vector<Cost> entry_costs_;    // by frame
    MonotoneQueue<Value, std::pair<FrameId, Node>> queue_;
};

}  // namespace pds
