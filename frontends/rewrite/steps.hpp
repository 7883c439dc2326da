// Rules cut into steps that read exactly one symbol, which is all that PDAAAL and Moped have.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "pds/problem.hpp"

namespace pds::rewrite {

struct UnitStep {
    enum class Action : std::uint8_t { pop, keep, swap };

    StateId from{};
    std::optional<SymbolId> top;  ///< none: any symbol
    /// The step stands for a wildcard, which must not match a bottom symbol added later.
    bool spares_bottom = false;
    StateId to{};
    Action action = Action::pop;
    SymbolId swapped_in{};
    std::optional<SymbolId> pushed;  ///< after the action
    WeightId weight = unit_weight;

    /// By state first, then by top symbol.
    friend auto operator<=>(const UnitStep&, const UnitStep&) = default;
};

/// Whether one step may swap the top symbol and push another.
enum class SwapAndPush : std::uint8_t { apart, together };

/// Whether some rule can fire on the empty stack. Its steps then need a bottom symbol to read.
bool fires_on_empty_stack(const Problem& problem);

/// How many rules keep a wildcard or read nothing, which with_marks() does away with.
std::uint64_t blind_rule_count(const Problem& problem);

/// The steps of every rule, in order. The states between them are added to the problem, and a
/// rule's first step has its whole weight.
std::vector<UnitStep> unit_steps(Problem& problem, SwapAndPush swap_and_push);

}  // namespace pds::rewrite
