// The facts of a least-weight search, settled cheapest first (Knuth, "A generalization of
// Dijkstra's algorithm", 1977). Weights must not be negative.
//
// A fact's cost counts from the source, not from its frame's entry: it includes the cheapest way
// into the frame. So the search never looks at a fact that costs more than the answer to reach.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "saturate/frame.hpp"
#include "saturate/search_graph.hpp"
#include "support/paged_array.hpp"
#include "support/pair_map.hpp"
#include "support/small_table.hpp"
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
          has_guards_(graph.query().graph().has_guards()),
          arena_(&arena),
          costs_(std::move(costs)),
          facts_(graph.node_count(), arena),
          settled_(graph.node_count(), arena),
          goals_(graph.nodes_before_sink()) {}

    void add_frame(Node /*entry*/) { entry_costs_.emplace_back(); }

    void enter(FrameId frame, Node entry, const Batch& caller = {}, EdgeId push = no_edge) {
        offer(frame, entry, plus(caller.cost, costs_.of(push)), {});
    }

    bool settle_next(Batch& batch) {
        while (queue_.size() > 0) {
            const auto [frame, node] = queue_.pop();
            Fact& fact = *find(frame, node);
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
        const Value inside = costs_.difference(costs_.value(find(frame, exit)->cost),
                                               costs_.value(entry_costs_[index(frame)]));
        return costs_.keep(costs_.sum(ends, inside));
    }

    /// Whether a path from the entry of `frame` to `node` is known that costs at most `cost`. A
    /// summary between the two then adds nothing. The idea is that of the hidden paths algorithm
    /// (Karger, Koller and Phillips, 1993).
    [[nodiscard]] bool has_path(FrameId frame, Node node, Cost cost) const {
        if (frame == no_frame || has_guards_) return false;  // a guard may close that path
        const Fact* fact = find(frame, node);
        return fact != nullptr && fact->move.first != no_edge &&
               costs_.value(fact->cost) <= plus(entry_costs_[index(frame)], cost);
    }

    void follow(const Batch& batch, Node to, Move move, Cost cost, bool guarded) {
        const Value total = plus(batch.cost, cost);
        if (is_hopeless(total) || (guarded && batch.frame == outermost)) return;
        offer(batch.frame, to, total, move);
    }

    /// Follows a new summary with all that is settled at `from`. Returns the work done.
    std::size_t follow_settled(Node from, Node to, Move move, Cost cost) {
        std::size_t work = 0;
        for (const Batch& batch : settled_.at(index(from)).items()) {
            const Value total = plus(batch.cost, cost);
            if (is_hopeless(total)) break;  // and so are the rest, which were settled later
            offer(batch.frame, to, total, move);
            ++work;
        }
        return work;
    }

    template <typename Visit>
    static void for_each_frame(const Batch& batch, Visit visit) {
        visit(batch.frame);
    }

    [[nodiscard]] bool is_settled(FrameId frame, Node node) const {
        const Fact* fact = find(frame, node);
        return fact != nullptr && fact->settled;
    }

    [[nodiscard]] bool reached_sink() const { return reached_sink_; }

    [[nodiscard]] Move last_move(FrameId frame, Node node) const { return find(frame, node)->move; }

    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const {
        return bytes_of(entry_costs_) + (queue_.size() * 2 * sizeof(std::uint64_t)) +
               costs_.bytes();
    }

private:
    using Value = typename Costs::Value;

    struct Fact {
        std::uint32_t key;  // the frame
        bool settled;
        Cost cost;
        Move move;
    };

    [[nodiscard]] Fact* find(FrameId frame, Node node) const {
        return facts_.at(index(node)).find(index(frame));
    }

    [[nodiscard]] Value plus(Cost a, Cost b) const {
        return costs_.sum(costs_.value(a), costs_.value(b));
    }

    [[nodiscard]] bool is_hopeless(const Value& cost) const { return bound_ && cost > *bound_; }

    void offer(FrameId frame, Node node, const Value& cost, Move move) {
        if (frame == outermost && !is_hopeless(cost) && std::ranges::binary_search(goals_, node))
            bound_ = cost;
        Fact* fact = find(frame, node);
        if (fact != nullptr && cost >= costs_.value(fact->cost)) return;
        if (fact == nullptr) fact = &facts_[index(node)].add(index(frame), *arena_);
        fact->cost = costs_.keep(cost);
        fact->move = move;
        queue_.push(cost, {frame, node});
    }

    Node sink_;
    bool has_guards_;
    bool reached_sink_ = false;
    Arena* arena_;
    Costs costs_;
    PagedArray<SmallTable<Fact>> facts_;  // by node
    PagedArray<List<Batch>> settled_;     // by node, cheapest first
    std::vector<Node> goals_;             // where a run is as good as finished
    std::optional<Value> bound_;          // the cost of the best run seen so far
    std::vector<Cost> entry_costs_;       // by frame
    MonotoneQueue<Value, std::pair<FrameId, Node>> queue_;
};

}  // namespace pds
