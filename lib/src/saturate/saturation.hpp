// Saturation, written once: post* of the search graph, and so pre* when that is mirrored.
//
// The target of a push is an entry. A path edge (entry, node) says that a balanced path joins the
// two, and path edges spread along skips. Where one meets a pop that matches a push into its entry,
// the pair becomes a summary edge: a new skip around the call. This is the tabulation of Reps,
// Horwitz and Sagiv (1995); its path edges are the transitions of the automaton in Esparza, Hansel,
// Rossmanith and Schwoon (2000).
//
// For example, take   source --skip--> m --push a--> f --skip--> g --pop a--> sink.
//
//   (source, source), (source, m)   m is visited, so its push makes m a caller of the entry f
//   (f, f), (f, g)                  g pops, so it is an exit of f, and its a is the caller's
//   summary edge m → sink           it extends every path edge of m, now and later
//   (source, sink)                  the sink is reached on an empty stack
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "saturate/calls.hpp"
#include "saturate/path_edge_table.hpp"
#include "saturate/search_record.hpp"

namespace pds::detail {

/// Holds the path edges, and decides when each moves along a skip or a summary edge: at once
/// (plain_path_edges.hpp), or when its cost falls due (cheapest_path_edges.hpp). Whatever returns a
/// number returns the work that it did.
template <typename Store>
concept PathEdges = requires(Store store, EntryId entry, Node node, EdgeId push, Batch batch,
                             const Adjacency& arcs, const FoundSummary& summary) {
    { Store::has_costs } -> std::convertible_to<bool>;
    store.table();
    { store.last_move(entry, node) } -> std::same_as<Move>;
    { store.bytes() } -> std::same_as<std::size_t>;
    // Once for each entry, in the order of their ids.
    store.add_entry(entry, node);
    // For each push into it, from the node that was settled last.
    store.enter(entry, node, push);
    // Hands out each path edge once. Each batch is then followed, before the next is asked for.
    { store.settle_next(batch) } -> std::same_as<bool>;
    { store.follow(batch, arcs) } -> std::same_as<std::size_t>;
    // Whether it wants to know of an entry at the start of the next summary edge.
    { store.looks_for_other_paths() } -> std::same_as<bool>;
    // Must extend the path edges of its node, both those that are settled and those to come.
    { store.add_summary(summary) } -> std::same_as<std::size_t>;
    // When nothing can be settled. The search has ended if this does no work.
    { store.follow_delayed() } -> std::same_as<std::size_t>;
};

enum class Until : std::uint8_t {
    sink_is_reached,
    /// Finds every path edge and summary edge, even those that only matter to weights.
    every_run_is_covered,
};

template <PathEdges Store>
class Saturation final : public SearchRecord {
public:
    template <typename... Arguments>
    Saturation(std::shared_ptr<const SearchGraph> search_graph, Until until,
               const Arguments&... for_store)
        : SearchRecord(std::move(search_graph)),
          until_(until),
          is_visited_(graph().node_count()),
          has_bridge_(graph().node_count()),
          batch_counts_(graph().node_count(), arena()),
          store_(graph(), arena(), for_store...),
          calls_(*this, arena()) {
        for (const Edge& bridge : graph().bridges()) {
            has_bridge_[index(bridge.from)] = true;
            store_.add_summary({bridge.from, bridge.to, {bridge.id}});
        }
        store_.enter(open_entry(graph().source()), graph().source(), no_edge);
    }

    /// Does about `units` more work, and says whether the search has ended.
    bool advance(std::uint64_t units) {
        for (const std::uint64_t stop_at = work() + units; work() < stop_at;)
            if ((until_ == Until::sink_is_reached && reached_sink()) || !step()) return true;
        return false;
    }

    [[nodiscard]] std::uint64_t work() const {
        if constexpr (Store::has_costs)
            return (work_ * store_.costs().work_a_sum()) + calls_.work();
        return work_ + calls_.work();
    }
    [[nodiscard]] std::size_t bytes() const {
        return record_bytes() + calls_.bytes() + store_.bytes() + bytes_of(bequests_);
    }
    [[nodiscard]] const Store& path_edges() const { return store_; }
    [[nodiscard]] Store& path_edges() { return store_; }
    [[nodiscard]] bool is_visited(Node node) const { return is_visited_[index(node)]; }
    [[nodiscard]] bool reached_sink() const { return store_.table().reached_sink(); }

    [[nodiscard]] const EntryBits& entry_bits() const override { return store_.table().bits(); }
    [[nodiscard]] bool has_path_edge(EntryId entry, Node node) const override {
        return store_.table().is_settled(entry, node);
    }
    void append_entries(Node node, std::vector<Entries>& entries) const override {
        store_.table().for_each_settled(node, [&](Entries some) { entries.push_back(some); });
    }
    [[nodiscard]] Move last_move(Node entry, Node node) const override {
        return store_.last_move(entry_at(entry), node);
    }
    [[nodiscard]] Weight cost(EntryId entry, Node node) const override {
        if constexpr (Store::has_costs) return store_.costs().weight(store_.cost(entry, node));
        return {};
    }
    [[nodiscard]] Weight cost_from_source(EntryId entry, Node node) const override {
        if constexpr (Store::has_costs)
            return store_.costs().weight(store_.cost_from_source(entry, node));
        return {};
    }

private:
    friend class Calls<Saturation>;

    /// A caller that an entry is to hand to a hub.
    struct Bequest {
        Caller caller;
        EntryId donor;
        EntryId hub;
    };

    /// One piece of work, at most linear in the graph, so that a search can stop or yield in time.
    bool step() {
        if (calls_.step()) return true;
        if (!new_pushes_.empty()) {
            const Arc& push = new_pushes_.front();
            new_pushes_ = new_pushes_.subspan(1);
            call({batch_.node, push.label, push.edge}, push.to);
        } else if (!bequests_.empty()) {
            inherit_next();
        } else if (store_.settle_next(batch_)) {
            process(batch_);
        } else {
            const std::size_t work = store_.follow_delayed();
            work_ += work;
            return work > 0;
        }
        return true;
    }

    void process(Batch batch) {
        const Node node = batch.node;
        const Adjacency& arcs = graph().around(node);
        ++work_;
        const bool is_new = !is_visited_[index(node)];
        if (is_new) {
            is_visited_[index(node)] = true;
            visit(batch);
            new_pushes_ = arcs.pushes(node);
        }
        if constexpr (!Store::has_costs) {
            if (!is_new && ++batch_counts_[index(node)] >= tuning.batches_for_a_hub)
                consider_hub(batch, arcs);
            if (!is_new && hubs().count() > 0 && is_hub(entry_at(node)))
                batch.entries = stop_at_hub(batch);
            if (batch.entries.empty()) return;
        }
        work_ += store_.follow(batch, arcs);
        if (!arcs.has_pops(node)) return;
        entry_bits().for_each(batch.entries, [&](EntryId entry) {
            if (entry != outermost) calls_.add_exit(entry, node);
        });
    }

    EntryId open_entry(Node node) {
        const EntryId entry = number_entry(node);
        calls_.add_entry();
        store_.add_entry(entry, node);
        return entry;
    }

    /// A leaf can only pop, so it needs no path edges and gets no EntryId. Most control states are
    /// leaves.
    [[nodiscard]] bool is_leaf(Node node) const {
        const Adjacency& arcs = graph().around(node);
        return arcs.skips(node).empty() && arcs.pushes(node).empty() && !has_bridge_[index(node)];
    }

    void call(const Caller& caller, Node node) {
        ++work_;
        EntryId entry = entry_at(node);
        if (entry == no_entry && is_leaf(node)) return calls_.call_leaf(caller, node);
        if (entry == no_entry) entry = open_entry(node);
        store_.enter(entry, node, caller.push);
        add_caller(caller, entry);
    }

    void add_caller(const Caller& caller, EntryId entry) {
        calls_.add_caller(caller, entry);
        if (index(entry) >= hubs_reached_.size()) return;
        for (const EntryId hub : hubs_reached_[index(entry)].items())
            bequests_.push_back({caller, entry, hub});
    }

    void summarise(const Caller& caller, EntryId entry, Node exit, const Arc& pop) {
        // Up the trie and back again leads nowhere new.
        const bool loops_are_idle = until_ == Until::sink_is_reached || entry == no_entry;
        if (loops_are_idle && pop.edge == flipped(caller.push) && !rule_of(pop.edge)) return;
        const Move move{caller.push, pop.edge};
        ++work_;
        if (is_hub(entry) && !is_news_from_hub(entry, move, exit)) return;
        const EntryId at_from = store_.looks_for_other_paths() ? entry_at(caller.from) : no_entry;
        work_ += store_.add_summary({caller.from, pop.to, move, at_from, entry, exit});
    }

    // The rest is for hubs; see hubs.hpp.

    [[nodiscard]] bool is_hub(EntryId entry) const {
        return hubs().count() > 0 && entry != no_entry &&
               !hubs().among(entry_bits().only(entry)).empty();
    }

    /// Of the nodes that have had many batches, the first is the one that feeds the others. A hub
    /// can cost a pass over the graph, so they are rationed.
    void consider_hub(const Batch& batch, const Adjacency& arcs) {
        batch_counts_[index(batch.node)] = 0;
        const Entries inner = batch.entries.let_through(true);
        const EntryId called = entry_at(batch.node);
        const bool leads_on =
            !arcs.skips(batch.node).empty() || !store_.summaries(batch.node).empty();
        const bool is_affordable =
            hubs().count() * graph().size() <= tuning.hubs_a_pass * work() &&
            hubs().inherited_count() * tuning.work_an_inherited_caller <= work();
        if (until_ != Until::sink_is_reached || !leads_on || !is_affordable || inner.empty() ||
            !hubs().among(inner).empty() || is_hub(called))
            return;
        const EntryId hub = called == no_entry ? open_entry(batch.node) : called;
        growing_hubs().add(hub, entry_bits().only(hub),
                           called == no_entry ? entry_bits().owner(inner.first_bit()) : hub);
    }

    /// Returns the entries that go on.
    Entries stop_at_hub(const Batch& batch) {
        const EntryId hub = entry_at(batch.node);
        Entries going_on{batch.entries.block, 0};
        hubs_reached_.resize(entry_count());
        entry_bits().for_each(batch.entries, [&](EntryId entry) {
            ++work_;
            if (entry == hub || entry == outermost) {
                going_on.bits |= entry_bits().only(entry).bits;
                return;
            }
            arena().append(hubs_reached_[index(entry)], hub);
            calls_.for_each_caller(
                entry, [&](const Caller& caller) { bequests_.push_back({caller, entry, hub}); });
        });
        return going_on;
    }

    void inherit_next() {
        const auto [caller, donor, hub] = bequests_.back();
        bequests_.pop_back();
        ++work_;
        const bool calls_it_anyway = graph().edge(caller.push).to == entry_node(hub);
        if (!calls_it_anyway && growing_hubs().inherit(hub, caller.push, donor))
            add_caller(caller, hub);
    }

    /// A summary edge keeps the first explanation that it gets, or explanations could go in
    /// circles.
    bool is_news_from_hub(EntryId hub, Move call, Node exit) {
        const EntryId callee = entry_at(graph().edge(call.first).to);
        if (callee == hub) return true;
        if (has_path_edge(callee, exit)) return is_hub(entry_at(exit));  // or it is an exit of both
        return growing_hubs().leave(hub, call);
    }

    Until until_;
    std::uint64_t work_ = 0;
    std::vector<bool> is_visited_;           // by node
    std::vector<bool> has_bridge_;           // by node
    PagedArray<std::uint8_t> batch_counts_;  // by node, since it was last considered as a hub
    Store store_;
    Calls<Saturation> calls_;
    std::vector<List<EntryId>> hubs_reached_;  // by EntryId

    // What is left to do for the batch that was settled last.
    Batch batch_{};
    std::span<const Arc> new_pushes_;
    std::vector<Bequest> bequests_;
};

}  // namespace pds::detail
