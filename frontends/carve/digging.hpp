// Opening walls, which every kind of generated tile maze needs.
#pragma once

#include <cstdint>
#include <vector>

#include "carve/walk.hpp"

namespace pds::maze::carving {

/// The side `key` of `tile`.
struct Wall {
    TileId tile{};
    Key key{};
};

/// Calls `visit(Wall, TileId beyond)` once on each wall between two tiles that is not a passage.
template <typename Visit>
void for_each_wall(const TileMaze& maze, Visit visit) {
    for (std::size_t number = 0; number < maze.grid.size(); ++number) {
        const auto tile = make_id<TileId>(number);
        for (const Key key : {Key::east, Key::south}) {
            const std::optional<TileId> beyond = maze.grid.ahead(tile, key);
            if (beyond && !maze.has_passage(tile, key)) visit(Wall{tile, key}, *beyond);
        }
    }
}

void open_wall(TileMaze& maze, Wall wall);
/// Teleports both ways between two tiles in a line. `key` leads from the first to the second.
void add_tunnel(TileMaze& maze, TileId from, Key key, TileId to);

/// Opens the walls that a depth-first walk from the top left goes through.
Walk dig(TileMaze& maze, const CanStep& can_step, Random& random);

/// Opens `count` random walls among those that `can_step` allows. Throws Error if there are fewer.
void open_loops(TileMaze& maze, std::uint32_t count, const CanStep& can_step, Random& random);

Carving carve_puzzle(const CarveOptions& options, const Budget& budget);

}  // namespace pds::maze::carving
