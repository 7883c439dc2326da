// Turns key presses into shots: the player, the way that they came, and the stack of boxes.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "pds/maze/game.hpp"
#include "view/picture.hpp"

namespace pds::view {

/// Shows the way through the copy of the maze that the player is in. The way through the copy
/// outside it comes back on leaving. The game must outlive the trail.
class Trail {
public:
    explicit Trail(const maze::Game& game);
    explicit Trail(maze::Game&&) = delete;

    /// Paints the present state on a blank picture.
    [[nodiscard]] Shot show() const;
    /// Presses `key`, and gives what changes.
    Shot press(maze::Key key);
    [[nodiscard]] const maze::Position& position() const { return position_; }

private:
    void paint_level(Shot& shot, Ink ink) const;
    [[nodiscard]] Shot finish(Shot shot) const;

    const maze::Game* game_;
    maze::Position position_;
    Spot here_;
    std::vector<std::set<Spot>> levels_;  // one more than the boxes entered
};

/// The whole way that `keys` take, with every level drawn on the one picture.
Shot whole_route(const maze::Game& game, std::span<const maze::Key> keys);

}  // namespace pds::view
