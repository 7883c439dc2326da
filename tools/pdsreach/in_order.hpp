// Independent jobs spread over the cores, with their results taken in order.
#pragma once

#include <cstddef>
#include <functional>

namespace pds::reach {

/// Calls `work(i)` for each i below `count`, on any thread. Calls `finish(i)` one at a time and in
/// order, each as soon as it can be. The first exception stops the jobs and is thrown again here.
void run_in_order(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& finish);

}  // namespace pds::reach
