#include "common/limits.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>

#include <limits>
#include "common/console.hpp"
#include "common/memory.hpp"
#include "common/output.hpp"
#include "common/run.hpp"
#include "ltl/child.hpp"
#include "pds/model/error.hpp"

namespace pds::cli {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::chrono::nanoseconds tick = 10ms;
constexpr int ticks_between_drawings = 20;
/// How long work has to notice a limit, and to report it in its own way.
constexpr Clock::duration grace = 300ms;

struct Watch {
    const Clock::time_point began = Clock::now();
    std::optional<Clock::duration> time_limit;
    std::atomic<Clock::time_point> deadline = Clock::time_point::max();
    std::atomic<std::size_t> memory_limit = 0;  // 0 until it is given or first needed
    std::atomic<bool> over_limit = false;
    std::stop_source cancel;
    std::mutex phase_mutex;
    std::string phase;
    std::function<std::string(StopReason)> describe;
};

Watch& watch() {
    static Watch shared;
    return shared;
}

std::size_t memory_limit() {
    std::size_t unset = 0;
    if (watch().memory_limit == unset)
        watch().memory_limit.compare_exchange_strong(unset, available_memory() / 4 * 3);
    return watch().memory_limit;
}

sigset_t stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        sigaction(signal, nullptr, &inherited);
        // `nohup` and a script's `&` ask for one of these to be ignored.
        if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
    }
    return signals;
}

std::optional<StopReason> limit_met(std::size_t memory) {
    if (watch().cancel.stop_requested()) return StopReason::cancelled;
    if (Clock::now() >= watch().deadline.load()) return StopReason::time_limit;
    if (memory > memory_limit()) return StopReason::memory_limit;
    return std::nullopt;
}

void draw_progress(std::size_t memory) {
    std::unique_lock lock{watch().phase_mutex};
    const std::string phase = watch().phase;
    lock.unlock();
    if (phase.empty() || std::clock() < CLOCKS_PER_SEC) return;
    draw_progress_line(fmt::format("{}: {} s, {} MB", phase, (Clock::now() - watch().began) / 1s,
                                   memory / megabyte));
}

void watch_once(int ticks, Clock::time_point& last_within_limits) {
    const std::size_t memory = ltl::private_memory("self");
    const std::optional<StopReason> reason = limit_met(memory);
    watch().over_limit = reason.has_value();
    if (!reason) last_within_limits = Clock::now();
    const bool far_over = memory > (memory_limit() / 8 * 9) + (32 * megabyte);
    if (reason && (far_over || Clock::now() - last_within_limits > grace)) exit_unknown(*reason);
    if (ticks % ticks_between_drawings == 0) draw_progress(memory);
}

[[noreturn]] void keep_watch(sigset_t signals) {
    const timespec timeout{.tv_sec = 0, .tv_nsec = tick.count()};
    Clock::time_point last_within_limits = Clock::now();
    try {
        for (int ticks = 0;; ticks = (ticks + 1) % ticks_between_drawings) {
            if (sigtimedwait(&signals, nullptr, &timeout) > 0) watch().cancel.request_stop();
            watch_once(ticks, last_within_limits);
        }
    } catch (const std::bad_alloc&) {
        exit_unknown(StopReason::out_of_memory);
    }
}

void set_time_limit(const std::string& typed) {
    constexpr double longest = 1e9;
    using Limits = std::numeric_limits<double>;
    const double seconds = Command::parse_decimal(typed, Limits::denorm_min(), Limits::infinity(),
                                                  "a positive number of seconds");
    const std::chrono::duration<double> allowed{std::min(seconds, longest)};
    watch().time_limit = std::chrono::duration_cast<Clock::duration>(allowed);
    watch().deadline = watch().began + *watch().time_limit;
}

void set_memory_limit(const std::string& typed) {
    constexpr std::uint64_t most = 1'000'000'000;
    watch().memory_limit = Command::parse_number(typed, 1, most) * megabyte;
}

bool can_write_to_standard_output() {
    pollfd output{.fd = STDOUT_FILENO, .events = POLLOUT, .revents = 0};
    return poll(&output, 1, static_cast<int>(grace / 1ms)) == 1;
}

}  // namespace

void add_limit_options(Command& command) {
    command.option("--time-limit", "SECONDS", set_time_limit, "answer \"unknown\" after this long");
    command.option("--memory-limit", "MB", set_memory_limit,
                   "likewise above this (default: 3/4 of the memory)");
}

Budget budget() {
    Budget limits;
    limits.deadline = watch().deadline;
    limits.memory_limit = memory_limit();
    limits.cancel = watch().cancel.get_token();
    limits.on_progress = [](const Progress& progress) {
        set_phase(progress.phase);
        throw_if_stopped();
    };
    return limits;
}

Budget budget_for_child() {
    Budget limits = budget();
    limits.memory_limit = memory_limit() - std::min(memory_limit(), ltl::private_memory("self"));
    return limits;
}

void restart_clock() {
    if (watch().time_limit) watch().deadline = Clock::now() + *watch().time_limit;
}

void lift_time_limit() {
    watch().deadline = Clock::time_point::max();
}

void throw_if_stopped() {
    if (!watch().over_limit) return;
    if (const std::optional<StopReason> lasting = limit_met(0)) throw Stopped{*lasting};
    // The work that met the memory limit may be over by now, and the next may fit.
    malloc_trim(0);
    if (const std::optional<StopReason> reason = limit_met(ltl::private_memory("self")))
        throw Stopped{*reason};
}

void set_phase(std::string_view phase) {
    const std::scoped_lock lock{watch().phase_mutex};
    watch().phase = phase;
}

void on_unknown(std::function<std::string(StopReason)> describe) {
    const ConsoleLock console;
    watch().describe = std::move(describe);
}

void exit_unknown(StopReason reason) {
    const ConsoleLock console{std::try_to_lock};
    discard_unfinished_files();
    try {
        if (!console || !can_write_to_standard_output()) throw Stopped{reason};
        Output output;
        output.end_open_line();
        output.write(watch().describe ? watch().describe(reason)
                                      : fmt::format("unknown: {}\n", to_string(reason)));
        output.commit();
    } catch (const std::exception&) {
        // No room in the pipe, on the disk or in memory. This line needs none of them.
        dprintf(STDERR_FILENO, "unknown: %.*s\n", static_cast<int>(to_string(reason).size()),
                to_string(reason).data());
    }
    std::_Exit(static_cast<int>(Exit::unknown));
}

void start_watchdog() {
    watch();
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    try {
        std::thread{keep_watch, signals}.detach();
    } catch (const std::system_error&) {
        throw Stopped{StopReason::out_of_memory};
    }
}

}  // namespace pds::cli
