// Decides one question by the waves that find all pairs (pairs/summarise.hpp).
//
// Waves share sets of entries, and match many callers with many exits at once. So they exhaust a
// dense system tens of times sooner than a saturation does. But they keep no reasons, and so give
// neither a run nor an invariant.
#pragma once

#include <cstdint>
#include <optional>

#include "pairs/dyck_graph.hpp"
#include "saturate/search_graph.hpp"
#include "support/metering.hpp"

namespace pds::detail {

class WaveVerdict {
public:
    explicit WaveVerdict(Meter& meter) : memory_(meter) {}

    /// Whether the sink can be reached, if that is known after `work` more units. A later call
    /// goes on from the last round that was completed. `graph` must run forward.
    std::optional<bool> advance(const SearchGraph& graph, std::uint64_t work);

private:
    HeldMemory memory_;  // by the graph, between calls
    std::optional<DyckGraph> graph_;
};

}  // namespace pds::detail
