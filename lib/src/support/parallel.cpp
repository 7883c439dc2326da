#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace pds::detail {

unsigned thread_count(unsigned wanted) {
    return wanted != 0 ? wanted : std::max(1U, std::thread::hardware_concurrency());
}

void in_parallel(std::size_t job_count, unsigned threads, const Budget& budget,
                 const ParallelJob& job) {
    const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(job_count, 1, threads));
    std::atomic<std::size_t> next_job = 0;
    std::atomic_flag has_failed;
    std::exception_ptr failure;
    const auto work = [&](unsigned worker) {
        try {
            Budget share = budget;
            if (worker != 0) share.on_progress = nullptr;
            if (share.memory_limit) *share.memory_limit /= workers;
            Meter meter{share};
            for (std::size_t taken = next_job++; taken < job_count; taken = next_job++)
                job(taken, worker, meter);
        } catch (...) {
            next_job = job_count;
            if (!has_failed.test_and_set()) failure = std::current_exception();
        }
    };

    std::vector<std::jthread> others;
    try {
        for (unsigned worker = 1; worker < workers; ++worker) others.emplace_back(work, worker);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
    work(0);
    others.clear();
    if (failure) std::rethrow_exception(failure);
}

void run_in_order(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& finish) {
    std::mutex mutex;  // held for the next two
    std::vector<bool> awaits_finish(count);
    std::size_t next = 0;
    const auto job = [&](std::size_t at, unsigned /*worker*/, Meter& /*meter*/) {
        work(at);
        const std::scoped_lock lock{mutex};
        awaits_finish[at] = true;
        for (; next < count && awaits_finish[next]; ++next) {
            awaits_finish[next] = false;  // so that nothing follows a finish that throws
            finish(next);
        }
    };
    in_parallel(count, thread_count(0), {}, job);
}

}  // namespace pds::detail
