// mazegen watch in the terminal.
#pragma once

#include "mazegen/carve.hpp"

namespace pds::generate {

/// Plays one film after another in the terminal, each with the next seed, until the viewer quits.
/// With `fit_terminal`, each maze takes the size that the terminal has then.
void watch(CarveOptions options, Search how, bool fit_terminal, const Budget& budget);

}  // namespace pds::generate
