// Decides reachability by a race of saturations that go narrowly first (exit_quota.hpp) and are
// spliced now and then (query_splice.hpp). It starts afresh whenever it has found large cycles.
// A race that goes on for long shares its work with a search for the verdict alone
// (wave_verdict.hpp).
#pragma once

#include <memory>

#include "saturate/race.hpp"

namespace pds::detail {

/// When the verdict is not enough.
struct NeedsSaturation {
    bool if_reachable = true;
    bool if_unreachable = true;
};

struct Reached {
    bool is_reachable;
    /// The one that has ended; null only if it is not needed. Its graph may have larger classes
    /// than the setup's.
    std::unique_ptr<Saturation<PlainPathEdges>> saturation;
    /// The other, if both ran and there is a run. It may hold a part of that.
    std::unique_ptr<Saturation<PlainPathEdges>> opposite;
};

/// The setup's favourite must be forward.
Reached reach(SearchSetup setup, Meter& meter, NeedsSaturation needs = {});

}  // namespace pds::detail
