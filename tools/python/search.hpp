// Long work: it lets other threads run, heeds `pdsreach.limit`, and stops at Ctrl-C.
#pragma once

#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "pds/budget.hpp"
#include "pds/diagnostic.hpp"

namespace pds::python {

/// The limits that are in force. Like all below, it must be called with the GIL.
Budget current_limits();

/// Those limits for work that needs the GIL. It hands that over now and then.
Budget limits_with_gil();

struct Job {
    Budget budget;
    WarningHandler warn;  ///< the warnings are issued once the work is done
};

/// Runs `work` without the GIL. So it must touch no Python object, and no System but by a Snapshot.
void run_search(const std::function<void(const Job&)>& work);

/// The same for work with a result.
template <typename Work>
std::invoke_result_t<Work, const Job&> search(Work work) {
    std::optional<std::invoke_result_t<Work, const Job&>> result;
    run_search([&](const Job& job) { result.emplace(work(job)); });
    return std::move(*result);
}

/// Issues an InputWarning, which Python's filters may turn into an exception.
void issue(const Warning& warning);

}  // namespace pds::python
