// The recursive backtracker. It leaves a perfect maze: one route between any two tiles.
#include "pds/maze/carve.hpp"

#include <fmt/format.h>

#include "carve/digging.hpp"
#include "pds/model/error.hpp"
#include "text/messages.hpp"

namespace pds::maze {
namespace carving {

void open_wall(TileMaze& maze, Wall wall) {
    maze.passages[index(wall.tile)] |= bit(wall.key);
    maze.passages[index(maze.grid.next(wall.tile, wall.key))] |= bit(opposite(wall.key));
}

void add_tunnel(TileMaze& maze, TileId from, Key key, TileId to) {
    maze.teleports.push_back({from, key, to});
    maze.teleports.push_back({to, opposite(key), from});
}

Walk dig(TileMaze& maze, const CanStep& can_step, Random& random) {
    Walk walk = depth_first(maze.grid, TileId{0}, can_step, std::nullopt, random);
    maze.passages.assign(maze.grid.size(), 0);
    for (const Touch touch : walk.touches) open_wall(maze, {touch.tile, opposite(touch.key)});
    return walk;
}

void open_loops(TileMaze& maze, std::uint32_t count, const CanStep& can_step, Random& random) {
    if (count == 0) return;
    std::vector<Wall> walls;
    for_each_wall(maze, [&](Wall wall, TileId beyond) {
        if (can_step(wall.tile, wall.key, beyond)) walls.push_back(wall);
    });
    if (count > walls.size())
        throw Error{fmt::format("cannot make {}: only {} can be opened",
                                text::counted(count, "loop"), text::counted(walls.size(), "wall"))};
    random.shuffle(walls);
    walls.resize(count);
    for (const Wall wall : walls) open_wall(maze, wall);
}

}  // namespace carving

Carving carve(const CarveOptions& options, const Budget& budget) {
    const Grid grid = options.size;
    if (grid.size() == 0 || grid.size() > max_carved_tiles)
        throw Error{fmt::format("a carved maze has from 1 to {} tiles", max_carved_tiles)};
    if (options.boxes > 0) return carving::carve_puzzle(options, budget);

    const carving::CanStep anywhere = [](TileId, Key, TileId) { return true; };
    carving::Random random{options.seed};
    Carving carved{.maze = {.grid = grid}};
    carved.walk = dig(carved.maze, anywhere, random);
    open_loops(carved.maze, options.loops, anywhere, random);
    carved.maze.exits.push_back({"01", make_id<TileId>(grid.size() - 1), Key::east});
    return carved;
}

Walk traverse(const TileMaze& maze, TileId start, std::optional<TileId> goal, Traversal how,
              std::uint64_t seed) {
    carving::Random random{~seed};  // the carver's own choices would tell it the way
    const carving::CanStep can_step = carving::along_passages(maze);
    return how == Traversal::depth_first
               ? carving::depth_first(maze.grid, start, can_step, goal, random)
               : carving::breadth_first(maze.grid, start, can_step, goal);
}

Walk find_way_out(const TileMaze& maze, Traversal how, std::uint64_t seed) {
    const bool leaves = maze.trophies.empty();
    const TileId goal = leaves ? maze.exits.front().tile : maze.trophies.front();
    Walk walk = traverse(maze, maze.player, goal, how, seed);
    if (walk.route && leaves) walk.route->push_back(maze.exits.front().key);
    return walk;
}

}  // namespace pds::maze
