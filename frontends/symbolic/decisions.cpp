#include "symbolic/decisions.hpp"

#include "symbolic/trace.hpp"

namespace pds::program::detail {

GoalDecision::GoalDecision(const Flow& flow, const Tuning& tuning, bool wants_run)
    : flow_(&flow),
      forward_(flow, tuning, wants_run),
      callees_(flow, tuning, wants_run),
      backward_(flow, callees_, tuning, wants_run),
      turn_(tuning.first_turn + (tuning.turn_per_edge * flow.edges().size())) {
    forward_.start_at_root();
    callees_.start_at_calls();
    backward_.reached.add(goal_node, Bdd::constant(true));
}

// The way back must first summarise its calls for all values, which seldom pays, so it then gets
// short turns.
std::optional<bool> GoalDecision::round() {
    const auto go_forward = [this] {
        while (!has_reached_goal() && !forward_.reached.is_complete()) forward_.step();
    };
    const auto go_backward = [this] {
        while (!callees_.reached.is_complete()) callees_.step();
        while (!has_reached_start() && !backward_.reached.is_complete()) backward_.step();
    };
    BddManager& manager = flow_->space.manager;
    if (manager.take_turn(turn_, go_forward)) return has_reached_goal();
    if (manager.take_turn(callees_.reached.is_complete() ? turn_ : turn_ / 8, go_backward))
        return has_reached_start();
    turn_ += (turn_ / 2) + 1;
    return std::nullopt;
}

Run GoalDecision::run(Meter& meter) const {
    return has_reached_start() ? trace(*flow_, callees_, backward_, meter)
                               : trace(*flow_, forward_, meter);
}

CycleDecision::CycleDecision(const Flow& flow, const Tuning& tuning, bool wants_run)
    : flow_(&flow), tuning_(&tuning), forward_(flow, tuning, wants_run), turn_(tuning.first_turn) {
    forward_.start_at_root();
}

// A cycle among some of the reachable values is one already, so it looks in every round.
std::optional<bool> CycleDecision::round() {
    const auto search = [this] {
        while (!forward_.reached.is_complete()) forward_.step();
    };
    const auto look = [this] { cycles_.emplace(*flow_, forward_, *tuning_); };
    BddManager& manager = flow_->space.manager;
    if (manager.take_turn(turn_, search)) {
        look();
        return cycles_->find_node().has_value();
    }
    if (manager.take_turn(turn_ / 8, look) && cycles_->find_node()) return true;
    turn_ *= 2;
    return std::nullopt;
}

Run CycleDecision::run(Meter& meter) const {
    return trace(*flow_, forward_, *cycles_, meter);
}

}  // namespace pds::program::detail
