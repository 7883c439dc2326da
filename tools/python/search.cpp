#include "python/search.hpp"

#include <unistd.h>

#include <chrono>
#include <exception>
#include <thread>

#include "common/memory.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

using Clock = std::chrono::steady_clock;

/// While the interpreter exits, Python ends a daemon thread that asks for the GIL by unwinding its
/// stack, which would free Python objects without the GIL. The thread sleeps instead, as in 3.14.
void take_gil(PyThreadState* thread) {
    try {
        PyEval_RestoreThread(thread);
    } catch (...) {
        for (;;) pause();
    }
}

/// Calls `act` on this thread, and seldom, since taking the GIL may mean waiting for it.
std::function<void(const Progress&)> now_and_then(std::function<void()> act) {
    static constexpr std::chrono::milliseconds interval{50};
    return [act = std::move(act), caller = std::this_thread::get_id(),
            due = std::make_shared<Clock::time_point>(Clock::now() + interval)](const Progress&) {
        if (std::this_thread::get_id() != caller || Clock::now() < *due) return;
        act();
        *due = Clock::now() + interval;
    };
}

}  // namespace

Budget current_limits() {
    constexpr double boundless = 1e9;  // seconds or megabytes, which still fit their types
    constexpr double boundless_work = 1e18;
    static const std::size_t default_memory = cli::available_memory() / 4 * 3;
    const auto [seconds, megabytes, work] = support("remaining")().cast<std::array<double, 3>>();
    Budget budget{.memory_limit = default_memory};
    if (seconds < boundless)
        budget.deadline =
            Clock::now() + duration_cast<Clock::duration>(std::chrono::duration<double>{seconds});
    if (megabytes < boundless)
        budget.memory_limit = static_cast<std::size_t>(megabytes * cli::megabyte);
    if (work < boundless_work) budget.work_limit = static_cast<std::uint64_t>(work);
    return budget;
}

Budget limits_with_gil() {
    Budget budget = current_limits();
    budget.on_progress = now_and_then([] {
        take_gil(PyEval_SaveThread());
        if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
    });
    return budget;
}

void run_search(const std::function<void(const Job&)>& work) {
    std::vector<Warning> warnings;
    Job job{current_limits(), [&warnings](const Warning& warning) { warnings.push_back(warning); }};
    std::stop_source interrupt;
    job.budget.cancel = interrupt.get_token();
    PyThreadState* const thread = PyThreadState_Get();
    job.budget.on_progress = now_and_then([thread, &interrupt] {
        if (interrupt.stop_requested()) return;
        take_gil(thread);
        if (PyErr_CheckSignals() != 0) interrupt.request_stop();  // the thread keeps the exception
        PyEval_SaveThread();
    });

    std::exception_ptr failure;
    PyEval_SaveThread();
    try {
        work(job);
    } catch (...) {
        failure = std::current_exception();
    }
    take_gil(thread);
    if (interrupt.stop_requested()) throw py::error_already_set{};
    if (failure) std::rethrow_exception(failure);
    for (const Warning& warning : warnings) issue(warning);
}

void issue(const Warning& warning) {
    if (PyErr_WarnFormat(support("InputWarning").ptr(), 1, "%s", warning.text().c_str()) != 0)
        throw py::error_already_set{};
}

}  // namespace pds::python
