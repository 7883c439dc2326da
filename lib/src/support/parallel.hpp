// Independent jobs on several threads, under one budget.
#pragma once

#include <cstddef>
#include <functional>

#include "pds/budget.hpp"

namespace pds::detail {

/// `wanted`, or for 0 the number of cores.
unsigned thread_count(unsigned wanted);

/// `worker` is below the number of threads, and does one job at a time.
using ParallelJob = std::function<void(std::size_t job, unsigned worker, Meter& meter)>;

/// Does the jobs below `job_count` on up to `threads` threads, of which the caller's is one. Only
/// that one reports progress, and each has an equal part of the memory. After an exception no job
/// begins, and the first is thrown again here.
void in_parallel(std::size_t job_count, unsigned threads, const Budget& budget,
                 const ParallelJob& job);

/// Calls `work(i)` for each i below `count`, on any thread. Calls `finish(i)` one at a time and in
/// order, each as soon as it can be. The first exception stops the jobs and is thrown again here.
void run_in_order(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& finish);

}  // namespace pds::detail
