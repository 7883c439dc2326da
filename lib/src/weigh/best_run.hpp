#pragma once

#include "saturate/race.hpp"
#include "weigh/extreme.hpp"

namespace pds {

/// The run of least or greatest weight. `course` must be on the plain graph, since folding keeps
/// reachability but not distance, and some run must exist.
Extreme best_run(Course course, Objective objective, Meter& meter);

}  // namespace pds
