#include "view/trail.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace pds::view {
namespace {

/// As in `depth 2: A › B`. Of a deep stack, only the innermost boxes.
std::string describe_stack(const maze::TileMaze& maze, const maze::Position& position) {
    constexpr std::size_t most = 12;
    const std::size_t depth = position.boxes.size();
    if (depth == 0) return position.won ? "won" : "top level";
    std::string text = fmt::format("depth {}: {}", depth, depth > most ? "… › " : "");
    for (std::size_t at = depth - std::min(depth, most); at < depth; ++at)
        text.append(maze.boxes[position.boxes[at]]).append(at + 1 < depth ? " › " : "");
    return text;
}

}  // namespace

Trail::Trail(const maze::Game& game)
    : game_(&game), position_(game.start()), here_(spot_of(game.maze().grid, position_.tile)) {
    levels_.push_back({here_});
}

Shot Trail::show() const {
    Shot shot;
    paint_level(shot, Ink::route);
    return finish(std::move(shot));
}

Shot Trail::press(maze::Key key) {
    const maze::Grid& grid = game_->maze().grid;
    const Spot way_out = spot_of(grid, position_.tile, key);
    if (!game_->press(position_, key)) return finish({});

    Shot shot{.dabs = {{here_, Ink::route}, {way_out, Ink::route}}};
    levels_.back().insert(way_out);
    if (position_.won && game_->maze().trophies.empty()) {
        here_ = way_out;
        return finish(std::move(shot));
    }
    if (levels_.size() != position_.boxes.size() + 1) {
        paint_level(shot, Ink::none);
        levels_.resize(position_.boxes.size() + 1);
        paint_level(shot, Ink::route);
    }
    const Spot way_in = spot_of(grid, position_.tile, opposite(key));
    here_ = spot_of(grid, position_.tile);
    levels_.back().insert({way_in, here_});
    shot.dabs.push_back({way_in, Ink::route});
    return finish(std::move(shot));
}

void Trail::paint_level(Shot& shot, Ink ink) const {
    for (const Spot spot : levels_.back()) shot.dabs.push_back({spot, ink});
}

Shot Trail::finish(Shot shot) const {
    shot.dabs.push_back({here_, Ink::player});
    shot.status = describe_stack(game_->maze(), position_);
    return shot;
}

Shot whole_route(const maze::Game& game, std::span<const maze::Key> keys) {
    Trail trail{game};
    std::set<Spot> spots;
    const auto collect = [&spots](const Shot& shot) {
        for (const Dab dab : shot.dabs) spots.insert(dab.spot);
    };
    collect(trail.show());
    for (const maze::Key key : keys) collect(trail.press(key));
    Shot route;
    for (const Spot spot : spots) route.dabs.push_back({spot, Ink::route});
    return route;
}

}  // namespace pds::view
