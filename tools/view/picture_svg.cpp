// The picture as SVG: light corridors in dark rock. The colours are from Okabe and Ito's palette,
// which colour-blind readers can tell apart.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "player/player.hpp"
#include "view/picture.hpp"

namespace pds::view {
namespace {

using maze::Key;
using maze::TileId;

constexpr int unit = 10;  // the side of a spot, in pixels
constexpr int margin = 3 * unit;
constexpr std::string_view floor_colour = "#f4f6f7";
constexpr std::array<std::string_view, 5> ink_colours{"none", "#263238", "#9fb1ba", "#e69f00",
                                                      "#0072b2"};
constexpr std::array<std::string_view, 5> box_colours{"#56b4e9", "#f0e442", "#cc79a7", "#66c5ab",
                                                      "#e69e66"};

struct Point {
    int x = 0;
    int y = 0;

    [[nodiscard]] Point moved(Key key, int distance) const {
        constexpr std::array<int, 4> east{0, 1, 0, -1};
        constexpr std::array<int, 4> south{-1, 0, 1, 0};
        return {x + (east[index(key)] * distance), y + (south[index(key)] * distance)};
    }
};

Point middle(const maze::Grid& grid, TileId tile) {
    const auto place = [](std::uint32_t at) {
        return (2 * unit * static_cast<int>(at)) + (3 * unit / 2);
    };
    return {place(grid.column(tile)), place(grid.row(tile))};
}

/// A spot of floor, as the data of a path.
struct Patch {
    Spot spot;
    std::string outline;
};

/// The strip of a corridor from `near` to `far` pixels away from `centre`.
std::string strip(Point centre, Key side, int near, int far) {
    const Key across = maze::all_keys[(index(side) + 1) % 4];
    const Point a = centre.moved(side, near).moved(across, unit / 2);
    const Point b = centre.moved(side, far).moved(across, -unit / 2);
    return fmt::format("M{} {}H{}V{}H{}z", std::min(a.x, b.x), std::min(a.y, b.y),
                       std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.x, b.x));
}

/// A teleport gets half a gap, so that it does not seem to join the corridor that it passes under.
std::vector<Patch> floor_patches(const maze::Game& game, std::span<const std::uint8_t> openings) {
    const maze::Grid& grid = game.maze().grid;
    std::vector<Patch> patches;
    for (std::size_t number = 0; number < grid.size(); ++number) {
        const auto tile = make_id<TileId>(number);
        if (openings[number] == 0 && tile != game.maze().player && !game.is_trophy(tile)) continue;
        const Point centre = middle(grid, tile);
        patches.push_back({spot_of(grid, tile), strip(centre, Key::east, -unit / 2, unit / 2)});
        for (const Key side : maze::all_keys) {
            const std::optional<TileId> next = grid.ahead(tile, side);
            const bool drawn =
                next && *next < tile && (openings[index(*next)] & bit(opposite(side))) != 0;
            if ((openings[number] & bit(side)) == 0 || drawn) continue;
            bool tunnels = false;
            game.for_each_move(tile, side, [&](const maze::Move& move) {
                tunnels = move.kind == maze::Move::Kind::walk && move.to != next;
            });
            patches.push_back({spot_of(grid, tile, side),
                               strip(centre, side, unit / 2, tunnels ? unit : 3 * unit / 2)});
        }
    }
    return patches;
}

std::string label(Point at, int size, std::string_view text) {
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}">{}</text>)", at.x,
                       at.y + (size * 35 / 100), size, player::escape(text));
}

std::string boxes(const maze::TileMaze& maze) {
    std::string svg;
    for (std::size_t box = 0; box < maze.blocks.size(); ++box) {
        const maze::Block& block = maze.blocks[box];
        const std::string_view name = maze.boxes[make_id<maze::BoxId>(box)];
        const int x = (2 * unit * static_cast<int>(block.column)) + (unit / 2);
        const int y = (2 * unit * static_cast<int>(block.row)) + (unit / 2);
        const int width = 2 * unit * static_cast<int>(block.width);
        const int height = 2 * unit * static_cast<int>(block.height);
        svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="3" fill="{}"/>)", x, y,
                           width, height, box_colours[box % box_colours.size()]);
        const int size = std::min(height, width * 2 / static_cast<int>(name.size() + 1)) * 2 / 5;
        svg += label({x + (width / 2), y + (height / 2)}, size, name) + '\n';
    }
    return svg;
}

std::string tunnels(const maze::TileMaze& maze) {
    std::string lines;
    for (const maze::Teleport& teleport : maze.teleports) {
        const Point from = middle(maze.grid, teleport.from);
        const Point to = middle(maze.grid, teleport.to);
        lines += fmt::format("M{} {}L{} {}", from.x, from.y, to.x, to.y);
    }
    return fmt::format(R"(<path d="{}" fill="none" stroke="#78909c" stroke-width="3"/>)", lines);
}

/// An arrowhead on each move that cannot be taken back.
std::string one_way_signs(const maze::Game& game) {
    std::string svg;
    game.for_each_move([&](const maze::Move& move) {
        if (move.kind == maze::Move::Kind::escape || game.mirror(move)) return;
        const Point at = middle(game.maze().grid, move.from).moved(move.key, unit);
        svg += fmt::format(
            R"svg(<path d="M0 -4L4 3H-4z" fill="#d55e00" transform="translate({} {}) rotate({})"/>)svg",
            at.x, at.y, 90 * index(move.key));
    });
    return svg;
}

std::string signs(const maze::TileMaze& maze) {
    std::string svg;
    for (const maze::Exit& exit : maze.exits)
        svg += label(middle(maze.grid, exit.tile).moved(exit.key, 5 * unit / 2), unit, exit.name);
    for (const maze::Link& link : maze.links) {
        const maze::Exit& exit = maze.exits[link.exit];
        const Point tile = middle(maze.grid, link.tile);
        svg += label(tile.moved(exit.key, -unit), 7, exit.name);
        std::string deeper;
        for (std::size_t depth = link.chain.size() - 1; depth > 0; --depth)
            deeper.append("+").append(maze.boxes[link.chain[depth - 1]]);
        if (!deeper.empty()) svg += label(tile.moved(exit.key, -5 * unit / 2), 7, deeper);
    }
    const Point start = middle(maze.grid, maze.player);
    svg += fmt::format(
        R"(<circle cx="{}" cy="{}" r="7" fill="none" stroke="#56b4e9" stroke-width="3"><title>start</title></circle>)",
        start.x, start.y);
    for (const TileId trophy : maze.trophies) {
        const Point at = middle(maze.grid, trophy);
        svg += fmt::format(
            R"(<path d="M{} {}m0 -10l10 10l-10 10l-10 -10z" fill="#009e73" stroke="#fff"><title>trophy</title></path>)",
            at.x, at.y);
    }
    return svg;
}

}  // namespace

std::string_view Picture::svg_fill(Ink ink) {
    return ink_colours[index(ink)];
}

std::string Picture::svg(std::string_view id_prefix) const {
    const maze::TileMaze& maze = game_->maze();
    const int width = unit * ((2 * static_cast<int>(grid().width)) + 1);
    const int height = unit * ((2 * static_cast<int>(grid().height)) + 1);
    std::string floor;
    std::string paint;
    for (const auto& [spot, outline] : floor_patches(*game_, openings_)) {
        floor += outline;
        if (id_prefix.empty() && ink(spot) == Ink::none) continue;
        const std::string id =
            id_prefix.empty() ? "" : fmt::format(R"( id="{}{}")", id_prefix, index(spot));
        paint += fmt::format(R"(<path{} d="{}" fill="{}"/>)", id, outline, svg_fill(ink(spot)));
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="{2} {2} {0} {1}" )"
        R"(font-family="sans-serif" text-anchor="middle">)"
        "\n"
        R"(<rect x="{2}" y="{2}" width="{0}" height="{1}" fill="#fff"/><rect width="{3}" height="{4}" fill="{5}"/>)"
        "\n"
        R"({6}{7}<g shape-rendering="crispEdges"><path d="{8}" fill="{9}"/>)"
        "\n{10}</g>\n{11}{12}\n</svg>\n",
        width + (2 * margin), height + (2 * margin), -margin, width, height, svg_fill(Ink::rock),
        boxes(maze), tunnels(maze), floor, floor_colour, paint, one_way_signs(*game_), signs(maze));
}

}  // namespace pds::view
