// The regions of a graph as relations. A relation mentions only the bits that it reads or writes.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "symbolic/graph.hpp"
#include "symbolic/space.hpp"
#include "symbolic/tuning.hpp"

namespace pds::program::detail {

struct Block {
    Bdd relation;  ///< on Copy::now, and Copy::next of the written bits
    Bdd written;
    std::vector<Bit> writes;  ///< the members of `written`
    std::size_t size = 0;
    // Few blocks need these, which are empty until then.
    Bdd read;
    Bdd converse;
};

class Blocks {
public:
    /// Only `bits` are tracked. If they are less than the slice, the relations allow too much.
    Blocks(const Graph& graph, Machine& machine, Space& space, std::span<const Bit> bits,
           const Tuning& tuning);
    Blocks(const Blocks&) = delete;
    Blocks& operator=(const Blocks&) = delete;
    ~Blocks() = default;

    /// Null if the region is too large for one relation.
    [[nodiscard]] Block* operator[](RegionId region) const { return of_region_[index(region)]; }
    /// Whether it can always be passed, and writes no tracked bit. Its parts have no blocks.
    [[nodiscard]] bool is_skipped(RegionId region) const { return (*this)[region] == &skip_; }
    [[nodiscard]] bool is_tracked(Bit bit) const { return is_tracked_[index(bit)]; }

    /// A region for one or more rounds of `loop`, if its block has no more nodes than `size_limit`.
    std::optional<RegionId> closure(Graph& graph, RegionId loop, std::size_t size_limit);

private:
    [[nodiscard]] std::vector<bool> find_needed(const Graph& graph) const;
    Block* intern(const Bdd& relation, const Bdd& written);
    Block* of_transition(TransitionId id);
    Bdd relation_of(const Transition& transition, std::vector<Bit>& written);
    Block* join(Region::Kind kind, const Block* first, const Block* second, std::size_t size_limit);
    Bdd in_sequence(const Block& first, const Block& second);
    [[nodiscard]] Bdd padded(const Block& block, const Bdd& written) const;

    Machine* machine_;
    Space* space_;
    std::vector<bool> is_tracked_;
    Block skip_;
    std::deque<Block> blocks_;
    PairMap<Block*> known_;
    std::vector<Block*> of_transition_;
    boost::unordered_flat_map<std::tuple<Region::Kind, const Block*, const Block*>, Block*> joined_;
    std::vector<Block*> of_region_;
};

}  // namespace pds::program::detail
