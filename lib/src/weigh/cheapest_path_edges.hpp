// The path edges of a least-weight search, settled cheapest first (Knuth, "A generalization of
// Dijkstra's algorithm", 1977). Weights must not be negative.
//
// Think of cost as time. A path edge's time counts from the source, by the cheapest way into its
// entry, and it is added only when the clock gets there. So it is final at once, nothing dearer
// than the answer is added, and path edges of one time share machine words.
//
// Say that m has the path edges (source, m) at time 2 and (e, m) at time 9, and calls f by a push
// that weighs 1. Inside, f reaches g for 4, and g pops to r for 1.
//
//   time 2    (source, m) settles, and its push is queued
//   time 3    (f, f)
//   time 7    (f, g), which gives the summary edge m → r of cost 1 + (7 - 3) + 1 = 6
//   time 8    the summary edge takes m's first path edge, 2 + 6, and adds (source, r)
//   time 9    (e, m) settles; the summary edge, which was waiting for that, is queued for 9 + 6
//   time 15   (e, r), if the search has not ended by then
//
// So a summary edge is in the queue once, for the cheapest path edge that it has yet to extend
// (Spira, 1973), and most pairs that cost more than the answer never meet.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "saturate/path_edge_table.hpp"
#include "support/tuning.hpp"
#include "weigh/monotone_queue.hpp"

namespace pds::detail {

template <typename Costs>
class CheapestPathEdges {
    using Cost = typename Costs::Cost;
    using Value = typename Costs::Value;
    struct Reason {
        Move move;
        Cost time;
    };

public:
    static constexpr bool has_costs = true;

    CheapestPathEdges(const SearchGraph& graph, Arena& arena, Costs costs)
        : has_nonempty_skips_(graph.query().graph().has_nonempty_skips()),
          arena_(&arena),
          costs_(std::move(costs)),
          table_(graph, arena),
          nodes_(graph.node_count(), arena) {}

    [[nodiscard]] const PathEdgeTable<Reason>& table() const { return table_; }
    [[nodiscard]] Move last_move(EntryId entry, Node node) const {
        return table_.reason(entry, node).move;
    }
    [[nodiscard]] const Costs& costs() const { return costs_; }
    /// Every path edge of an earlier time is settled.
    [[nodiscard]] Value now() const { return costs_.value(now_); }
    [[nodiscard]] bool is_known(EntryId entry, Node node) const {
        return entry != no_entry && table_.knows_all(node, table_.bits().only(entry));
    }
    /// The time of a known path edge.
    [[nodiscard]] Value cost_from_source(EntryId entry, Node node) const {
        return costs_.value(table_.reason(entry, node).time);
    }
    /// Its cost from its entry.
    [[nodiscard]] Value cost(EntryId entry, Node node) const {
        return costs_.difference(cost_from_source(entry, node), entry_time(entry));
    }
    /// When `entry` was entered; now if that is still to come, or for `no_entry`.
    [[nodiscard]] Value began(EntryId entry) const {
        return entry == no_entry ? now() : std::min(now(), entry_time(entry));
    }
    /// Calls `visit(Node, cost from the entry)` on the settled path edges of `entry` to other
    /// nodes, cheapest first, for as long as it returns true.
    template <typename Visit>
    void visit_beyond(EntryId entry, Visit visit) const {
        if (entry == no_entry) return;
        for (const Node node : entries_[index(entry)].settled.items() | std::views::drop(1))
            if (!visit(node, cost(entry, node))) return;
    }
    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const {
        return table_.bytes() + bytes_of(entries_) + queue_.bytes() + costs_.bytes();
    }

    void add_entry(EntryId /*entry*/, Node node) {
        table_.add_entry(node);
        entries_.emplace_back();
    }

    void enter(EntryId entry, Node node, EdgeId push) {
        const Value time = plus(now_, costs_.of(push));
        std::optional<Cost>& best = entries_[index(entry)].time;
        if (best && costs_.value(*best) <= time) return;
        best = costs_.keep(time);
        schedule(time, {table_.bits().only(entry), node, no_edge});
    }

    /// Nothing settles until all that is due now has been added, so that bits gather.
    bool settle_next(Batch& batch) {
        if (queue_.has_tie() || !table_.settle_next(batch)) return false;
        table_.bits().for_each(batch.entries, [&](EntryId entry) {
            arena_->append(entries_[index(entry)].settled, batch.node);
        });
        return true;
    }

    /// Does the earliest thing in the queue, and sets the clock to it.
    std::size_t follow_delayed() {
        if (queue_.size() == 0) return 0;
        const bool is_later = !queue_.has_tie();
        const Due due = queue_.pop();
        if (is_later) now_ = costs_.keep(queue_.last_key());
        if (const Due* later = queue_.tie_ahead(prefetch_distance)) __builtin_prefetch(later->edge);
        if (due.edge != nullptr) return 1 + relax(*due.edge);
        add_now(due.offer);
        return 1;
    }

    /// A skip is normally queued anew for each batch. Where a node has many of both, that would
    /// swamp the queue, so its skips become lazy like summary edges.
    std::size_t follow(const Batch& batch, const Adjacency& arcs) {
        const std::span<const Arc> skips = arcs.skips(batch.node);
        const bool has_many_skips = skips.size() > tuning.eager_skips;
        const bool has_bridge = nodes_.at(index(batch.node)).waiting != nullptr;
        if (!has_many_skips && !has_bridge && arcs.pushes(batch.node).empty())
            return schedule_along(skips, batch.entries);  // no lazy edge will ask for this batch

        NodeState& state = nodes_[index(batch.node)];
        const std::size_t earlier = state.batches.size();
        arena_->append(state.batches, {batch.entries, now_});
        std::size_t work = 0;
        for (LazyEdge* edge = std::exchange(state.waiting, nullptr); edge != nullptr;)
            work += relax(*std::exchange(edge, edge->next_waiting));
        if (!has_many_skips || earlier < tuning.eager_batches)
            return work + schedule_along(skips, batch.entries);
        if (earlier == tuning.eager_batches)
            for (const Arc& skip : skips) work += make_lazy(batch.node, skip, earlier);
        return work;
    }

    /// Another path may need a symbol on the stack, and is then no use to the outermost entry.
    [[nodiscard]] bool looks_for_other_paths() const { return !has_nonempty_skips_; }

    std::size_t add_summary(const FoundSummary& found) {
        if (found.from == found.to || is_known(found.entry_at_from, found.to)) return 0;
        Value total = plus(costs_.of(found.move.first), costs_.of(found.move.pop));
        if (found.callee != no_entry) total = costs_.sum(total, cost(found.callee, found.exit));
        return relax(*arena_->make(
            LazyEdge{found.from, found.to, found.move, costs_.keep(total), found.entry_at_from}));
    }

private:
    static constexpr std::size_t prefetch_distance = 8;

    struct SettledBatch {
        Entries entries;
        Cost time;
    };
    /// A summary edge or a skip that extends the batches of its node one by one. It is either in
    /// the queue, for the next of them, or waiting for one to settle.
    struct LazyEdge {
        Node from;
        Node to;
        Move move;
        Cost cost;
        EntryId entry_at_start = no_entry;  // if `from` is one, until this edge has been of use
        bool needs_symbol = false;
        std::uint32_t next_batch = 0;
        LazyEdge* next_waiting = nullptr;
    };
    struct NodeState {
        List<SettledBatch> batches;  // earliest first
        LazyEdge* waiting = nullptr;
    };
    struct EntryState {
        std::optional<Cost> time;  // the least so far
        List<Node> settled;
    };
    /// Path edges to `to`, by a skip or into their entry.
    struct Offer {
        Entries entries;
        Node to;
        EdgeId skip;
    };
    /// A lazy edge, or else an offer.
    struct Due {
        LazyEdge* edge;
        Offer offer;
    };

    [[nodiscard]] Value plus(Cost a, Cost b) const {
        return costs_.sum(costs_.value(a), costs_.value(b));
    }
    [[nodiscard]] Value entry_time(EntryId entry) const {
        return costs_.value(entries_[index(entry)].time.value_or(Cost{}));
    }

    void add_now(const Offer& offer) { table_.add(offer.to, offer.entries, {{offer.skip}, now_}); }

    void schedule(const Value& time, const Offer& offer) {
        if (time == costs_.value(now_))
            add_now(offer);
        else if (!table_.knows_all(offer.to, offer.entries))
            queue_.push(time, {nullptr, offer});
    }

    std::size_t schedule_along(std::span<const Arc> skips, Entries entries) {
        for (const Arc& skip : skips)
            if (const Entries passing = entries.let_through(skip.needs_symbol()); !passing.empty())
                schedule(plus(now_, costs_.of(skip.edge)), {passing, skip.to, skip.edge});
        return skips.size();
    }

    std::size_t make_lazy(Node from, const Arc& skip, std::size_t first_batch) {
        LazyEdge& edge = *arena_->make(LazyEdge{from, skip.to, {skip.edge}, costs_.of(skip.edge)});
        edge.needs_symbol = skip.needs_symbol();
        edge.next_batch = static_cast<std::uint32_t>(first_batch);
        return relax(edge);
    }

    /// Extends the batches that are due, and passes over later ones that would add nothing.
    ///
    /// If the edge starts at an entry, and that entry reaches its end first, then another path is
    /// as cheap and serves every entry, so the edge is dropped. This is the idea of the hidden
    /// paths algorithm (Karger, Koller and Phillips, 1993). An edge that has been of use stays,
    /// since it may be part of that other path.
    std::size_t relax(LazyEdge& edge) {
        if (is_known(edge.entry_at_start, edge.to)) return 1;
        NodeState& from = nodes_[index(edge.from)];
        std::size_t work = 1;
        for (const SettledBatch& batch : from.batches.items().subspan(edge.next_batch)) {
            const Entries entries = batch.entries.let_through(edge.needs_symbol);
            if (!entries.empty() && !table_.knows_all(edge.to, entries)) {
                if (const Value time = plus(batch.time, edge.cost); time != costs_.value(now_)) {
                    assert(time > costs_.value(now_));
                    queue_.push(time, {&edge, {}});
                    return work;
                }
                table_.add(edge.to, entries, {edge.move, now_});
                edge.entry_at_start = no_entry;
            }
            ++edge.next_batch;
            ++work;
        }
        edge.next_waiting = std::exchange(from.waiting, &edge);
        return work;
    }

    bool has_nonempty_skips_;
    Arena* arena_;
    Costs costs_;
    Cost now_{};
    PathEdgeTable<Reason> table_;
    PagedArray<NodeState> nodes_;
    std::vector<EntryState> entries_;  // by EntryId
    MonotoneQueue<Value, Due> queue_;
};

}  // namespace pds::detail
