#include "mazegen/film.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <deque>
#include <set>
#include <utility>

#include "draw/view/trail.hpp"
#include "pds/maze/assess.hpp"
#include "text/messages.hpp"

namespace pds::maze::mazegen {
namespace {

using view::Ink;
using view::Shot;

/// Replays a walk, a shot for each touch. `behind` is the ink for ground given up.
std::vector<Shot> replay(const Grid& grid, const Walk& walk, Traversal how,
                         Ink behind = Ink::visited) {
    view::Spot head = view::spot_of(grid, walk.start);
    std::vector<Shot> shots{{.dabs = {{head, Ink::player}}}};
    for (const Touch touch : walk.touches) {
        const Ink ink = touch.retreats || how == Traversal::breadth_first ? behind : Ink::route;
        const view::Spot left = std::exchange(head, view::spot_of(grid, touch.tile));
        const view::Spot gap = view::spot_of(grid, touch.tile, opposite(touch.key));
        shots.push_back({.dabs = {{left, ink}, {gap, ink}, {head, Ink::player}}});
    }
    return shots;
}

/// A scene that begins by covering the picture with `ink`.
view::Scene scene_on(Ink ink, const Grid& grid, std::string caption, std::vector<Shot> shots) {
    std::vector<view::Dab>& dabs = shots.front().dabs;
    dabs.insert(dabs.begin(), view::spots_of(grid).size(), {});
    for (std::size_t spot = 0; spot < view::spots_of(grid).size(); ++spot)
        dabs[spot] = {make_id<view::Spot>(spot), ink};
    return {std::move(caption), std::move(shots)};
}

/// Walks one copy of the maze after another, no deeper than the solution, until it finds the trophy
/// or has taken twice as many steps as there are tiles.
std::vector<Shot> search_copies(const TileMaze& maze, Traversal how, const CarveOptions& options) {
    const Game game{maze};
    std::vector<Shot> shots;
    std::vector<view::Dab> painted;
    std::set<std::pair<std::vector<BoxId>, TileId>> seen;
    for (std::deque<Position> doors{game.start()};
         !doors.empty() && shots.size() < 2 * maze.grid.size();) {
        const Position door = doors.front();
        doors.pop_front();
        if (!seen.emplace(door.boxes, door.tile).second) continue;
        const auto goal = door.boxes.empty() ? std::optional{maze.trophies.front()} : std::nullopt;
        Walk walk = traverse(maze, door.tile, goal, how, options.seed);
        std::vector<Shot> own = replay(maze.grid, walk, how);
        for (const view::Dab dab : std::exchange(painted, {}))
            own.front().dabs.insert(own.front().dabs.end() - 1, {dab.spot, Ink::none});
        for (Shot& shot : own) {
            shot.status = view::describe_level(maze, door);
            std::ranges::copy_if(shot.dabs, std::back_inserter(painted),
                                 [](view::Dab dab) { return dab.ink != Ink::none; });
            shots.push_back(std::move(shot));
        }
        if (walk.route) return shots;
        walk.touches.push_back({door.tile});
        for (const Touch touch : walk.touches) {
            seen.emplace(door.boxes, touch.tile);
            for (const Key key : all_keys) {
                Position next{touch.tile, door.boxes};
                if (!maze.has_passage(touch.tile, key) && game.press(next, key) &&
                    next.boxes.size() <= options.depth)
                    doors.insert(how == Traversal::depth_first ? doors.begin() : doors.end(), next);
            }
        }
    }
    shots.back().status = "it gives up after " + text::counted(shots.size(), "step");
    return shots;
}

/// The keys that a search found without entering a box, or else the solver's.
view::Scene way_out(const TileMaze& maze, std::optional<std::vector<Key>> keys,
                    const Budget& budget) {
    std::string caption;
    if (keys) {
        const std::size_t least = find_way_out(maze, Traversal::breadth_first, 0).route->size();
        caption = fmt::format(
            "The way out: {}, {}", text::counted(keys->size(), "key"),
            keys->size() == least ? "the shortest" : fmt::format("but the shortest has {}", least));
    } else {
        const Solution solution = shortest_solution(maze, budget).value();
        view::require_animated_length(solution.length);
        keys = solution.keys;
        caption =
            fmt::format("The shortest way: {} keys, to depth {}", keys->size(), solution.depth);
    }
    const Game game{maze};
    view::Trail trail{game};
    std::vector<Shot> shots{trail.show()};
    for (const Key key : *keys) shots.push_back(trail.press(key));
    return scene_on(Ink::none, maze.grid, caption, std::move(shots));
}

}  // namespace

Film make_film(const CarveOptions& options, Traversal how, const Budget& budget) {
    const Grid grid = options.size;
    view::require_animated_size(grid);
    const auto [maze, carver] = carve(options, budget);
    const Walk walk = find_way_out(maze, how, options.seed);
    const char* order = how == Traversal::depth_first ? "depth" : "breadth";
    return {fmt::format("Carve and escape: {}x{}, seed {}", grid.width, grid.height, options.seed),
            maze,
            {scene_on(Ink::rock, grid, "Carving",
                      replay(grid, carver, Traversal::depth_first, Ink::none)),
             scene_on(Ink::none, grid, fmt::format("Searching {} first", order),
                      walk.route ? replay(grid, walk, how) : search_copies(maze, how, options)),
             way_out(maze, walk.route, budget)}};
}

std::string to_html(const Film& film) {
    constexpr double frames_per_second = 30;
    const Game game{film.maze};
    return page_of_scenes(film.title, std::array{maze::Board{{}, &game}}, film.scenes,
                          frames_per_second);
}

}  // namespace pds::maze::mazegen
