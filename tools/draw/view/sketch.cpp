#include "draw/view/sketch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "draw/player/player.hpp"

namespace pds::view {
namespace {

using diagram::Point;
using diagram::Rect;
using diagram::Shape;
using maze::Key;
using maze::TileId;

/// A teleport gets half a gap, so that it does not seem to join the corridor that it passes under.
void add_floor(const maze::Game& game, std::vector<Sketch::Floor>& floor) {
    const maze::Grid& grid = game.maze().grid;
    const std::vector<std::uint8_t> openings = openings_of(game.maze());
    for (std::size_t number = 0; number < grid.size(); ++number) {
        const auto tile = make_id<TileId>(number);
        if (openings[number] == 0 && tile != game.maze().player && !game.is_trophy(tile)) continue;
        floor.push_back({spot_of(grid, tile), tile, {middle(grid, tile), {unit, unit}}});
        for (const Key side : maze::all_keys) {
            const std::optional<TileId> next = grid.ahead(tile, side);
            const bool drawn =
                next && *next < tile && (openings[index(*next)] & bit(opposite(side))) != 0;
            if ((openings[number] & bit(side)) == 0 || drawn) continue;
            double reach = 1;
            game.for_each_move(tile, side, [&](const maze::Move& move) {
                if (move.kind == maze::Move::Kind::walk && move.to != next) reach = 0.5;
            });
            const Point size = heading(side).x == 0 ? Point{1, reach} : Point{reach, 1};
            const Point centre = middle(grid, tile) + heading(side) * ((1 + reach) / 2);
            floor.push_back({spot_of(grid, tile, side), tile, {centre, size * unit}});
        }
    }
}

void add_boxes_and_pins(const maze::TileMaze& maze, Sketch& sketch) {
    for (std::size_t box = 0; box < maze.blocks.size(); ++box) {
        const auto [row, column, width, height] = maze.blocks[box];
        if (width == 0 || height == 0) continue;
        const std::string name{maze.boxes[make_id<maze::BoxId>(box)]};
        const Point corner = middle(maze.grid, maze.grid.at(row, column)) - Point{unit, unit};
        const Point size{2 * unit * width, 2 * unit * height};
        const Rect block = Rect::between(corner, corner + size);
        const double room = std::min(size.y, 2 * size.x / static_cast<double>(name.size() + 1));
        sketch.ground.push_back(Shape::rectangle(block, draw::shades_of(box).light));
        sketch.signs.push_back({block.centre, std::max(0.4 * room, 7.0), name});
    }
    for (const auto& [name, tile, key, line] : maze.exits)
        sketch.signs.push_back({middle(maze.grid, tile) + heading(key) * 2.5, unit, name});
    for (const maze::Link& link : maze.links) {
        const maze::Exit& exit = maze.exits[link.exit];
        const Point tile = middle(maze.grid, link.tile);
        sketch.signs.push_back({tile - heading(exit.key), 8, exit.name});
        std::string deeper;
        for (std::size_t depth = link.chain.size() - 1; depth > 0; --depth)
            deeper.append("+").append(maze.boxes[link.chain[depth - 1]]);
        if (!deeper.empty()) sketch.signs.push_back({tile - heading(exit.key) * 2.5, 8, deeper});
    }
}

/// A closed regular polygon, with a corner on top.
std::vector<Point> polygon(Point centre, double radius, int corners) {
    std::vector<Point> points;
    for (int corner = 0; corner <= corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        points.push_back(centre + Point{std::sin(angle), -std::cos(angle)} * radius);
    }
    return points;
}

std::string to_svg(const Shape& shape, std::string_view attributes = {}) {
    std::string path;
    for (const auto [x, y] : shape.points)
        path += fmt::format("{}{:.5g} {:.5g}", path.empty() ? 'M' : ' ', x, y);
    if (shape.width == 0)
        return fmt::format(R"(<path{} d="{}" fill="{}"/>)", attributes, path, shape.colour);
    return fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}"/>)", path,
                       shape.colour, shape.width);
}

}  // namespace

Point middle(const maze::Grid& grid, TileId tile) {
    return Point{(2.0 * grid.column(tile)) + 1.5, (2.0 * grid.row(tile)) + 1.5} * unit;
}

Point heading(Key key) {
    return std::array{Point{0, -1}, Point{1, 0}, Point{0, 1}, Point{-1, 0}}[index(key)] * unit;
}

Shape arrowhead(Point at, Point forward, const char* colour) {
    const Point side{forward.y, -forward.x};
    return {{at + forward, at - forward + side, at - forward - side}, colour};
}

Sketch::Sketch(const maze::Game& game) {
    const maze::TileMaze& maze = game.maze();
    const maze::Grid& grid = maze.grid;
    rock = Rect::between({}, Point{(2.0 * grid.width) + 1, (2.0 * grid.height) + 1} * unit);
    whole = rock.padded(2.5 * unit);
    ground.push_back(Shape::rectangle(rock, svg_fill(Ink::rock)));
    add_boxes_and_pins(maze, *this);
    for (const maze::Teleport& teleport : maze.teleports)
        ground.push_back({{middle(grid, teleport.from), middle(grid, teleport.to)}, draw::grey, 3});
    add_floor(game, floor);
    for (const maze::Move& move : game.one_way_moves()) {
        const Point way = heading(move.key);
        marks.push_back(arrowhead(middle(grid, move.from) + way, way * 0.35, draw::vermilion));
    }
    marks.push_back({polygon(middle(grid, maze.player), 7, 20), draw::sky_blue, 3});
    for (const TileId trophy : maze.trophies)
        marks.push_back({polygon(middle(grid, trophy), unit, 4), draw::green});
}

std::string Picture::svg(std::string_view id_prefix) const {
    const Sketch sketch{*game_};
    const Point corner = sketch.whole.top_left();
    std::string svg = fmt::format(R"(<svg class="tiles" viewBox="{} {} {} {}">)", corner.x,
                                  corner.y, sketch.whole.size.x, sketch.whole.size.y);
    for (const Shape& shape : sketch.ground) svg += to_svg(shape);
    for (const auto& [spot, tile, box] : sketch.floor)
        svg += to_svg(Shape::rectangle(box, svg_fill(ink(spot))),
                      fmt::format(R"( id="{}{}")", id_prefix, index(spot)));
    for (const Shape& shape : sketch.marks) svg += to_svg(shape);
    for (const auto& [at, size, text] : sketch.signs)
        svg += fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", at.x, at.y,
                           size, sketch.rock.contains(at) ? "black" : "currentColor",
                           player::escape(text));
    return svg + "</svg>";
}

}  // namespace pds::view
