// The two questions about a flow. Each is decided in rounds of growing length, so that other work
// can go between them. The flow and the tuning must outlive them.
#pragma once

#include <cstdint>
#include <optional>

#include "pds/program/run.hpp"
#include "symbolic/cycles.hpp"

namespace pds::program::detail {

/// Is there a path from the start to the goal? Searches both ways by turns.
class GoalDecision {
public:
    GoalDecision(const Flow& flow, const Tuning& tuning, bool wants_run);

    /// The answer, once there is one.
    std::optional<bool> round();
    /// After a yes. Throws RunTooLong.
    [[nodiscard]] Run run(Meter& meter) const;

private:
    [[nodiscard]] bool has_reached_goal() const { return !forward_.reached[goal_node].is_empty(); }
    [[nodiscard]] bool has_reached_start() const {
        return !backward_.reached[start_node].is_empty();
    }

    const Flow* flow_;
    ForwardSearch forward_;
    ForwardSearch callees_;  // the summaries for the way back
    BackwardSearch backward_;
    std::uint64_t turn_;
};

/// Is there an infinite path with infinitely many accepting edges?
class CycleDecision {
public:
    CycleDecision(const Flow& flow, const Tuning& tuning, bool wants_run);

    /// As in GoalDecision.
    std::optional<bool> round();
    [[nodiscard]] Run run(Meter& meter) const;

private:
    const Flow* flow_;
    const Tuning* tuning_;
    ForwardSearch forward_;
    std::optional<Cycles> cycles_;
    std::uint64_t turn_;
};

}  // namespace pds::program::detail
