// What both forms of a report need to know about a run.
#pragma once

#include <string>
#include <vector>

#include "report/parts.hpp"

namespace pds::report {

/// Throws std::logic_error if the step does not apply, so that no wrong run is printed as right.
void take_step(Replay& at, RuleId rule, const Problem& problem);

/// The weight of a run of `length` steps, as printed.
std::string weight_text(const Witness& run, const Integer& length, const Problem& problem);

/// The runs that a report shows, one after the other: its witness, or a stem and a loop.
std::vector<const Witness*> runs_of(const Report& report);

inline constexpr std::size_t deepest_backtrace = 1000;

/// What a brief trace shows.
struct BriefTrace {
    std::vector<TracedStep> steps;
    bool is_cut = false;                ///< earlier steps that it would show are left out
    std::optional<Integer> loop_after;  ///< the steps with greater numbers repeat for ever
    std::vector<StackEntry> backtrace;  ///< at the end, or where the loop begins
};

/// A counterexample that breaks its property at some step is traced as far as that step.
BriefTrace brief_trace(const Report& report, const Problem& problem, std::size_t max_steps);

/// By the number of a step, from 1: the state to which it moves the monitor, or nothing.
std::vector<std::string> monitor_states(const Report& report);

}  // namespace pds::report
