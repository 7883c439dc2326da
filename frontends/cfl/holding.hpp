// Families that nest within themselves, as in `X_i -> a X_i b | f_i`.
//
// Their index cannot stay on top of the stack, so the state holds it. It is held only from the
// first edge that fixes it to the end of the production in which the family began. So the machine
// does not grow with the indices, and each of them pays for just the part of the graph that its
// edges reach.
#pragma once

#include "cfl/productions.hpp"

namespace pds::cfl {

/// Makes every family of nonterminals a plain one, whose indexed terminals hold their index.
void hold_indices(Productions& productions, Terminals& terminals);

}  // namespace pds::cfl
