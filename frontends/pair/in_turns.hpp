// Solving two mazes one after the other, where each may win in its own time.
//
// If one maze is reversible, whatever the keys for the other do to it can be taken back. So the two
// are solvable exactly when each is alone.
#pragma once

#include <optional>

#include "pair/product.hpp"

namespace pds::maze::pairing {

/// Solves one maze, and then the other from where that left it, in the order that takes fewer keys.
/// None if each order leaves the second maze unsolvable, or takes more than max_keys.
std::optional<Keys> solve_in_turns(Product& product, Pair from);

}  // namespace pds::maze::pairing
