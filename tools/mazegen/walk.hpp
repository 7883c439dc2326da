// Walks over a grid. One depth-first walk both carves and escapes: to carve, it may step anywhere
// and never arrives; to escape, it keeps to the passages and stops at the goal.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "mazegen/random.hpp"
#include "pds/maze/tiles.hpp"

namespace pds::generate {

/// Whether a walk may step from the first tile to the second, its neighbour in that direction.
using CanStep = std::function<bool(maze::TileId, maze::Key, maze::TileId)>;

/// A step onto `tile` by pressing `key`.
struct Touch {
    maze::TileId tile{};
    maze::Key key{};
    bool retreats = false;  ///< it backs out of a dead end

    friend bool operator==(const Touch&, const Touch&) = default;
};

struct Walk {
    maze::TileId start{};
    std::vector<Touch> touches;
    /// The keys from the start to the goal, if the walk arrived.
    std::optional<std::vector<maze::Key>> route;
};

/// Pushes on to a random new neighbour while there is one, and backs up when there is none.
Walk depth_first(const maze::Grid& grid, maze::TileId start, const CanStep& can_step,
                 std::optional<maze::TileId> goal, Random& random);

/// Touches tiles in order of distance, so that its route is a shortest one.
Walk breadth_first(const maze::Grid& grid, maze::TileId start, const CanStep& can_step,
                   std::optional<maze::TileId> goal);

/// Keeps a walk to the passages of `maze`, which must outlive the result.
CanStep along_passages(const maze::TileMaze& maze);

}  // namespace pds::generate
