// The stacks of one maze, numbered as they are met, each with what gives its positions' distances.
//
// Deep stacks can be merged. Their number grows exponentially, but many of them differ only in the
// order of some boxes far down, and so are equally far from the start and from the goal on every
// tile. If such stacks share a number, a pop may lead to what lies under any of them. The maze then
// has all its runs and some more, but each position keeps its two distances.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "pair/distances.hpp"
#include "support/metering.hpp"

namespace pds::maze::pairing {

enum class StackId : std::uint32_t {};
inline constexpr StackId top_level{0};

/// The meter must outlive the stacks.
class Stacks {
public:
    using Some = boost::container::small_vector<StackId, 2>;

    /// Throws Stopped at a limit. The other members only report their memory to the meter.
    Stacks(const Game& game, Meter& meter, const Budget& budget);

    /// New stacks for the same maze, which are merged above `height` boxes if a trial shows that
    /// many of them can be.
    [[nodiscard]] Stacks merged_above(std::uint32_t height) const;
    [[nodiscard]] bool merges() const { return merged_above_ != never; }

    /// `chain` is innermost first.
    StackId push(std::span<const BoxId> chain, StackId stack);
    /// What may lie under the chain; nothing unless the stack begins with it. For a merged stack,
    /// that takes a list of all those that are nearer to the top level. If making it takes a large
    /// part of the meter's work, this throws Stopped, as at a limit on work.
    Some pop(std::span<const BoxId> chain, StackId stack);

    /// The most boxes that one key enters or leaves, and at least 1.
    [[nodiscard]] std::size_t longest_chain() const { return longest_chain_; }
    [[nodiscard]] std::uint32_t height(StackId stack) const { return at(stack).height; }
    /// Innermost first.
    [[nodiscard]] std::vector<BoxId> innermost(
        StackId stack, std::size_t most = std::numeric_limits<std::size_t>::max()) const;
    [[nodiscard]] const Distances::Onward& onward(StackId stack, Direction direction) const {
        return at(stack).onward[index(direction)];
    }
    /// The fewest keys to the goal or, going backward, from the start.
    [[nodiscard]] Distance distance(TileId tile, StackId stack, Direction direction) const {
        return (*tables_)[index(direction)].at(tile, onward(stack, direction));
    }

private:
    struct Stack {
        BoxId top{};
        std::uint32_t height = 0;  // of the first stack that got this number
        Some below;
        std::array<Distances::Onward, 2> onward;  // by Direction
    };
    using Tables = std::array<Distances, 2>;
    using Pending = std::pair<Distance, StackId>;

    static constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();

    Stacks(std::shared_ptr<const Tables> tables, std::size_t boxes, std::size_t longest_chain,
           Meter& meter);

    [[nodiscard]] const Stack& at(StackId stack) const { return stacks_[index(stack)]; }
    StackId add(BoxId box, StackId below);
    /// A lower bound on the keys of a solution that uses the stack. No push lowers it.
    [[nodiscard]] Distance least_keys(StackId stack) const;
    /// Pushes every box on the pending stack with the least such bound.
    void extend_nearest();

    std::shared_ptr<const Tables> tables_;
    std::size_t box_count_;
    std::size_t longest_chain_;
    detail::HeldMemory memory_;
    std::uint32_t merged_above_ = never;
    std::size_t merges_ = 0;
    std::vector<Stack> stacks_;
    boost::unordered_flat_map<std::pair<BoxId, StackId>, StackId> pushes_;
    /// By the boxes that a key can read, and the two lists.
    boost::unordered_flat_map<std::vector<std::uint32_t>, StackId> merged_ids_;
    std::priority_queue<Pending, std::vector<Pending>, std::greater<>> pending_;
};

}  // namespace pds::maze::pairing
