// The path edges of a saturation, and its worklist. Each node holds its entries as a sparse bit
// set. A path edge is known once it is added, and settled once it has been handed out to be
// followed.
//
// Nodes take their turns in sweeps, in the order in which their rules were written. That tends to
// follow the flow of control, so bits gather before they move, and it reads memory in order.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "saturate/entry_bits.hpp"
#include "support/paged_array.hpp"
#include "support/small_table.hpp"
#include "support/sweep_set.hpp"

namespace pds::detail {

/// A summary as it is found. Where it is a bridge or the call of a leaf, there is no callee.
struct FoundSummary {
    Node from;
    Node to;
    Move move;
    EntryId entry_at_from = no_entry;
    EntryId callee = no_entry;
    Node exit{};  ///< where the callee was left
};

/// Each path edge keeps the `Reason` with which it was first added.
template <typename Reason>
class PathEdgeTable {
public:
    PathEdgeTable(const SearchGraph& graph, Arena& arena)
        : arena_(&arena),
          sink_(graph.sink()),
          is_forward_(graph.is_forward()),
          last_node_(graph.node_count() - 1),
          bits_(graph),
          nodes_(graph.node_count(), arena),
          waiting_(graph.node_count()) {}

    void add_entry(Node node) {
        bits_.add(node);
        paused_.resize(bits_.block_count());
    }
    [[nodiscard]] const EntryBits& bits() const { return bits_; }
    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const { return bits_.bytes() + bytes_of(put_off_); }

    void add(Node node, Entries entries, const Reason& reason) {
        assert(!entries.empty());
        NodeEdges& edges = nodes_[index(node)];
        Cell* cell = edges.cells.find(entries.block);
        if (cell == nullptr) cell = &edges.cells.add(entries.block, *arena_);
        const std::uint64_t fresh = entries.bits & ~cell->known;
        if (fresh == 0) return;
        if ((fresh & ~paused_[entries.block]) != 0)
            enlist(node, edges, *cell);
        else if (cell->pending == 0)
            put_off_.push_back({node, entries.block});
        cell->known |= fresh;
        cell->pending |= fresh;
        cell->arrivals = arena_->make(Arrival{fresh, reason, cell->arrivals});
        if (node == sink_ && entries.has_outermost()) reached_sink_ = true;
    }

    bool settle_next(Batch& batch) {
        do {
            if (current_ == nullptr) {
                const std::optional<std::size_t> turn = waiting_.take();
                if (!turn) return false;
                current_node_ = make_id<Node>(in_sweep_order(*turn));
                current_ = &nodes_[index(current_node_)];
            }
            Cell& cell = *current_->cells.find(current_->first_pending);
            current_->first_pending = std::exchange(cell.next_pending, unlisted);
            batch = {current_node_, {cell.key, cell.pending & ~paused_[cell.key]}};
            cell.pending &= paused_[cell.key];
            if (cell.pending != 0) put_off_.push_back({current_node_, cell.key});
            if (current_->first_pending == no_block) current_ = nullptr;
        } while (batch.entries.empty());
        return true;
    }

    /// Puts off the path edges of `entry` until resume(), unless it is a node of the query.
    void pause(EntryId entry) {
        const Entries one = bits_.only(entry);
        if (bits_.of_query(one).empty()) paused_[one.block] |= one.bits;
    }

    /// Returns its work, which is none if no path edge was put off.
    std::size_t resume() {
        std::ranges::fill(paused_, 0);
        for (const auto [node, block] : put_off_) {
            NodeEdges& edges = nodes_[index(node)];
            enlist(node, edges, *edges.cells.find(block));
        }
        return std::exchange(put_off_, {}).size();
    }

    /// Calls `visit(Entries)` on the settled path edges of `node`, to which it must not add.
    template <typename Visit>
    void for_each_settled(Node node, Visit visit) const {
        nodes_.at(index(node)).cells.for_each([&](const Cell& cell) {
            if (cell.settled() != 0) visit(Entries{cell.key, cell.settled()});
        });
    }

    template <typename Visit>
    void for_each_entry(Node node, Visit visit) const {
        for_each_settled(node, [&](Entries entries) { bits_.for_each(entries, visit); });
    }

    [[nodiscard]] bool knows_all(Node node, Entries entries) const {
        const Cell* cell = find(node, entries);
        return cell != nullptr && (entries.bits & ~cell->known) == 0;
    }

    [[nodiscard]] bool is_settled(EntryId entry, Node node) const {
        const Entries one = bits_.only(entry);
        const Cell* cell = find(node, one);
        return cell != nullptr && (cell->settled() & one.bits) != 0;
    }

    /// The path edge must be known.
    [[nodiscard]] const Reason& reason(EntryId entry, Node node) const {
        const Entries one = bits_.only(entry);
        assert(knows_all(node, one));
        const Arrival* arrival = find(node, one)->arrivals;
        while ((arrival->bits & one.bits) == 0) arrival = arrival->earlier;
        return arrival->reason;
    }

    [[nodiscard]] bool reached_sink() const { return reached_sink_; }

private:
    static constexpr std::uint32_t no_block = ~0U;
    static constexpr std::uint32_t unlisted = no_block - 1;

    /// How some bits first came to a cell.
    struct Arrival {
        std::uint64_t bits;
        Reason reason;
        const Arrival* earlier;
    };
    /// One block of one node's entries.
    struct Cell {
        std::uint32_t key;                      // the block
        std::uint32_t next_pending = unlisted;  // the next block of this node that has pending bits
        std::uint64_t known;
        std::uint64_t pending;  // known, but not yet settled
        const Arrival* arrivals;
        [[nodiscard]] std::uint64_t settled() const { return known & ~pending; }
    };
    struct NodeEdges {
        [[no_unique_address]] SmallTable<Cell> cells;
        std::uint32_t first_pending = no_block;
    };

    struct CellPlace {
        Node node;
        std::uint32_t block;
    };

    void enlist(Node node, NodeEdges& edges, Cell& cell) {
        if (cell.next_pending != unlisted) return;
        if (edges.first_pending == no_block) waiting_.insert(in_sweep_order(index(node)));
        cell.next_pending = std::exchange(edges.first_pending, cell.key);
    }

    [[nodiscard]] const Cell* find(Node node, Entries entries) const {
        return nodes_.at(index(node)).cells.find(entries.block);
    }

    /// From a node to its turn, and back.
    [[nodiscard]] std::size_t in_sweep_order(std::size_t number) const {
        return is_forward_ ? number : last_node_ - number;
    }

    Arena* arena_;
    Node sink_;
    bool is_forward_;
    std::size_t last_node_;
    bool reached_sink_ = false;

    EntryBits bits_;
    PagedArray<NodeEdges> nodes_;
    SweepSet waiting_;
    std::vector<std::uint64_t> paused_;  // by block
    std::vector<CellPlace> put_off_;     // cells with pending bits that are paused
    NodeEdges* current_ = nullptr;       // whose turn it is, while it has pending bits
    Node current_node_{};
};

}  // namespace pds::detail
