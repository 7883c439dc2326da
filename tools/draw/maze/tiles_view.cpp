// A tile maze as its tiles. A solution is cut into legs where it enters or leaves a box, and each
// depth has a frame with its legs, numbered in the order of the whole.
#include <fmt/format.h>

#include <map>

#include "draw/style.hpp"
#include "draw/view/maze_page.hpp"
#include "draw/view/sketch.hpp"
#include "draw/view/trail.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;
using diagram::Point;
using diagram::Rect;
using diagram::Shape;
using view::heading;
using view::middle;

/// Adds a small label on the first of `places` where it covers no text, or else beside one.
void add_tag(Diagram& picture, std::string text, std::span<const Point> places,
             diagram::Look look) {
    constexpr double font_size = 10;
    const Point size = diagram::text_size(text, font_size) + Point{7, 3};
    std::vector<Rect> spots;
    for (const double aside : {0.0, 0.3, -0.3, 0.6, -0.6})
        for (const Point place : places) spots.push_back({place + Point{aside * size.x, 0}, size});
    const auto free = std::ranges::find_if(spots, [&picture](const Rect& box) {
        return std::ranges::none_of(picture.nodes,
                                    [&](const auto& node) { return node.box.overlaps(box); });
    });
    look.emplace_back("fontsize", fmt::to_string(font_size));
    picture.add(
        diagram::Node{std::move(text), std::move(look), free == spots.end() ? spots[0] : *free});
}

Diagram draw_plan(const maze::Game& game, const Settings& settings) {
    const view::Sketch sketch{game};
    const auto traced = settings.name_wires ? trace_wires(game.maze()) : maze::TileWires{};
    Diagram plan{.placed = true, .shapes = {Shape::rectangle(sketch.whole, white)}};
    plan.shapes.insert(plan.shapes.end(), sketch.ground.begin(), sketch.ground.end());
    std::map<maze::WireId, std::vector<Point>> wires;
    for (std::size_t at = 0; at < sketch.floor.size(); ++at) {
        auto [spot, tile, box] = sketch.floor[at];
        if (at + 1 < sketch.floor.size() && spot == view::spot_of(game.maze().grid, tile) &&
            sketch.floor[at + 1].tile == tile)
            box = box.joined(sketch.floor[++at].box);  // a tile and its first gap, for fewer shapes
        const auto wire = settings.name_wires ? traced.wire_of_tile[index(tile)] : std::nullopt;
        if (wire) wires[*wire].push_back(middle(game.maze().grid, tile));
        plan.shapes.push_back(Shape::rectangle(
            box, wire ? shades_of(index(*wire)).light : view::svg_fill(view::Ink::none)));
    }
    plan.shapes.insert(plan.shapes.end(), sketch.marks.begin(), sketch.marks.end());
    for (const auto& [at, size, text] : sketch.signs) plan.add_text(text, at, 0, size);
    for (const Shape& mark : sketch.marks)  // so that no tag hides one
        plan.add(diagram::Node{{}, {{"style", "invis"}}, Diagram{.shapes = {mark}}.bounds()});
    for (const auto& [wire, places] : wires)
        add_tag(plan, std::string{traced.maze.wires[wire]}, places,
                {{"fillcolor", shades_of(index(wire)).light}});
    return plan;
}

/// A way through one copy of the maze, and each time that the solution takes it.
struct Leg {
    std::vector<Point> points;
    std::vector<std::string> numbers;
    std::string boxes;  ///< around it, the first time
};

/// By depth, up to `most` of them. Sets `deepest` to the depth of the whole.
std::vector<std::vector<Leg>> find_legs(const maze::Game& game, std::span<const maze::Key> keys,
                                        std::size_t most, std::size_t& deepest) {
    const maze::Grid& grid = game.maze().grid;
    std::vector<std::vector<Leg>> levels(most);
    maze::Position position = game.start();
    Leg leg{{middle(grid, position.tile)}, {"1"}};
    std::size_t count = 1;
    std::size_t depth = 0;
    const auto finish = [&] {
        if (depth >= most) return;
        const auto same = std::ranges::find(levels[depth], leg.points, &Leg::points);
        if (same == levels[depth].end())
            levels[depth].push_back(leg);
        else
            same->numbers.push_back(leg.numbers.front());
    };
    for (const maze::Key key : keys) {
        game.press(position, key);
        const Point at = middle(grid, position.tile);
        if (position.boxes.size() != depth) {
            leg.points.push_back(leg.points.back() + heading(key) * 0.5);
            finish();
            depth = position.boxes.size();
            deepest = std::max(deepest, depth);
            leg = {{at - heading(key) * 0.5},
                   {std::to_string(++count)},
                   view::spell_boxes(game.maze(), position, 6)};
        }
        leg.points.push_back(at == leg.points.back() ? at + heading(key) * 1.5 : at);
    }
    finish();
    levels.resize(std::min(most, deepest + 1));
    return levels;
}

/// Legs may share a corridor, so each keeps to one of three lanes.
void add_legs(const std::vector<Leg>& legs, Diagram& frame) {
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> copies;
    for (std::size_t at = 0; at < legs.size(); ++at) {
        const char* colour = shades_of(std::array{4, 0, 3, 7, 6, 1}[at % 6]).dark;
        const double lane = legs.size() == 1 ? 0 : std::array{-3, 3, 0}[at % 3];
        std::vector<Point> points = legs[at].points;
        for (Point& point : points) point = point + Point{lane, lane};
        const Point last = points.back() - points[points.size() - 2];
        const Point forward = last * (5 / length(last));
        frame.add_line(points, colour, legs.size() == 1 ? 5 : 3.2);
        frame.shapes.push_back(view::arrowhead(points.back() - forward, forward, colour));
        add_tag(frame, listed(legs[at].numbers, 3, ", "), points,
                {{"fillcolor", colour}, {"color", white}, {"fontcolor", white}});
        if (at < most_listed && !legs[at].boxes.empty())
            copies.push_back(fmt::format("{} in {}", legs[at].numbers[0], legs[at].boxes));
        if (at == most_listed && !copies.empty()) copies.emplace_back("…");
    }
    if (!copies.empty()) frame.caption += ": leg " + wrapped(copies, ",", 50);
}

/// `solution` is a run of `problem`, which is to_problem(maze), or has no steps.
Drawing draw_tiles(const maze::TileMaze& maze, const Problem& problem, const Witness& solution,
                   const Settings& settings) {
    constexpr std::int64_t most_keys = 1'000'000;
    if (solution.length() > most_keys)
        throw Error{fmt::format("the solution has {}, past the limit of {} for drawing on tiles",
                                counted_briefly(solution.length(), "key"), most_keys)};
    std::vector<maze::Key> keys;
    for (const Step& step : solution.steps())
        keys.push_back(maze::key_for(problem.label(step.rule)[0]).value());
    const maze::Game game{maze};
    const Diagram plan = draw_plan(game, settings);
    Drawing drawing;
    if (!settings.name_wires) {
        drawing.film = [maze, keys](std::string title) {
            const maze::Game played{maze};
            return view::page_of_keys(std::move(title), std::array{maze::Board{{}, &played}}, keys);
        };
    }
    std::size_t deepest = 0;
    for (const auto& legs : find_legs(game, keys, (settings.max_nodes / 5) + 1, deepest)) {
        const std::size_t depth = drawing.frames.size();
        Diagram& frame = drawing.frames.emplace_back(plan);
        if (keys.empty()) break;
        frame.caption = depth > 0 ? fmt::format("Depth {}", depth) : counted(keys.size(), "key");
        if (depth == 0 && deepest > 0) frame.caption += ", in numbered legs. The top level";
        add_legs(legs, frame);
    }
    if (deepest >= drawing.frames.size())
        drawing.notes.push_back(
            fmt::format("showing depths 0 to {} of {}", drawing.frames.size() - 1, deepest));
    return drawing;
}

}  // namespace

Problem problem_to_draw(maze::Maze maze, bool keep_tiles, Settings& settings) {
    if (const auto* tiles = std::get_if<maze::TileMaze>(&maze)) {
        settings.words = {"tile", "key", tiles->trophies.empty() ? "exit" : "goal"};
        maze::TileWires traced = keep_tiles ? maze::TileWires{} : trace_wires(*tiles);
        if (keep_tiles || traced.one_way) return to_problem(*tiles);
        maze = std::move(traced.maze);
    }
    settings.words = {"wire", "move", get<maze::WireMaze>(maze).goals.empty() ? "exit" : "goal"};
    return to_problem(std::move(maze));
}

Drawing draw_maze(const maze::Maze& maze, bool with_solution, const Settings& settings) {
    constexpr std::size_t tiles_a_node = 1000;
    const auto* tiles = std::get_if<maze::TileMaze>(&maze);
    if (tiles && tiles->grid.size() > tiles_a_node * settings.max_nodes) {
        const std::string why = fmt::format("{} tiles are too many to draw", tiles->grid.size());
        maze::TileWires traced = trace_wires(*tiles);
        if (traced.one_way) throw Error{why + ". Wires cannot stand in, as " + *traced.one_way};
        Drawing drawing = draw_maze(std::move(traced.maze), with_solution, settings);
        drawing.notes.push_back("showing the wires, since " + why);
        return drawing;
    }
    Settings worded = settings;
    const Problem problem =
        tiles && !with_solution ? Problem{} : problem_to_draw(maze, true, worded);
    const Options shortest{.objective = Objective::shortest, .budget = settings.budget};
    const std::optional<Witness> run =
        with_solution ? solve(problem, shortest).or_throw().witness : std::nullopt;
    Drawing drawing = tiles ? draw_tiles(*tiles, problem, run.value_or(Witness{}), settings)
                            : draw_circuit(get<maze::WireMaze>(maze), problem, run, worded);
    if (with_solution && !run) drawing.failure = "the maze has no solution to draw";
    return drawing;
}

}  // namespace pds::draw
