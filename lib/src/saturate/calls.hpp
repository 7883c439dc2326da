// Matches the pushes into each entry with the pops that the entry reaches. A control state may have
// 10^5 pops and an entry as many callers, so each match is made from its smaller side: through the
// entry's list, or through the symbol.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "saturate/entry_bits.hpp"
#include "saturate/search_graph.hpp"
#include "support/arena.hpp"
#include "support/tuning.hpp"

namespace pds::detail {

/// A push that some run takes, seen from the entry that it leads to.
struct Caller {
    Node from;
    StackLabel label;
    EdgeId push;
};

/// A caller and an exit are matched when the later of the two is added, and so just once. Each
/// match goes to `Search::summarise(caller, entry, exit, pop)`.
template <typename Search>
class Calls {
public:
    Calls(Search& search, Arena& arena)
        : search_(&search), graph_(&search.graph()), arena_(&arena) {}

    [[nodiscard]] std::uint64_t work() const { return work_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(entries_) + bytes_of(by_symbol_); }

    template <typename Visit>
    void for_each_caller(EntryId entry, Visit visit) const {
        for (const Caller& caller : entries_[index(entry)].callers.items()) visit(caller);
        for (const Caller& caller : entries_[index(entry)].set_callers.items()) visit(caller);
    }

    void add_entry() { entries_.emplace_back(); }

    /// For an entry that can only pop, and so is its own only exit.
    void call_leaf(const Caller& caller, Node leaf) {
        match_symbol_pops(caller, no_entry, leaf);
        match_each(caller, no_entry, leaf, graph_->around(leaf).set_pops(leaf));
    }

    void add_caller(const Caller& caller, EntryId entry) {
        assert(joins_.empty());  // they hold spans of the lists that grow here
        EntryState& state = entries_[index(entry)];
        work_ += state.set_exits.size();
        for (const Node exit : state.set_exits.items())
            match_each(caller, entry, exit, graph_->around(exit).set_pops(exit));
        arena_->append(is_set(caller.label) ? state.set_callers : state.callers, caller);
        if (!is_set(caller.label) && matched_through_symbol(caller, entry)) return;
        work_ += state.exits.size();
        for (const Node exit : state.exits.items()) match_symbol_pops(caller, entry, exit);
    }

    void add_exit(EntryId entry, Node exit) {
        EntryState& state = entries_[index(entry)];
        const Adjacency& arcs = graph_->around(exit);
        if (!arcs.set_pops(exit).empty()) {
            arena_->append(state.set_exits, exit);
            add_join({state.callers.items(), entry, exit, true});
            add_join({state.set_callers.items(), entry, exit, true});
        }
        const std::span<const Arc> pops = arcs.pops(exit);
        if (pops.empty()) return;
        arena_->append(state.exits, exit);
        add_join({state.set_callers.items(), entry, exit, false});
        if (state.callers.size() <= tuning.short_list + (tuning.scans_a_look_up * pops.size()))
            add_join({state.callers.items(), entry, exit, false});
        else
            join_through_symbols(entry, exit, pops);
    }

    /// Matches one more caller of a long list. False if none waits.
    bool step() {
        if (joins_.empty()) return false;
        Join& join = joins_.back();
        match(join.callers.first(1), join);
        join.callers = join.callers.subspan(1);
        if (join.callers.empty()) joins_.pop_back();
        return true;
    }

private:
    struct EntryState {
        List<Caller> callers;             // that push one symbol
        List<Caller> set_callers;         // that push any of a set
        List<Node> exits;                 // the nodes that it reaches and that pop single symbols
        List<Node> set_exits;             // and those that pop sets
        std::size_t indexed_callers = 0;  // how many of its callers are in by_symbol_
    };
    /// Callers that are to be matched with one exit.
    struct Join {
        std::span<const Caller> callers;
        EntryId entry;
        Node exit;
        bool with_set_pops;
    };

    /// Tries all pops of the caller's symbol, if that is quicker than the entry's exits.
    bool matched_through_symbol(const Caller& caller, EntryId entry) {
        const std::size_t exit_count = entries_[index(entry)].exits.size();
        if (exit_count <= tuning.scans_a_look_up) return false;
        const std::span<const PopArc> of_system = graph_->system_arcs().all_pops_of(caller.label);
        const std::span<const PopArc> of_query = graph_->query_arcs().all_pops_of(caller.label);
        if (of_system.size() + of_query.size() > tuning.scans_a_look_up * exit_count) return false;
        for (const std::span<const PopArc> pops : {of_system, of_query}) {
            work_ += pops.size();
            for (const PopArc& pop : pops)
                if (search_->has_path_edge(entry, pop.from))
                    search_->summarise(caller, entry, pop.from, pop.arc);
        }
        return true;
    }

    void join_through_symbols(EntryId entry, Node exit, std::span<const Arc> pops) {
        EntryState& state = entries_[index(entry)];
        for (const Caller& caller : state.callers.items().subspan(state.indexed_callers))
            arena_->append(by_symbol_[pair_key(entry, caller.label)], caller);
        state.indexed_callers = state.callers.size();
        work_ += pops.size();
        for (std::size_t at = 0; at < pops.size(); ++at) {
            if (at > 0 && pops[at].label == pops[at - 1].label) continue;
            const auto callers = by_symbol_.find(pair_key(entry, pops[at].label));
            if (callers != by_symbol_.end())
                add_join({callers->second.items(), entry, exit, false});
        }
    }

    void add_join(const Join& join) {
        if (join.callers.size() > tuning.short_list) return joins_.push_back(join);
        match(join.callers, join);
    }

    void match(std::span<const Caller> callers, const Join& join) {
        work_ += callers.size();
        for (const Caller& caller : callers) {
            if (join.with_set_pops)
                match_each(caller, join.entry, join.exit,
                           graph_->around(join.exit).set_pops(join.exit));
            else
                match_symbol_pops(caller, join.entry, join.exit);
        }
    }

    void match_symbol_pops(const Caller& caller, EntryId entry, Node exit) {
        const Adjacency& arcs = graph_->around(exit);
        if (is_set(caller.label)) return match_each(caller, entry, exit, arcs.pops(exit));
        for (const Arc& pop : arcs.pops(exit, caller.label))
            search_->summarise(caller, entry, exit, pop);
    }

    void match_each(const Caller& caller, EntryId entry, Node exit, std::span<const Arc> pops) {
        constexpr std::size_t bit_tests_a_unit = 4;
        work_ += pops.size() / bit_tests_a_unit;
        for (const Arc& pop : pops)
            if (graph_->query().overlap(caller.label, pop.label))
                search_->summarise(caller, entry, exit, pop);
    }

    Search* search_;
    const SearchGraph* graph_;
    Arena* arena_;
    std::uint64_t work_ = 0;
    std::vector<EntryState> entries_;  // by EntryId
    PairMap<List<Caller>> by_symbol_;  // by entry and symbol
    std::vector<Join> joins_;
};

}  // namespace pds::detail
