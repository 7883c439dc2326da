// A monitor as the finite automaton that it is. It may be nondeterministic.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "pds/problem.hpp"
#include "support/pair_map.hpp"

namespace pds::detail {

class LabelAutomaton {
public:
    /// Throws BadMonitor.
    explicit LabelAutomaton(const Problem& monitor);

    [[nodiscard]] const std::vector<StateId>& starts() const { return starts_; }
    [[nodiscard]] bool is_target(StateId state) const { return is_target_[index(state)]; }
    [[nodiscard]] bool reads(std::string_view label) const {
        return labels_.find(label).has_value();
    }
    /// Where it can be after a step of the system, whose label may be empty.
    [[nodiscard]] std::span<const StateId> after(StateId state, std::string_view label) const;

private:
    using States = std::vector<StateId>;

    Names<> labels_;
    States starts_;
    std::vector<bool> is_target_;
    // All three lists of states are closed under the rules with no label.
    PairMap<States> moves_;        // by state and label
    std::vector<States> staying_;  // by state
};

}  // namespace pds::detail
