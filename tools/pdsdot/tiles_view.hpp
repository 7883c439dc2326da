// A tile maze as its tiles, which tools/view draws as SVG.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pds/budget.hpp"
#include "pds/maze/game.hpp"

namespace pds::draw {

using Keys = std::vector<maze::Key>;

/// The keys of a shortest solution, or none if there is no solution. Throws Error if they are too
/// many to list, and Stopped at a limit.
std::optional<Keys> keys_to_draw(const maze::TileMaze& maze, const Budget& budget);

/// The maze, with the way that `keys` take at every level.
std::string tiles_svg(const maze::Game& game, const Keys& keys);

}  // namespace pds::draw
