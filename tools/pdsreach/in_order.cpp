#include "pdsreach/in_order.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace pds::reach {

void run_in_order(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& finish) {
    std::atomic<std::size_t> next_to_begin = 0;
    std::mutex mutex;  // guards the next three
    std::vector<bool> done(count);
    std::size_t next_to_finish = 0;
    std::exception_ptr failure;

    const auto take_jobs = [&] {
        std::unique_lock lock{mutex, std::defer_lock};
        try {
            for (std::size_t job = next_to_begin++; job < count; job = next_to_begin++) {
                work(job);
                lock.lock();
                done[job] = true;
                while (!failure && next_to_finish < count && done[next_to_finish])
                    finish(next_to_finish++);
                lock.unlock();
            }
        } catch (...) {
            next_to_begin = count;
            if (!lock) lock.lock();
            if (!failure) failure = std::current_exception();
        }
    };

    std::vector<std::jthread> helpers;
    try {
        while (helpers.size() + 1 <
               std::min<std::size_t>(count, std::thread::hardware_concurrency()))
            helpers.emplace_back(take_jobs);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
    take_jobs();
    helpers.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace pds::reach
