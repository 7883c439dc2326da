// A number for each pair that a search has reached from either end.
//
// A search that pairs two positions soon pairs their neighbours. So the table is a sparse matrix
// with a block for two patches of positions, and a byte for each pair. A block is a cache line, and
// the rare number that a byte cannot hold is kept aside. The search waits on the index of blocks
// more than on anything else, so that is a hash table that can prefetch.
#pragma once

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "pair/product.hpp"

namespace pds::maze::pairing {

class PairTable {
public:
    /// Where a pair's two numbers are. It is valid until the other end asks for a cell.
    struct Cell {
        std::uint8_t* own;
        const std::uint8_t* other;
    };

    /// The meter must outlive the table.
    explicit PairTable(Meter& meter);

    // Unless it is inlined first, GCC drops the call as having no effect.
    [[gnu::always_inline]] void prefetch(Pair pair) const {
        const Entry* entry = &index_[home(key_of(pair))];
        __builtin_prefetch(entry);
        __builtin_prefetch(static_cast<const void*>(&entry->blocks[1]));
    }

    /// Makes room for the pair, and starts loading it.
    Cell cell(Pair pair, Direction direction) {
        Entry* entry = &index_[probe(key_of(pair))];
        if (entry->blocks[index(direction)] == no_block_) entry = &add_block(pair, direction);
        const Cell found{entry->blocks[index(direction)] + offset_of(pair),
                         entry->blocks[index(reverse(direction))] + offset_of(pair)};
        __builtin_prefetch(found.own);
        return found;
    }

    /// False if the cell's number is known to be at most `number`.
    static bool may_lower(Cell cell, Distance number) {
        return std::min<Distance>(number, kept_aside - 1) < *cell.own;
    }

    /// Unreachable for a pair that has no number.
    [[nodiscard]] Distance read(const std::uint8_t* byte, Pair pair, Direction direction) const {
        if (*byte == kept_aside) return large_[index(direction)].at(pair);
        return *byte == absent ? unreachable : *byte;
    }
    [[nodiscard]] Distance read(Pair pair, Direction direction) const {
        return read(index_[probe(key_of(pair))].blocks[index(direction)] + offset_of(pair), pair,
                    direction);
    }

    void write(Cell cell, Pair pair, Direction direction, Distance number) {
        if (number >= kept_aside) keep_aside(pair, direction, number);
        *cell.own = static_cast<std::uint8_t>(std::min<Distance>(number, kept_aside));
    }

private:
    static constexpr std::uint8_t kept_aside = 254;
    static constexpr std::uint8_t absent = 255;
    static constexpr std::uint64_t vacant = ~std::uint64_t{0};

    struct Entry {
        std::uint64_t key;
        std::array<std::uint8_t*, 2> blocks;  // by Direction
    };

    static std::uint64_t key_of(Pair pair) {
        return (std::uint64_t{index(pair[0]) / patch_size} << 32U) | (index(pair[1]) / patch_size);
    }
    static std::size_t offset_of(Pair pair) {
        return (index(pair[0]) % patch_size * patch_size) + (index(pair[1]) % patch_size);
    }
    [[nodiscard]] std::size_t home(std::uint64_t key) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        key *= golden_ratio;
        return ((key ^ (key >> 32U)) * golden_ratio) >> shift_;
    }
    /// The entry that holds the key, or the vacant one where it belongs.
    [[nodiscard]] std::size_t probe(std::uint64_t key) const {
        std::size_t at = home(key);
        while (index_[at].key != key && index_[at].key != vacant)
            at = (at + 1) & (~std::size_t{0} >> shift_);
        return at;
    }

    std::uint8_t* new_block();
    Entry& add_block(Pair pair, Direction direction);
    void grow_index();
    void keep_aside(Pair pair, Direction direction, Distance number);

    detail::HeldMemory memory_;
    std::vector<std::vector<std::uint8_t>> chunks_;  // of blocks, which never move
    std::size_t used_ = 0;                           // of the last chunk
    std::uint8_t* no_block_;                         // in which every pair is absent
    std::vector<Entry> index_;
    std::size_t entries_ = 0;
    unsigned shift_ = 58;  // 64 less the logarithm of the index's size
    std::array<boost::unordered_flat_map<Pair, Distance>, 2> large_;  // by Direction
};

}  // namespace pds::maze::pairing
