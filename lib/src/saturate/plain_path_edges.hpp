// The path edges of a plain reachability search, which follow each skip and summary at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "saturate/exit_quota.hpp"
#include "saturate/path_edge_table.hpp"
#include "support/tuning.hpp"

namespace pds::detail {

/// A skip that the graph lacks: a call summarised, or a bridge into the query.
struct SummaryEdge {
    Node to;
    Move move;
};

enum class Summaries : bool {
    all,
    /// Finds a few for each entry first, and leaves out some whose nodes a path joins already.
    needed,
};

class PlainPathEdges {
public:
    static constexpr bool has_costs = false;

    PlainPathEdges(const SearchGraph& graph, Arena& arena, Summaries kept = Summaries::all)
        : kept_(kept),
          prunes_from_(kept == Summaries::all
                           ? ~0ULL
                           : graph.size() * tuning.summaries_before_pruning_percent / 100),
          query_(&graph.query()),
          arena_(&arena),
          table_(graph, arena),
          summaries_(graph.node_count(), arena),
          quota_(graph.query().graph()) {}

    [[nodiscard]] const PathEdgeTable<Move>& table() const { return table_; }
    [[nodiscard]] std::span<const SummaryEdge> summaries(Node node) const {
        return summaries_.at(index(node)).items();
    }
    [[nodiscard]] Move last_move(EntryId entry, Node node) const {
        return table_.reason(entry, node);
    }
    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const { return table_.bytes(); }

    void add_entry(EntryId entry, Node node) {
        table_.add_entry(node);
        quota_.add_entry();
        if (has_quota() && quota_.is_met(entry)) table_.pause(entry);
        table_.add(node, table_.bits().only(entry), {});
    }
    static void enter(EntryId /*entry*/, Node /*node*/, EdgeId /*push*/) {}

    bool settle_next(Batch& batch) { return table_.settle_next(batch); }
    std::size_t follow_delayed() {
        quota_.raise();
        return table_.resume();
    }

    std::size_t follow(const Batch& batch, const Adjacency& arcs) {
        if (has_quota() && arcs.has_pops(batch.node)) count_exits(batch.entries);
        const std::span<const Arc> skips = arcs.skips(batch.node);
        for (const Arc& skip : skips)
            pass(batch.entries.let_through(skip.needs_symbol()), skip.to, {skip.edge});
        const std::span<const SummaryEdge> known = summaries(batch.node);
        for (const SummaryEdge& summary : known)
            table_.add(summary.to, batch.entries, summary.move);
        return skips.size() + known.size();
    }

    /// Another path may need a symbol on the stack, and is then no use to the outermost entry.
    [[nodiscard]] bool looks_for_other_paths() const {
        return summary_count_ >= prunes_from_ && !query_->graph().has_nonempty_skips();
    }

    std::size_t add_summary(const FoundSummary& found) {
        if (found.callee != no_entry) quota_.add_summary();
        if (++summary_count_ > prunes_from_ && is_implied(found)) return 0;
        arena_->append(summaries_[index(found.from)], {found.to, found.move});
        return found.from == found.to ? 0 : extend(found.from, found.to, found.move);
    }

    /// Takes the path edges that `from` has settled so far on to another node.
    std::size_t extend(Node from, Node to, Move move, bool needs_symbol = false) {
        std::size_t work = 0;
        table_.for_each_settled(from, [&](Entries entries) {
            pass(entries.let_through(needs_symbol), to, move);
            ++work;
        });
        return work;
    }

private:
    void pass(Entries entries, Node to, Move move) {
        if (!entries.empty()) table_.add(to, entries, move);
    }

    [[nodiscard]] bool has_quota() const { return kept_ == Summaries::needed && quota_.applies(); }

    void count_exits(Entries entries) {
        table_.bits().for_each(entries, [this](EntryId entry) {
            quota_.add_exit(entry);
            if (quota_.is_met(entry)) table_.pause(entry);
        });
    }

    /// A path edge into the query may have been spliced in, and then no other entry can follow it.
    [[nodiscard]] bool is_implied(const FoundSummary& found) const {
        return found.from == found.to ||
               (found.entry_at_from != no_entry && !query_->owns(found.to) &&
                table_.knows_all(found.to, table_.bits().only(found.entry_at_from)));
    }

    Summaries kept_;
    std::uint64_t prunes_from_;
    std::uint64_t summary_count_ = 0;
    const Query* query_;
    Arena* arena_;
    PathEdgeTable<Move> table_;
    PagedArray<List<SummaryEdge>> summaries_;  // by node
    ExitQuota quota_;
};

}  // namespace pds::detail
