// The facts of a plain reachability search. Each node holds its frames as a sparse bit set, and
// only the bits that are new move on, so one word carries up to 64 facts along an edge.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "saturate/frame.hpp"
#include "saturate/search_graph.hpp"
#include "support/paged_array.hpp"
#include "support/pair_map.hpp"

namespace pds {

class BitFacts {
public:
    struct Cost {};
    /// Frames of one block, newly settled at a node.
    struct Batch {
        Node node;
        std::uint32_t block;
        std::uint64_t bits;
    };

    BitFacts(const SearchGraph& graph, Arena& arena)
        : graph_(&graph), arena_(&arena), first_cells_(graph.node_count(), arena) {}

    /// Gives the next FrameId a bit. Frames that share nodes should share blocks, and those of one
    /// procedure do: their entries have the same symbol on top.
    void add_frame(Node entry) {
        const std::span<const Arc> pushes = graph_->around(entry).pushes(entry);
        const bool shows_symbol = !graph_->query().graph().is_state(entry) && pushes.size() == 1 &&
                                  !graph_->query().owns(entry);
        const Label group = shows_symbol ? pushes.front().label : any_symbol;
        auto [open, is_new] = open_blocks_.try_emplace(index(group));
        if (is_new || blocks_[open->second].size() == 64) {
            open->second = static_cast<std::uint32_t>(blocks_.size());
            blocks_.emplace_back();
        }
        List<FrameId>& block = blocks_[open->second];
        slots_.push_back({open->second, static_cast<std::uint32_t>(block.size())});
        arena_->append(block, make_id<FrameId>(slots_.size() - 1));
    }

    void enter(FrameId frame, Node entry, const Batch& /*caller*/ = {}, EdgeId /*push*/ = {}) {
        const Slot slot = slots_[index(frame)];
        add(entry, slot.block, slot.mask(), {});
    }

    bool settle_next(Batch& batch) {
        if (next_in_wave_ == wave_.size()) {
            wave_.clear();
            std::swap(wave_, next_wave_);
            next_in_wave_ = 0;
            if (wave_.empty()) return false;
        }
        Cell& cell = *wave_[next_in_wave_++];
        batch = {cell.node, cell.block, std::exchange(cell.pending, 0)};
        return true;
    }

    static Cost cost_of(EdgeId /*edge*/) { return {}; }
    static Cost cost_of(Move /*call*/, FrameId /*frame*/, Node /*exit*/) { return {}; }

    void follow(const Batch& batch, Node to, Move move, Cost /*cost*/, bool guarded) {
        const std::uint64_t closed = guarded && batch.block == 0 ? outermost_bit : 0;
        if ((batch.bits & ~closed) != 0) add(to, batch.block, batch.bits & ~closed, move);
    }

    /// Follows a new summary with all that is settled at `from`. Returns the work done.
    std::size_t follow_settled(Node from, Node to, Move move, Cost /*cost*/) {
        std::size_t work = 0;
        for_each_batch(from, [&](const Batch& batch) {
            follow(batch, to, move, {}, false);
            ++work;
        });
        return work;
    }

    /// Calls `visit(Batch)` on the settled facts of `node`.
    template <typename Visit>
    void for_each_batch(Node node, Visit visit) const {
        for (const Cell* cell = &first_cells_.at(index(node)); cell != nullptr; cell = cell->next)
            if (cell->settled() != 0) visit(Batch{node, cell->block, cell->settled()});
    }

    template <typename Visit>
    void for_each_frame(const Batch& batch, Visit visit) const {
        const std::span<const FrameId> frames = blocks_[batch.block].items();
        for (std::uint64_t bits = batch.bits; bits != 0; bits &= bits - 1)
            visit(frames[std::countr_zero(bits)]);
    }

    [[nodiscard]] bool is_settled(FrameId frame, Node node) const {
        const Slot slot = slots_[index(frame)];
        const Cell* cell = find(node, slot.block);
        return cell != nullptr && (cell->settled() & slot.mask()) != 0;
    }

    [[nodiscard]] bool reached_sink() const { return reached_sink_; }

    [[nodiscard]] Move last_move(FrameId frame, Node node) const {
        const Slot slot = slots_[index(frame)];
        const Arrival* arrival = find(node, slot.block)->arrivals;
        while ((arrival->bits & slot.mask()) == 0) arrival = arrival->earlier;
        return arrival->move;
    }

    /// Beyond what is in the arena.
    [[nodiscard]] std::size_t bytes() const { return bytes_of(further_cells_); }

private:
    static constexpr std::uint64_t outermost_bit = 1;  // in block 0

    struct Slot {
        std::uint32_t block;
        std::uint32_t bit;
        [[nodiscard]] std::uint64_t mask() const { return std::uint64_t{1} << bit; }
    };
    /// How some bits first came to a cell.
    struct Arrival {
        std::uint64_t bits;
        Move move;
        const Arrival* earlier;
    };
    /// One block of one node's frames.
    struct Cell {
        std::uint64_t known;
        std::uint64_t pending;  // known, but not yet followed
        Node node;
        std::uint32_t block;
        Cell* next;  // of the same node
        const Arrival* arrivals;
        [[nodiscard]] std::uint64_t settled() const { return known & ~pending; }
    };

    [[nodiscard]] const Cell* find(Node node, std::uint32_t block) const {
        const Cell& first = first_cells_.at(index(node));
        if (first.block == block) return &first;
        if (first.next == nullptr) return nullptr;
        const auto found = further_cells_.find(pair_key(node, block));
        return found == further_cells_.end() ? nullptr : found->second;
    }

    Cell& cell_for(Node node, std::uint32_t block) {
        Cell& first = first_cells_[index(node)];
        if (first.known == 0) first = {0, 0, node, block};
        if (first.block == block) return first;
        Cell*& further = further_cells_[pair_key(node, block)];
        if (further == nullptr)
            first.next = further = arena_->make(Cell{0, 0, node, block, first.next});
        return *further;
    }

    void add(Node node, std::uint32_t block, std::uint64_t bits, Move move) {
        Cell& cell = cell_for(node, block);
        const std::uint64_t fresh = bits & ~cell.known;
        if (fresh == 0) return;
        if (cell.pending == 0) next_wave_.push_back(&cell);
        cell.known |= fresh;
        cell.pending |= fresh;
        cell.arrivals = arena_->make(Arrival{fresh, move, cell.arrivals});
        reached_sink_ |= node == sink_ && block == 0 && (fresh & outermost_bit) != 0;
    }

    const SearchGraph* graph_;
    Arena* arena_;
    Node sink_ = graph_->sink();
    bool reached_sink_ = false;

    std::vector<Slot> slots_;             // by FrameId
    std::vector<List<FrameId>> blocks_;   // the frames of each block, by bit
    PairMap<std::uint32_t> open_blocks_;  // by group

    PagedArray<Cell> first_cells_;  // most nodes have just this one
    PairMap<Cell*> further_cells_;  // by node and block

    // Breadth first: bits gather in a cell while it waits, and witnesses come out short.
    std::vector<Cell*> wave_;
    std::vector<Cell*> next_wave_;
    std::size_t next_in_wave_ = 0;
};

}  // namespace pds
