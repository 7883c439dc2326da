// Gives each entry one bit of a 64-bit block, so that one word can carry many path edges along an
// edge.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "saturate/search_graph.hpp"
#include "support/pair_map.hpp"

namespace pds::detail {

/// An entry of a saturation, numbered in the order of opening.
enum class EntryId : std::uint32_t {};

/// The source: the only entry under which the stack is empty.
inline constexpr EntryId outermost{0};
inline constexpr EntryId no_entry{~0U};

/// Some entries of one block.
struct Entries {
    std::uint32_t block;
    std::uint64_t bits;

    [[nodiscard]] bool empty() const { return bits == 0; }
    [[nodiscard]] bool has_outermost() const { return block == 0 && (bits & 1U) != 0; }
    /// Counted through all blocks.
    [[nodiscard]] std::uint32_t first_bit() const { return (64 * block) + std::countr_zero(bits); }
    /// Those that may follow a skip.
    [[nodiscard]] Entries let_through(bool needs_symbol) const {
        return {block, needs_symbol && has_outermost() ? bits - 1 : bits};
    }
};

/// Path edges to one node that are settled together.
struct Batch {
    Node node;
    Entries entries;
};

class EntryBits {
public:
    explicit EntryBits(const SearchGraph& graph) : graph_(&graph) {}

    /// Finds a bit for the next EntryId.
    void add(Node entry);

    [[nodiscard]] Entries only(EntryId entry) const {
        const Slot slot = slots_[index(entry)];
        return {slot.block, std::uint64_t{1} << slot.bit};
    }

    [[nodiscard]] EntryId owner(std::uint32_t bit) const {
        return blocks_[bit / word_bits].entries[bit % word_bits];
    }
    /// Those that are nodes of the query.
    [[nodiscard]] Entries of_query(Entries entries) const {
        return {entries.block, entries.bits & blocks_[entries.block].query_bits};
    }

    template <typename Visit>
    void for_each(Entries entries, Visit visit) const {
        const Block& block = blocks_[entries.block];
        for (std::uint64_t bits = entries.bits; bits != 0; bits &= bits - 1)
            visit(block.entries[std::countr_zero(bits)]);
    }

    [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(slots_) + bytes_of(blocks_); }

private:
    static constexpr std::uint32_t word_bits = 64;

    struct Slot {
        std::uint32_t block;
        std::uint32_t bit;
    };
    struct Block {
        std::array<EntryId, word_bits> entries;  // by bit
        std::uint64_t query_bits;
    };
    /// Bits that are set aside for a group.
    struct Room {
        std::uint32_t block;
        std::uint32_t first_bit;
        std::uint32_t size;
    };

    Room reserve(std::size_t wanted);

    const SearchGraph* graph_;
    std::vector<Slot> slots_;  // by EntryId
    std::vector<Block> blocks_;
    PairMap<Room> rooms_;  // by group
    Room unreserved_{};
};

}  // namespace pds::detail
