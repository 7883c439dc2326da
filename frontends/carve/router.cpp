#include "carve/router.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "carve/digging.hpp"

namespace pds::maze::carving {
namespace {

constexpr std::uint32_t step_cost = 4;
constexpr std::uint32_t bend_cost = 3;
constexpr std::uint32_t crossing_cost = 4;
constexpr std::uint32_t crowding_cost = 8;  // of a tile next to another wire's terminal

std::uint8_t both_ways(Key key) {
    return bit(key) | bit(opposite(key));
}

}  // namespace

std::uint32_t tiles_between(const Grid& grid, TileId one, TileId other) {
    const auto apart = [](std::uint32_t a, std::uint32_t b) { return a > b ? a - b : b - a; };
    return apart(grid.row(one), grid.row(other)) + apart(grid.column(one), grid.column(other));
}

Router::Router(TileMaze& maze, Care care, Meter& meter)
    : maze_(&maze),
      meter_(&meter),
      care_(care),
      unclear_cost_(care == Care::clear ? 200 : 2 * crossing_cost),
      hurry_(care == Care::clear ? step_cost + 3 : 5 * step_cost),
      owners_(maze.grid.size()),
      taken_(maze.grid.size()),
      visits_(maze.grid.size()) {
    for (const Block& block : maze.blocks)
        for (std::uint32_t row = block.row; row < block.row + block.height; ++row)
            std::fill_n(&owners_[index(maze.grid.at(row, block.column))], block.width, a_box);
}

void Router::add_terminal(TileId tile, std::optional<Key> pin) {
    owners_[index(tile)] = a_terminal;
    if (pin) taken_[index(tile)] = bit(*pin);
}

bool Router::connect(std::span<const TileId> terminals) {
    ++wire_;
    for (std::size_t at = 0; at < terminals.size(); ++at) {
        const TileId terminal = terminals[at];
        if (at > 0) {
            const TileId aim = std::ranges::min(terminals.first(at), {}, [&](TileId other) {
                return tiles_between(maze_->grid, terminal, other);
            });
            sparing_ = care_ == Care::quick;
            std::optional<TileId> end = find_way(terminal, aim);
            if (!end && std::exchange(sparing_, false)) end = find_way(terminal, aim);
            if (!end) return false;
            dig(terminal, *end);
        }
        owners_[index(terminal)] = wire_;
    }
    return true;
}

// Quick corridors can fill every line from a terminal. So they pass under some diagonals, whose
// tiles are kept for a terminal that has no other way.
bool Router::is_spared(TileId tile) const {
    constexpr std::uint32_t spacing = 32;
    return sparing_ && (maze_->grid.row(tile) + maze_->grid.column(tile)) % spacing == 0;
}

bool Router::is_straight_across(TileId tile, Key key) const {
    return (taken_[index(tile)] ^ both_ways(key)) == 0b1111;
}

std::optional<Router::Hop> Router::hop(TileId from, Key key) const {
    if ((taken_[index(from)] & bit(key)) != 0) return std::nullopt;
    const Grid& grid = maze_->grid;
    std::uint32_t cost = 0;
    for (auto tile = grid.ahead(from, key); tile; tile = grid.ahead(*tile, key)) {
        cost += step_cost;
        const Owner owner = owners_[index(*tile)];
        if (owner == wire_ && (taken_[index(*tile)] & bit(opposite(key))) == 0)
            return Hop{*tile, cost + (is_over_tunnel(*tile) ? unclear_cost_ : 0)};
        if (owner == nobody && is_spared(*tile)) continue;
        if (owner != nobody) {
            cost += is_straight_across(*tile, key) ? crossing_cost : unclear_cost_;
            continue;
        }
        for (const Key side : all_keys) {
            const std::optional<TileId> beside = grid.ahead(*tile, side);
            if (beside && beside != from && owners_[index(*beside)] == a_terminal)
                cost += crowding_cost;
        }
        return Hop{*tile, cost};
    }
    return std::nullopt;
}

std::optional<TileId> Router::find_way(TileId terminal, TileId aim) {
    using Entry = std::pair<std::uint32_t, TileId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    visits_[index(terminal)] = {++search_, 0, terminal};
    for (queue.emplace(0, terminal); !queue.empty();) {
        meter_->tick(all_keys.size());
        const TileId tile = queue.top().second;
        queue.pop();
        if (owners_[index(tile)] == wire_) return tile;
        const Visit here = visits_[index(tile)];
        if (std::exchange(visits_[index(tile)].is_closed, true)) continue;
        for (const Key key : all_keys) {
            if (tile != terminal && key == opposite(here.key)) continue;
            const std::optional<Hop> next = hop(tile, key);
            if (!next) continue;
            const bool bends = tile != terminal && key != here.key;
            const std::uint32_t cost = here.cost + next->cost + (bends ? bend_cost : 0);
            Visit& there = visits_[index(next->to)];
            if (there.search == search_ && (there.is_closed || there.cost <= cost)) continue;
            there = {search_, cost, tile, key};
            const bool arrives = owners_[index(next->to)] == wire_;
            queue.emplace(cost + (arrives ? 0 : hurry_ * tiles_between(maze_->grid, next->to, aim)),
                          next->to);
        }
    }
    return std::nullopt;
}

void Router::dig(TileId terminal, TileId end) {
    const Grid& grid = maze_->grid;
    unclear_tunnels_ += is_over_tunnel(end) ? 1 : 0;
    for (TileId to = end; to != terminal; to = visits_[index(to)].from) {
        const TileId from = visits_[index(to)].from;
        const Key key = visits_[index(to)].key;
        owners_[index(to)] = wire_;
        taken_[index(from)] |= bit(key);
        taken_[index(to)] |= bit(opposite(key));
        if (grid.next(from, key) == to)
            open_wall(*maze_, {from, key});
        else
            add_tunnel(*maze_, from, key, to);
        for (TileId over = grid.next(from, key); over != to; over = grid.next(over, key)) {
            if (is_straight_across(over, key))
                taken_[index(over)] |= over_tunnel;
            else
                ++unclear_tunnels_;
        }
    }
}

}  // namespace pds::maze::carving
