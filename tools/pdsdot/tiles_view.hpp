// A tile maze as its tiles, which tools/view draws as SVG.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pds/maze/tiles.hpp"
#include "pds/solve.hpp"

namespace pds::draw {

using Keys = std::vector<maze::Key>;

/// The keys of a shortest solution, or none if there is no solution. Throws Error if they are too
/// many to list, and Stopped at a limit.
std::optional<Keys> shortest_keys(const maze::TileMaze& maze, const Budget& budget);

/// The maze, with the way that `keys` take at every level.
std::string tiles_svg(const maze::TileMaze& maze, const Keys& keys);

/// A page that presses `keys`, one a frame.
std::string tiles_page(const maze::TileMaze& maze, const Keys& keys, std::string title);

}  // namespace pds::draw
