#pragma once

#include "temporal/monitor.hpp"

namespace pds {

/// The control state of the product: `state` of the system, watched from `watcher`.
inline StateId product_state(StateId state, MonitorState watcher, const Monitor& monitor) {
    return make_id<StateId>((index(state) * monitor.size()) + index(watcher));
}

/// The configurations that no left side matches, and whose endless repetition the monitor accepts.
/// The set has the product's states and the problem's symbols.
ConfigSet stuck_and_accepted(const Problem& problem, const Letters& letters, Monitor& monitor,
                             Meter& meter);

}  // namespace pds
