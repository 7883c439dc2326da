// The outer pins go clockwise round the rim, the boxes stand in a lattice, and each link is on the
// same side of its box as its exit is of the maze. The router then joins each wire's pins. If it
// lacks room, everything is set out again further apart.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "carve/layout.hpp"
#include "carve/router.hpp"
#include "pds/maze/lay_out.hpp"
#include "pds/model/error.hpp"

namespace pds::maze {
namespace {

constexpr std::size_t most_pins_to_play = 400;

/// A place on the rim or beside a box, where a wire ends.
struct Terminal {
    WireId wire{};
    Endpoint endpoint;
    std::uint32_t copy = 0;  ///< which of its pin's exits it is, or leads to

    [[nodiscard]] std::pair<PinId, std::uint32_t> exit() const { return {endpoint.pin, copy}; }
};

/// The terminals on each side of the rim or of a box, clockwise.
using Sides = std::array<std::vector<Terminal>, 4>;

struct Pins {
    Sides rim;
    std::vector<Sides> boxes;
    std::size_t count = 0;
};

std::size_t most_on_a_side(const Sides& sides) {
    return std::ranges::max(sides, {}, &std::vector<Terminal>::size).size();
}

std::vector<Terminal> terminals_of(const WireMaze& maze) {
    std::vector<Terminal> terminals;
    std::map<std::pair<PinId, BoxId>, std::uint32_t> links;  // how many, by pin and innermost box
    std::map<PinId, std::uint32_t> exits;
    for (WireId wire{}; index(wire) < maze.wires.size(); wire = WireId{index(wire) + 1}) {
        for (const Endpoint endpoint : maze.endpoints(wire)) {
            const std::optional<WireId> inside = maze.wire_of(endpoint.pin);
            std::uint32_t copy = 0;
            if (!endpoint.is_outer()) {
                copy = links[{endpoint.pin, maze.chain(endpoint).front()}]++;
                terminals.push_back({wire, endpoint, copy});
            }
            if (inside && copy == exits[endpoint.pin])
                terminals.push_back(
                    {*inside, {ChainId::none, endpoint.pin}, exits[endpoint.pin]++});
            if (terminals.size() > max_laid_out_endpoints)
                throw Error{fmt::format("a maze with more than {} pins is past the limit for tiles",
                                        max_laid_out_endpoints)};
        }
    }
    return terminals;
}

Pins arrange_pins(const WireMaze& maze) {
    std::vector<Terminal> terminals = terminals_of(maze);
    std::ranges::sort(terminals, {}, [](const Terminal& each) {
        return std::pair{each.exit(), each.endpoint.chain};
    });
    std::map<std::pair<PinId, std::uint32_t>, std::size_t> ranks;
    for (const Terminal& terminal : terminals) ranks.try_emplace(terminal.exit(), ranks.size());
    Pins pins{.boxes = std::vector<Sides>(maze.boxes.size()), .count = terminals.size()};
    for (const Terminal& terminal : terminals) {
        Sides& sides = terminal.endpoint.is_outer()
                           ? pins.rim
                           : pins.boxes[index(maze.chain(terminal.endpoint).back())];
        sides[ranks[terminal.exit()] * sides.size() / ranks.size()].push_back(terminal);
    }
    return pins;
}

/// One attempt, on a square grid.
class Layout {
public:
    /// A lattice of `columns` × `columns` cells has room for the boxes.
    Layout(const WireMaze& wires, std::uint32_t side, std::uint32_t columns, std::uint32_t box_side,
           carving::Care care, Meter& meter)
        : wires_(wires),
          maze_(with_boxes(wires, side, columns, box_side)),
          router_(maze_, care, meter),
          terminals_(wires.wires.size()) {}

    /// None if the wires do not fit, or make more unclear tunnels than that.
    std::optional<TileMaze> lay_out(const Pins& pins, std::size_t most_unclear) && {
        const Grid& grid = maze_.grid;
        place(pins.rim, {0, 0, grid.width, grid.height}, &Layout::add_exit);
        for (std::size_t box = 0; box < pins.boxes.size(); ++box)
            place(pins.boxes[box], maze_.blocks[box], &Layout::add_link);
        maze_.player = add_marker(wires_.start);
        for (const WireId goal : wires_.goals) maze_.trophies.push_back(add_marker(goal));

        std::ranges::sort(terminals_, {}, [this](const std::vector<TileId>& tiles) {
            return std::pair{extent(tiles), tiles.empty() ? TileId{} : tiles.front()};
        });
        for (const std::vector<TileId>& tiles : terminals_)
            if (!router_.connect(tiles) || router_.unclear_tunnels() > most_unclear)
                return std::nullopt;
        return std::move(maze_);
    }

private:
    static TileMaze with_boxes(const WireMaze& wires, std::uint32_t side, std::uint32_t columns,
                               std::uint32_t box_side) {
        TileMaze maze{.grid = {side, side}, .boxes = wires.boxes};
        maze.passages.resize(maze.grid.size());
        const auto count = static_cast<std::uint32_t>(wires.boxes.size());
        const auto spaced = [&](std::uint32_t number, std::uint32_t among) {
            return ((number + 1) * (side + box_side) / (among + 1)) - box_side;
        };
        for (std::uint32_t box = 0; box < count; ++box) {
            const std::uint32_t row = box / columns;
            maze.blocks.push_back(
                {spaced(row, (count + columns - 1) / columns),
                 spaced(box % columns, std::min(columns, count - (row * columns))), box_side,
                 box_side});
        }
        return maze;
    }

    template <typename Add>
    void place(const Sides& sides, Block block, Add add) {
        for (const Key side : all_keys) {
            const auto count = static_cast<std::uint32_t>(sides[index(side)].size());
            for (std::uint32_t at = 0; at < count; ++at)
                (this->*add)(sides[index(side)][at],
                             carving::along(maze_.grid, block, side, at, count), side);
        }
    }

    void add_exit(const Terminal& terminal, TileId tile, Key side) {
        std::string name = wires_.name(terminal.endpoint.pin);
        if (terminal.copy > 0) name += fmt::format("_{}", terminal.copy + 1);
        while (terminal.copy > 0 && wires_.find_pin(name)) name += '_';
        exits_[terminal.exit()] = static_cast<std::uint32_t>(maze_.exits.size());
        maze_.exits.push_back({std::move(name), tile, side});
        add_terminal(terminal.wire, tile, side);
    }

    void add_link(const Terminal& terminal, TileId edge, Key side) {
        const TileId tile = maze_.grid.next(edge, side);
        const std::span<const BoxId> chain = wires_.chain(terminal.endpoint);
        if (const auto exit = exits_.find(terminal.exit()); exit != exits_.end())
            maze_.links.push_back({{chain.begin(), chain.end()}, exit->second, tile});
        add_terminal(terminal.wire, tile, opposite(side));
    }

    /// A tile for the player or a trophy, near the wire's first pin.
    TileId add_marker(WireId wire) {
        const Grid& grid = maze_.grid;
        const auto has_room = [&](TileId tile) {
            return router_.is_free(tile) && std::ranges::all_of(all_keys, [&](Key key) {
                       return grid.ahead(tile, key) && router_.is_free(grid.next(tile, key));
                   });
        };
        TileId tile = terminals_[index(wire)].empty() ? TileId{} : terminals_[index(wire)].front();
        for (const Key key : all_keys) {
            const std::optional<TileId> near = grid.ahead(tile, key, 2);
            if (near && !has_room(tile) && has_room(*near)) tile = *near;
        }
        for (std::size_t tried = 0;
             !has_room(tile) && (tried < grid.size() || !router_.is_free(tile)); ++tried)
            tile = make_id<TileId>((index(tile) + 1) % grid.size());
        add_terminal(wire, tile, std::nullopt);
        return tile;
    }

    void add_terminal(WireId wire, TileId tile, std::optional<Key> pin) {
        router_.add_terminal(tile, pin);
        terminals_[index(wire)].push_back(tile);
    }

    /// Short wires go first, since long ones have more ways round.
    [[nodiscard]] std::uint32_t extent(const std::vector<TileId>& tiles) const {
        std::uint32_t most = 0;
        for (const TileId tile : tiles)
            most = std::max(most, carving::tiles_between(maze_.grid, tiles.front(), tile));
        return most;
    }

    const WireMaze& wires_;
    TileMaze maze_;
    carving::Router router_;
    std::vector<std::vector<TileId>> terminals_;  // by wire, until they are sorted
    std::map<std::pair<PinId, std::uint32_t>, std::uint32_t> exits_;
};

}  // namespace

TileMaze to_tiles(const WireMaze& maze, const Budget& budget) {
    const Pins pins = arrange_pins(maze);
    std::size_t box_side = 3;
    for (const Sides& sides : pins.boxes)
        box_side = std::max(box_side, (2 * most_on_a_side(sides)) + 1);
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(maze.boxes.size())));
    constexpr std::size_t least_gap = 4;
    std::size_t side = std::max({(columns * (box_side + least_gap)) + least_gap,
                                 (2 * most_on_a_side(pins.rim)) + least_gap, pins.count / 4,
                                 static_cast<std::size_t>(4 * std::sqrt(maze.goals.size()))});

    // A maze of a size to be played is worth more time and room, for tunnels that are all clear.
    const auto care = pins.count > most_pins_to_play ? carving::Care::quick : carving::Care::clear;
    Meter meter{budget};
    for (std::size_t attempt = 0; side * side <= max_laid_out_tiles; ++attempt) {
        const std::size_t most_unclear = care == carving::Care::quick
                                             ? std::numeric_limits<std::size_t>::max()
                                             : ((attempt + 1) * pins.count / 100) + (attempt / 4);
        box_side = std::max(box_side, side / ((3 * columns) + 1));
        std::optional<TileMaze> tiles = Layout{maze,
                                               static_cast<std::uint32_t>(side),
                                               static_cast<std::uint32_t>(columns),
                                               static_cast<std::uint32_t>(box_side),
                                               care,
                                               meter}
                                            .lay_out(pins, most_unclear);
        if (tiles) return std::move(*tiles);
        side += 1 + (side / 8);
    }
    throw Error{fmt::format("this maze would be past the limit of {} tiles", max_laid_out_tiles)};
}

}  // namespace pds::maze
