// The facts of a plain reachability search. Each node holds its frames as a sparse bit set, and
// only the bits that are new move on, so one word carries up to 64 facts along an edge.
//
// Nodes take their turns in sweeps, in the order in which their rules were written. That tends to
// follow the flow of control, so bits gather before they move, and it reads memory in order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
#include "support/sweep_set.hpp"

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
        : graph_(&graph),
          arena_(&arena),
          nodes_(graph.node_count(), arena),
          waiting_(graph.node_count()) {}

    /// Starts the next FrameId at its entry. Frames that share nodes should share a block, and
    /// those of one procedure do: their entries have one symbol on top. So such a group gets bits
    /// side by side, as many as there are nodes with that symbol.
    void add_frame(Node entry) {
        const Adjacency& arcs = graph_->around(entry);
        const Query& query = graph_->query();
        const bool shows_symbol = !query.graph().is_state(entry) && !query.owns(entry) &&
                                  arcs.pushes(entry).size() == 1 &&
                                  !is_class(arcs.pushes(entry).front().label);
        const Label group = shows_symbol ? arcs.pushes(entry).front().label : any_symbol;
        Room& room = rooms_[index(group)];
        if (room.size == 0)
            room = reserve(shows_symbol ? arcs.all_pops_of(group).size() : word_bits);
        const Slot slot{room.block, room.first_bit++};
        --room.size;
        blocks_[slot.block].at(slot.bit) = make_id<FrameId>(slots_.size());
        slots_.push_back(slot);
        add(entry, slot.block, slot.mask(), {});
    }

    static void enter(FrameId /*frame*/, Node /*entry*/, const Batch& /*caller*/ = {},
                      EdgeId /*push*/ = {}) {}

    bool settle_next(Batch& batch) {
        if (current_ == nullptr) {
            const std::optional<std::size_t> turn = waiting_.take();
            if (!turn) return false;
            current_node_ = make_id<Node>(in_sweep_order(*turn));
            current_ = &nodes_[index(current_node_)];
        }
        Cell& cell = *current_->cells.find(current_->first_pending);
        current_->first_pending = cell.next_pending;
        batch = {current_node_, cell.key, std::exchange(cell.pending, 0)};
        if (current_->first_pending == no_block) current_ = nullptr;
        return true;
    }

    static Cost cost_of(EdgeId /*edge*/) { return {}; }
    static Cost cost_of(Move /*call*/, FrameId /*frame*/, Node /*exit*/) { return {}; }

    static bool has_path(FrameId /*frame*/, Node /*node*/, Cost /*cost*/) { return false; }

    void follow(const Batch& batch, Node to, Move move, Cost /*cost*/, bool guarded) {
        const std::uint64_t closed = guarded && batch.block == 0 ? outermost_bit : 0;
        if ((batch.bits & ~closed) != 0) add(to, batch.block, batch.bits & ~closed, move);
    }

    /// Follows a new summary with all that is settled at `from`. Returns the work done.
    std::size_t follow_settled(Node from, Node to, Move move, Cost /*cost*/) {
        std::size_t work = 0;
        if (from == to)
            return work;  // nothing is new, and the table must not change under the loop
        for_each_batch(from, [&](const Batch& batch) {
            follow(batch, to, move, {}, false);
            ++work;
        });
        return work;
    }

    /// Calls `visit(Batch)` on the settled facts of `node`.
    template <typename Visit>
    void for_each_batch(Node node, Visit visit) const {
        nodes_.at(index(node)).cells.for_each([&](const Cell& cell) {
            if (cell.settled() != 0) visit(Batch{node, cell.key, cell.settled()});
        });
    }

    template <typename Visit>
    void for_each_frame(const Batch& batch, Visit visit) const {
        const Block& frames = blocks_[batch.block];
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
    [[nodiscard]] std::size_t bytes() const { return bytes_of(slots_) + bytes_of(blocks_); }

private:
    static constexpr std::uint64_t outermost_bit = 1;  // in block 0
    static constexpr std::uint32_t no_block = ~0U;
    static constexpr std::uint32_t word_bits = 64;

    struct Slot {
        std::uint32_t block;
        std::uint32_t bit;
        [[nodiscard]] std::uint64_t mask() const { return std::uint64_t{1} << bit; }
    };
    using Block = std::array<FrameId, word_bits>;
    /// Bits that are set aside for a group.
    struct Room {
        std::uint32_t block;
        std::uint32_t first_bit;
        std::uint32_t size;
    };
    /// How some bits first came to a cell.
    struct Arrival {
        std::uint64_t bits;
        Move move;
        const Arrival* earlier;
    };
    /// One block of one node's frames.
    struct Cell {
        std::uint32_t key;           // the block
        std::uint32_t next_pending;  // the next block of this node that has pending bits
        std::uint64_t known;
        std::uint64_t pending;  // known, but not yet followed
        const Arrival* arrivals;
        [[nodiscard]] std::uint64_t settled() const { return known & ~pending; }
    };
    struct NodeFacts {
        [[no_unique_address]] SmallTable<Cell> cells;
        std::uint32_t first_pending = no_block;
    };

    [[nodiscard]] const Cell* find(Node node, std::uint32_t block) const {
        return nodes_.at(index(node)).cells.find(block);
    }

    Room reserve(std::size_t wanted) {
        const auto size = static_cast<std::uint32_t>(std::clamp<std::size_t>(wanted, 1, word_bits));
        if (unreserved_.size < size) {
            unreserved_ = {static_cast<std::uint32_t>(blocks_.size()), 0, word_bits};
            blocks_.emplace_back();
        }
        unreserved_.size -= size;
        return {unreserved_.block,
                std::exchange(unreserved_.first_bit, unreserved_.first_bit + size), size};
    }

    /// From a node to its turn, and back.
    [[nodiscard]] std::size_t in_sweep_order(std::size_t number) const {
        return is_forward_ ? number : last_node_ - number;
    }

    void add(Node node, std::uint32_t block, std::uint64_t bits, Move move) {
        NodeFacts& facts = nodes_[index(node)];
        Cell* cell = facts.cells.find(block);
        if (cell == nullptr) cell = &facts.cells.add(block, *arena_);
        const std::uint64_t fresh = bits & ~cell->known;
        if (fresh == 0) return;
        if (facts.first_pending == no_block) waiting_.insert(in_sweep_order(index(node)));
        if (cell->pending == 0) cell->next_pending = std::exchange(facts.first_pending, block);
        cell->known |= fresh;
        cell->pending |= fresh;
        cell->arrivals = arena_->make(Arrival{fresh, move, cell->arrivals});
        if (node == sink_ && block == 0 && (fresh & outermost_bit) != 0) reached_sink_ = true;
    }

    const SearchGraph* graph_;
    Arena* arena_;
    Node sink_ = graph_->sink();
    bool is_forward_ = graph_->is_forward();
    std::size_t last_node_ = graph_->node_count() - 1;
    bool reached_sink_ = false;

    std::vector<Slot> slots_;    // by FrameId
    std::vector<Block> blocks_;  // the frames of each block, by bit
    PairMap<Room> rooms_;        // by group
    Room unreserved_{};

    PagedArray<NodeFacts> nodes_;
    SweepSet waiting_;
    NodeFacts* current_ = nullptr;  // whose turn it is, while it has pending bits
    Node current_node_{};
};

}  // namespace pds
