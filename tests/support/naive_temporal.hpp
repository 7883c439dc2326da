// Runs of a system as a finite graph, and Büchi acceptance on it by brute force.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "pds/temporal.hpp"

namespace pds::testing {

/// A finite graph whose nodes carry the names that hold there.
struct Kripke {
    std::vector<std::set<std::string>> names;
    std::vector<std::vector<std::size_t>> successors;
    std::vector<std::size_t> starts;
};

/// The configurations, cut to their top few symbols. Each endless path is a real run, though a run
/// that must dig deeper has none.
Kripke shallow_runs(const Problem& problem, bool infinite_runs_only);

/// The one run of a counterexample, found by replaying it: a path whose last node leads back.
/// Throws std::logic_error if it is not a run of the problem.
Kripke replayed(const Problem& problem, const Lasso& lasso, bool infinite_runs_only);

bool accepts_some_path(const Buchi& automaton, const Kripke& graph);

}  // namespace pds::testing
