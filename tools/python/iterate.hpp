// Python iterators over what may be too long to list.
#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "pds/witness.hpp"
#include "python/binding.hpp"
#include "python/search.hpp"

namespace pds::python {

/// The items of each batch, up to the first that is empty.
py::object iterate_batches(std::function<py::list()> next_batch);
/// The items 0 to `count - 1`.
py::object iterate_numbers(std::size_t count, std::function<py::object(std::size_t)> item);
/// An item for each step of a run. `item` is called in order.
py::object iterate_steps(const Witness& run, std::function<py::object(RuleId)> item);

/// Turns a function that visits its results into one that can be asked for the next. The function
/// runs on a thread of its own, a bounded way ahead, and is cancelled when the stream is dropped.
template <typename Item>
class Stream {
public:
    using Emit = std::function<void(Item)>;
    /// It must hold no Python object.
    using Producer = std::function<void(const Emit&, const Budget&)>;

    Stream(Producer produce, Budget budget)
        : thread_{[this, produce = std::move(produce),
                   budget = std::move(budget)](std::stop_token stop) mutable {
              budget.cancel = std::move(stop);
              run(produce, budget);
          }} {}

    /// Waits for some items; none at the end. After the last, throws what the producer threw.
    std::vector<Item> take() {
        try {
            return search([this](const Job& job) { return wait(job.budget); });
        } catch (...) {
            thread_.request_stop();  // a traceback may keep the stream for long
            throw;
        }
    }

private:
    static constexpr std::size_t capacity = 4096;

    void run(const Producer& produce, const Budget& budget) {
        std::exception_ptr failure;
        try {
            produce([&](Item item) { put(std::move(item), budget.cancel); }, budget);
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock{mutex_};
        failure_ = failure;
        has_ended_ = true;
        changed_.notify_all();
    }

    void put(Item item, const std::stop_token& stop) {
        std::unique_lock lock{mutex_};
        const auto has_room = [this] { return items_.size() < capacity; };
        if (!has_room() && !changed_.wait(lock, stop, has_room))
            throw Stopped{StopReason::cancelled};
        items_.push_back(std::move(item));
        if (items_.size() == 1) changed_.notify_all();
    }

    std::vector<Item> wait(const Budget& budget) {
        constexpr std::chrono::milliseconds between_checks{20};
        Meter meter{budget};
        std::unique_lock lock{mutex_};
        const auto has_news = [this] { return has_ended_ || !items_.empty(); };
        while (!changed_.wait_for(lock, between_checks, has_news)) meter.check();
        if (items_.empty() && failure_) std::rethrow_exception(failure_);
        changed_.notify_all();
        return std::exchange(items_, {});
    }

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Item> items_;
    bool has_ended_ = false;
    std::exception_ptr failure_;
    std::jthread thread_;  // last, so that it ends before the rest is gone
};

/// `convert(Item)` of each item that `produce` emits, under the limits that are now in force.
template <typename Item, typename Convert>
py::object iterate_stream(typename Stream<Item>::Producer produce, Convert convert) {
    const auto stream = std::make_shared<Stream<Item>>(std::move(produce), current_limits());
    return iterate_batches(
        [stream, convert]() mutable { return list_of(stream->take(), std::ref(convert)); });
}

}  // namespace pds::python
