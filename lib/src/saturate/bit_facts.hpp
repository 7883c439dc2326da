// The facts of a plain reachability search, which follow each skip and summary at once.
#pragma once

#include <cstddef>
#include <span>

#include "saturate/fact_table.hpp"

namespace pds {

/// A skip that the graph lacks: a call summarised, or a bridge into the query.
struct Summary {
    Node to;
    Move move;
};

class BitFacts {
public:
    BitFacts(const SearchGraph& graph, Arena& arena)
        : arena_(&arena), table_(graph, arena), summaries_(graph.node_count(), arena) {}

    [[nodiscard]] const FactTable<Move>& table() const { return table_; }
    [[nodiscard]] std::span<const Summary> summaries(Node node) const {
        return summaries_.at(index(node)).items();
    }
    [[nodiscard]] Move last_move(FrameId frame, Node node) const {
        return table_.reason(frame, node);
    }
    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const { return table_.bits().bytes(); }

    void add_frame(FrameId frame, Node entry) {
        table_.add_frame(entry);
        table_.add(entry, table_.bits().only(frame), {});
    }
    static void enter(FrameId /*frame*/, Node /*entry*/, EdgeId /*push*/) {}

    bool settle_next(Batch& batch) { return table_.settle_next(batch); }
    static std::size_t follow_delayed() { return 0; }

    std::size_t follow(const Batch& batch, const Adjacency& arcs) {
        const std::span<const Arc> skips = arcs.skips(batch.node);
        for (const Arc& skip : skips)
            if (const Frames frames = batch.frames.past_guard(skip.is_guarded()); !frames.empty())
                table_.add(skip.to, frames, {skip.edge});
        const std::span<const Summary> known = summaries(batch.node);
        for (const Summary& summary : known) table_.add(summary.to, batch.frames, summary.move);
        return skips.size() + known.size();
    }

    std::size_t add_summary(const Shortcut& shortcut) {
        arena_->append(summaries_[index(shortcut.from)], {shortcut.to, shortcut.move});
        std::size_t work = 0;
        if (shortcut.from == shortcut.to) return work;
        table_.for_each_settled(shortcut.from, [&](Frames frames) {
            table_.add(shortcut.to, frames, shortcut.move);
            ++work;
        });
        return work;
    }

private:
    Arena* arena_;
    FactTable<Move> table_;
    PagedArray<List<Summary>> summaries_;  // by node
};

}  // namespace pds
