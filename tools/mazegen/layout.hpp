// Where the boxes and pins of a puzzle go.
#pragma once

#include "mazegen/carve.hpp"

namespace pds::generate {

/// Solid rock with its boxes and exits, and on each box a link for every exit, in order of box.
/// Throws Error if the boxes do not fit.
maze::TileMaze lay_out(const CarveOptions& options, Random& random);

}  // namespace pds::generate
