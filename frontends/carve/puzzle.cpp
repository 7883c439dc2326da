// Recursive carving. Boxes are set out, with a possible link opposite each exit, and the tiles
// around them are carved as one perfect maze. That is cut into regions, at least one for each pin.
// The plan then says which walls between regions become doors, and which links exist. Of
// several such mazes, the one whose solution goes in and out of boxes most often is kept.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "carve/digging.hpp"
#include "carve/layout.hpp"
#include "carve/plan.hpp"
#include "pds/maze/assess.hpp"
#include "pds/model/error.hpp"
#include "text/messages.hpp"

namespace pds::maze::carving {
namespace {

/// Work after which a request counts as impossible: some seconds, and the same on every machine.
constexpr std::uint64_t most_work = 2'000'000'000;
constexpr std::uint64_t work_per_tile = 40;
/// Work that is spent on more candidates, once there is one.
constexpr std::uint64_t work_for_variety = 30'000'000;
constexpr std::uint64_t most_candidates = 50;

constexpr Region no_region = ~0U;

Walk dig_around_boxes(TileMaze& maze, Random& random) {
    std::vector<bool> in_box(maze.grid.size());
    for (const Block& block : maze.blocks) {
        for (std::uint32_t row = block.row; row < block.row + block.height; ++row)
            std::fill_n(in_box.begin() + index(maze.grid.at(row, block.column)), block.width, true);
    }
    return dig(maze, [&in_box](TileId, Key, TileId to) { return !in_box[index(to)]; }, random);
}

struct Regions {
    std::vector<TileId> seeds;
    std::vector<Region> of_tile;  ///< no_region inside the boxes
};

/// Grows a region along the passages from each pin, and from as many random tiles, which let wires
/// pass the pins by. Passages between regions are closed.
Regions cut_into_regions(TileMaze& maze, Random& random) {
    Regions regions{.of_tile = std::vector<Region>(maze.grid.size(), no_region)};
    const auto sow = [&](TileId tile) {
        if (maze.passages[index(tile)] == 0 || regions.of_tile[index(tile)] != no_region) return;
        regions.of_tile[index(tile)] = static_cast<Region>(regions.seeds.size());
        regions.seeds.push_back(tile);
    };
    for (const Exit& exit : maze.exits) sow(exit.tile);
    for (const Link& link : maze.links)
        if (index(link.chain.front()) < max_planned_boxes) sow(link.tile);
    for (std::size_t more = regions.seeds.size(); more > 0; --more)
        sow(TileId{random.below(maze.grid.size())});

    std::vector<TileId> queue = regions.seeds;
    for (std::size_t at = 0; at < queue.size(); ++at) {
        const TileId tile = queue[at];
        for (const Key key : all_keys) {
            if (!maze.has_passage(tile, key)) continue;
            Region& beyond = regions.of_tile[index(maze.grid.next(tile, key))];
            if (beyond == no_region) {
                beyond = regions.of_tile[index(tile)];
                queue.push_back(maze.grid.next(tile, key));
            }
            if (beyond != regions.of_tile[index(tile)]) maze.passages[index(tile)] ^= bit(key);
        }
    }
    return regions;
}

/// One random wall for each pair of regions that touch.
std::vector<Wall> possible_doors(const TileMaze& maze, const Regions& regions, Random& random) {
    struct Choice {
        Wall wall;
        std::size_t offers = 0;
    };
    std::map<std::pair<Region, Region>, Choice> choices;
    for_each_wall(maze, [&](Wall wall, TileId beyond) {
        const auto [low, high] =
            std::minmax(regions.of_tile[index(wall.tile)], regions.of_tile[index(beyond)]);
        if (low == high || high == no_region) return;
        Choice& choice = choices[{low, high}];
        if (random.below(++choice.offers) == 0) choice.wall = wall;
    });
    std::vector<Wall> doors;
    doors.reserve(choices.size());
    for (const auto& [pair, choice] : choices) doors.push_back(choice.wall);
    return doors;
}

/// The doors, then the links.
std::vector<Joint> joints_of(const TileMaze& maze, const Regions& regions,
                             const std::vector<Wall>& doors) {
    const auto region = [&regions](TileId tile) { return regions.of_tile[index(tile)]; };
    std::vector<Joint> joints;
    joints.reserve(doors.size() + maze.links.size());
    for (const auto [tile, key] : doors)
        joints.push_back({region(tile), region(maze.grid.next(tile, key))});
    for (const Link& link : maze.links)
        joints.push_back(
            {region(link.tile), region(maze.exits[link.exit].tile), link.chain.front()});
    return joints;
}

TileId farthest_from(const TileMaze& maze, TileId tile) {
    const Walk walk = breadth_first(maze.grid, tile, along_passages(maze), std::nullopt);
    return walk.touches.empty() ? tile : walk.touches.back().tile;
}

void follow_plan(TileMaze& maze, const Plan& plan, const Regions& regions,
                 const std::vector<Wall>& doors) {
    std::size_t joint = 0;
    for (const Wall door : doors)
        if (plan.chosen[joint++]) open_wall(maze, door);
    for (Link& link : std::exchange(maze.links, {}))
        if (plan.chosen[joint++]) maze.links.push_back(std::move(link));
    maze.player = farthest_from(maze, regions.seeds[plan.start]);
    maze.trophies = {farthest_from(maze, regions.seeds[plan.goal])};
}

/// Digs a new maze around the boxes, and looks for a plan in it.
std::optional<Carving> attempt(TileMaze maze, const CarveOptions& options, Random& random,
                               Meter& meter) {
    Walk walk = dig_around_boxes(maze, random);
    const Regions regions = cut_into_regions(maze, random);
    const std::vector<Wall> doors = possible_doors(maze, regions, random);
    const std::optional<Plan> plan =
        find_plan(regions.seeds.size(), joints_of(maze, regions, doors), options.depth, random,
                  meter, most_work);
    meter.tick(work_per_tile * maze.grid.size());
    if (!plan) return std::nullopt;

    follow_plan(maze, *plan, regions, doors);
    // A loop within one wire changes no depth.
    const CanStep within_wire = [&](TileId from, Key /*key*/, TileId to) {
        const auto [low, high] =
            std::minmax(regions.of_tile[index(from)], regions.of_tile[index(to)]);
        return high != no_region && plan->wire[low] == plan->wire[high];
    };
    open_loops(maze, options.loops, within_wire, random);
    return Carving{std::move(maze), std::move(walk)};
}

}  // namespace

Carving carve_puzzle(const CarveOptions& options, const Budget& budget) {
    if (options.boxes > max_carved_boxes)
        throw Error{fmt::format("a carved maze has at most {} boxes", max_carved_boxes)};
    if (options.depth == 0) throw Error{"a maze with boxes has a depth of at least 1"};
    Random random{options.seed};
    Meter meter{budget};
    meter.begin("carving");
    std::optional<Carving> best;
    Integer most_moves = 0;
    while (meter.work() < (best ? work_for_variety : most_work)) {
        TileMaze maze = lay_out(options, random);
        if (options.depth > maze.exits.size()) break;
        std::optional<Carving> carving = attempt(std::move(maze), options, random, meter);
        if (!carving) continue;
        const Integer moves = fewest_box_moves(carving->maze, budget).value();
        meter.tick(work_for_variety / most_candidates);
        if (moves <= most_moves) continue;
        most_moves = moves;
        best = std::move(carving);
    }
    if (best) return std::move(*best);
    throw Error{
        fmt::format("found no maze of depth {} in {}x{} tiles with {}; try more room, more boxes, "
                    "less depth or another seed",
                    options.depth, options.size.width, options.size.height,
                    text::counted(options.boxes, "box", "boxes"))};
}

}  // namespace pds::maze::carving
