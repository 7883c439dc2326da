#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

#include "carve/digging.hpp"
#include "carve/layout.hpp"
#include "pds/maze/convert.hpp"
#include "pds/maze/families.hpp"
#include "pds/solve.hpp"
#include "text/messages.hpp"

namespace pds::maze {
namespace {

using carving::Random;

/// Tiles to draw before a request counts as impossible: a second or two.
constexpr std::size_t most_tiles_drawn = 5'000'000;

bool happens(double probability, Random& random) {
    constexpr double resolution = 1U << 30U;
    return random.below(1U << 30U) < probability * resolution;
}

void add_exits(TileMaze& maze, Random& random) {
    const Grid& grid = maze.grid;
    for (const Key side : all_keys) {
        std::uint32_t row = random.below(grid.height);
        std::uint32_t column = random.below(grid.width);
        if (side == Key::north || side == Key::south)
            row = side == Key::north ? 0 : grid.height - 1;
        if (side == Key::west || side == Key::east) column = side == Key::west ? 0 : grid.width - 1;
        maze.exits.push_back({{letter(side)}, grid.at(row, column), side});
    }
}

/// Gives by tile whether a box covers it. They keep off the rim while there is room within.
std::vector<bool> add_boxes(TileMaze& maze, std::uint32_t count, Random& random) {
    const Grid& grid = maze.grid;
    std::vector<TileId> free;
    std::vector<TileId> on_rim;
    for (TileId tile{}; index(tile) < grid.size(); tile = TileId{index(tile) + 1})
        if (tile != maze.player && std::ranges::count(maze.exits, tile, &Exit::tile) == 0)
            free.push_back(tile);
    random.shuffle(free);
    const auto is_on_rim = [&grid](TileId tile) {
        return std::ranges::any_of(all_keys, [&](Key key) { return !grid.ahead(tile, key); });
    };
    std::ranges::copy_if(free, std::back_inserter(on_rim), is_on_rim);
    std::erase_if(free, is_on_rim);
    free.insert(free.end(), on_rim.begin(), on_rim.end());
    free.resize(count);
    std::vector<bool> covered(grid.size());
    for (const TileId tile : free) covered[index(tile)] = true;
    for (const TileId tile : free) {
        const BoxId box = maze.boxes.intern(carving::box_name(maze.blocks.size()));
        maze.blocks.push_back({grid.row(tile), grid.column(tile), 1, 1});
        for (const Key side : all_keys) {
            const std::optional<TileId> beside = grid.ahead(tile, side);
            if (beside && !covered[index(*beside)])
                maze.links.push_back({{box}, index(side), *beside});
        }
    }
    return covered;
}

TileMaze draw(const RandomTilesOptions& options, Random& random) {
    TileMaze maze{.grid = options.size};
    maze.passages.resize(maze.grid.size());
    maze.player = TileId{random.below(maze.grid.size())};
    add_exits(maze, random);
    const std::vector<bool> covered = add_boxes(maze, options.boxes, random);
    carving::for_each_wall(maze, [&](carving::Wall wall, TileId beyond) {
        if (covered[index(wall.tile)] || covered[index(beyond)] ||
            !happens(options.density, random))
            return;
        carving::open_wall(maze, wall);
        if (!happens(options.one_way, random)) return;
        if (random.below(2) == 0) wall = {beyond, opposite(wall.key)};
        maze.passages[index(wall.tile)] ^= bit(wall.key);
    });
    return maze;
}

}  // namespace

TileMaze random_tiles(const RandomTilesOptions& options, const Budget& budget) {
    const Grid grid = options.size;
    if (grid.size() == 0 || grid.size() > max_random_tiles)
        throw Error{fmt::format("a maze of random tiles has from 1 to {}", max_random_tiles)};
    if (options.boxes > max_carved_boxes)
        throw Error{fmt::format("there may be at most {} boxes", max_carved_boxes)};
    for (const double chance : {options.density, options.one_way})
        if (std::isnan(chance) || chance < 0 || chance > 1) throw Error{"a chance is from 0 to 1"};
    // The player and the four exits take a tile each.
    if (options.boxes > 0 && options.boxes + all_keys.size() + 1 > grid.size())
        throw Error{fmt::format("{}x{} has no room for {} beside the player and four exits",
                                grid.width, grid.height,
                                text::counted(options.boxes, "box", "boxes"))};
    Random random{options.seed};
    for (std::size_t drawn = 0; drawn < most_tiles_drawn; drawn += grid.size()) {
        TileMaze maze = draw(options, random);
        const Answer answer =
            solve(to_problem(maze), {.want_witness = false, .budget = budget}).or_throw();
        if (answer.verdict == Verdict::reachable) return maze;
    }
    throw Error{"found no maze that can be won; try fewer tiles or more passages"};
}

}  // namespace pds::maze
