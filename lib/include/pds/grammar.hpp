// The runs from an initial configuration to a target, as a context-free grammar.
#pragma once

#include <functional>
#include <string>

#include "pds/budget.hpp"
#include "pds/model/equations.hpp"
#include "pds/problem.hpp"

namespace pds {

struct Grammar {
    Equations productions;
    Variable start{};
    /// The triple that a nonterminal stands for, as `from, symbol, to`. For people to read: odd
    /// names can make two alike. It may be called while the problem lasts.
    std::function<std::string(Variable)> describe;
};

/// The triple construction. Its language is empty exactly when no target is reachable.
/// Throws Error if the problem lacks a set, and Stopped at a limit.
Grammar to_grammar(const Problem& problem, const Budget& budget = {});

}  // namespace pds
