// Questions about a program as it was read, each on a route that can answer it. Link
// pdsreach::symbolic.
#pragma once

#include "pds/program/read.hpp"
#include "pds/program/solve.hpp"

namespace pds::program {

struct ReachOptions {
    SolveOptions solving;
    /// Another engine than the default takes the explicit route, and so does `shortest`.
    Engine engine = Engine::automatic;
    bool shortest = false;
    Sink certificate;  ///< if set, it receives a proof of the verdict
};

/// Looks for a run to the file's target. Throws Error if there is no target, or if the question
/// needs the explicit route and cannot take it. Throws Stopped at a limit.
Finding reach_target(const ProgramFile& file, const ReachOptions& options = {});

struct PropertyFinding : Finding {
    /// The property holds only because there is no run. A large program is not examined for that.
    bool vacuous = false;
};

/// Looks for an infinite run that `bad` accepts. Its propositions mean what read_proposition()
/// says, and so add expressions to `file`. Throws Error for one that means nothing.
PropertyFinding check_never(ProgramFile& file, const Buchi& bad, const SolveOptions& options = {});

}  // namespace pds::program
