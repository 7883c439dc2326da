// Decides reachability by a race of saturations that go narrowly first (exit_quota.hpp) and are
// spliced now and then (query_splice.hpp). It starts afresh whenever it has found large cycles.
#pragma once

#include <memory>

#include "saturate/race.hpp"

namespace pds::detail {

struct Reached {
    /// The one that has ended. Its graph may have larger classes than the setup's.
    std::unique_ptr<Saturation<PlainPathEdges>> saturation;
    /// The other, if both ran. It may hold a part of the run.
    std::unique_ptr<Saturation<PlainPathEdges>> opposite;
};

Reached reach(SearchSetup setup, Meter& meter);

}  // namespace pds::detail
