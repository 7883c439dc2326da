// What plain and recursive carving share.
#pragma once

#include <cstdint>
#include <vector>

#include "mazegen/carve.hpp"

namespace pds::generate {

/// The side `key` of `tile`.
struct Wall {
    maze::TileId tile{};
    maze::Key key{};
};

/// Calls `visit(Wall, TileId beyond)` once on each wall between two tiles that is not a passage.
template <typename Visit>
void for_each_wall(const maze::TileMaze& maze, Visit visit) {
    for (std::size_t number = 0; number < maze.grid.size(); ++number) {
        const auto tile = make_id<maze::TileId>(number);
        for (const maze::Key key : {maze::Key::east, maze::Key::south}) {
            const std::optional<maze::TileId> beyond = maze.grid.ahead(tile, key);
            if (beyond && !maze.has_passage(tile, key)) visit(Wall{tile, key}, *beyond);
        }
    }
}

void open_wall(maze::TileMaze& maze, Wall wall);

/// Opens the walls that a depth-first walk from the top left goes through.
Walk dig(maze::TileMaze& maze, const CanStep& can_step, Random& random);

/// Opens `count` random walls among those that `can_step` allows. Throws Error if there are fewer.
void open_loops(maze::TileMaze& maze, std::uint32_t count, const CanStep& can_step, Random& random);

Carving carve_puzzle(const CarveOptions& options, const Budget& budget);

}  // namespace pds::generate
