// A key takes the first of these that applies: the tile's own passage, a teleport, a link, an exit.
#include "pds/maze/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace pds::maze {
namespace {

using Kind = Move::Kind;

std::pair<TileId, Key> press_of(const Move& move) {
    return {move.from, move.key};
}

/// Every move that the maze declares besides its passages, by tile, key and precedence.
std::vector<Move> declared_jumps(const TileMaze& maze) {
    std::vector<Move> moves;
    moves.reserve(maze.teleports.size() + (2 * maze.links.size()) + maze.exits.size());
    for (const Teleport& teleport : maze.teleports)
        moves.push_back(
            {teleport.from, teleport.key, Kind::walk, teleport.to, {}, {}, teleport.line});
    for (const Link& link : maze.links) {
        const Exit& exit = maze.exits[link.exit];
        moves.push_back(
            {link.tile, opposite(exit.key), Kind::enter, exit.tile, &link, &exit, link.line});
        moves.push_back({exit.tile, exit.key, Kind::leave, link.tile, &link, &exit, link.line});
    }
    if (maze.trophies.empty()) {
        for (const Exit& exit : maze.exits)
            moves.push_back({exit.tile, exit.key, Kind::escape, exit.tile, {}, &exit, exit.line});
    }
    // Among equals, the link or exit that was declared first comes first.
    std::ranges::sort(moves, {}, [](const Move& move) {
        return std::tuple{press_of(move), move.kind, move.link, move.exit, move.to};
    });
    return moves;
}

bool fits(const Move& move, const std::vector<BoxId>& boxes) {
    if (move.kind == Kind::escape) return boxes.empty();
    if (move.kind != Kind::leave) return true;
    const std::vector<BoxId>& chain = move.link->chain;
    return chain.size() <= boxes.size() && std::equal(chain.begin(), chain.end(), boxes.rbegin());
}

}  // namespace

std::optional<TileId> Grid::ahead(TileId tile, Key key, std::uint32_t reach) const {
    const std::uint32_t y = row(tile);
    const std::uint32_t x = column(tile);
    if (key == Key::north && reach <= y) return at(y - reach, x);
    if (key == Key::east && reach < width - x) return at(y, x + reach);
    if (key == Key::south && reach < height - y) return at(y + reach, x);
    if (key == Key::west && reach <= x) return at(y, x - reach);
    return std::nullopt;
}

std::string Grid::name(TileId tile) const {
    return fmt::format("r{}c{}", row(tile), column(tile));
}

Game::Game(const TileMaze& maze) : maze_(&maze), marks_(maze.grid.size()) {
    for (const Move& move : declared_jumps(maze)) {
        std::uint8_t& marks = marks_[index(move.from)];
        // Only a leave lets some stacks through to the moves after it.
        const bool hidden = (marks & bit(move.key)) != 0 && jumps_.back().kind != Kind::leave;
        if (hidden || maze.has_passage(move.from, move.key)) continue;
        marks |= bit(move.key);
        jumps_.push_back(move);
    }
    for (const TileId tile : maze.trophies) marks_[index(tile)] |= trophy;
}

Move Game::passage(TileId tile, Key key) const {
    const std::uint32_t line =
        maze_->row_lines.empty() ? 0 : maze_->row_lines[maze_->grid.row(tile)];
    return {tile, key, Kind::walk, maze_->grid.next(tile, key), {}, {}, line};
}

std::span<const Move> Game::jumps(TileId tile, Key key) const {
    if ((marks_[index(tile)] & bit(key)) == 0) return {};
    return std::ranges::equal_range(jumps_, std::pair{tile, key}, {}, press_of);
}

std::optional<Move> Game::mirror(const Move& move) const {
    const Key back = opposite(move.key);
    std::optional<Move> found;
    if (move.kind == Kind::enter) {
        // The leaves of one exit are in the order of their links, and there may be many.
        const std::span<const Move> moves = jumps(move.to, back);
        const auto leave = std::ranges::partition_point(moves, [&move](const Move& other) {
            return other.kind == Kind::leave && other.link < move.link;
        });
        if (leave != moves.end() && leave->link == move.link) found = *leave;
    } else if (move.kind != Kind::escape) {
        const std::span<const Move> moves = jumps(move.to, back);
        if (maze_->has_passage(move.to, back)) found = passage(move.to, back);
        if (!moves.empty()) found = moves.front();
    }
    const bool undoes =
        found && found->to == move.from && found->link == move.link && found->kind != Kind::escape;
    return undoes ? found : std::nullopt;
}

std::vector<Move> Game::one_way_moves() const {
    std::vector<Move> moves;
    for_each_move([&](const Move& move) {
        if (move.kind != Kind::escape && !mirror(move)) moves.push_back(move);
    });
    return moves;
}

Position Game::start() const {
    return {maze_->player, {}, is_trophy(maze_->player)};
}

bool Game::press(Position& position, Key key) const {
    if (position.won) return false;
    std::optional<Move> made;
    for_each_move(position.tile, key, [&](const Move& move) {
        if (fits(move, position.boxes)) made = move;
    });
    if (!made) return false;
    std::vector<BoxId>& boxes = position.boxes;
    if (made->kind == Kind::enter)
        boxes.insert(boxes.end(), made->link->chain.rbegin(), made->link->chain.rend());
    if (made->kind == Kind::leave) boxes.resize(boxes.size() - made->link->chain.size());
    position.tile = made->to;
    position.won = made->kind == Kind::escape || (boxes.empty() && is_trophy(made->to));
    return true;
}

}  // namespace pds::maze
