// What engines build on a Meter: memory held for a scope, and a log of phases.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/budget.hpp"
#include "pds/solve.hpp"

namespace pds::detail {

/// Memory that counts against a budget until this goes out of scope.
class HeldMemory {
public:
    explicit HeldMemory(Meter& meter) : meter_(&meter) {}
    HeldMemory(HeldMemory&& other) noexcept
        : meter_(other.meter_), bytes_(std::exchange(other.bytes_, 0)) {}
    HeldMemory(const HeldMemory&) = delete;
    HeldMemory& operator=(HeldMemory&&) = delete;
    HeldMemory& operator=(const HeldMemory&) = delete;
    ~HeldMemory() { meter_->release(bytes_); }

    void set(std::size_t bytes) {
        meter_->release(bytes_);
        meter_->hold(bytes);
        bytes_ = bytes;
    }
    void add(std::size_t bytes) { set(bytes_ + bytes); }
    [[nodiscard]] Meter& meter() const { return *meter_; }

private:
    Meter* meter_;
    std::size_t bytes_ = 0;
};

/// Calls `attempt(Meter&)`, and gives up on it after `work` units or at any other limit. What it
/// did counts towards `meter`.
template <typename Attempt>
bool ends_within(std::uint64_t work, Meter& meter, Attempt attempt) {
    Meter limited = meter;
    limited.allow_only(work);
    const std::optional<StopReason> stop = run_to_limit([&] { attempt(limited); });
    meter.tick(limited.work() - meter.work());
    return !stop;
}

/// Times the phases of one run into an answer's list.
class PhaseLog {
public:
    PhaseLog(Meter& meter, std::vector<Phase>& phases) : meter_(&meter), phases_(&phases) {}
    PhaseLog(const PhaseLog&) = delete;
    PhaseLog& operator=(const PhaseLog&) = delete;
    ~PhaseLog() { close(); }

    void begin(std::string_view name) {
        close();
        phases_->push_back({name});
        meter_->begin(name);
    }

private:
    void close() {
        const Clock::time_point now = Clock::now();
        if (!phases_->empty()) {
            phases_->back().time = now - began_;
            phases_->back().work = meter_->work() - work_before_;
        }
        began_ = now;
        work_before_ = meter_->work();
    }

    using Clock = std::chrono::steady_clock;
    Meter* meter_;
    std::vector<Phase>* phases_;
    Clock::time_point began_;
    std::uint64_t work_before_ = 0;
};

}  // namespace pds::detail
