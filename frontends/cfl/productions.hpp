// A grammar over the terminals that a graph has, and the rewritings that need whole productions.
#pragma once

#include <cstddef>
#include <vector>

#include "cfl/automaton.hpp"

namespace pds::cfl {

using RightSide = std::vector<Letter>;

struct Definition {
    std::vector<RightSide> right_sides;
    bool is_family = false;
    /// It is called only between two terminals, where a call costs no step of its own.
    bool is_nested = false;
};

/// By Nonterminal. The first is the start, which nothing calls.
using Productions = std::vector<Definition>;

/// Leaves out the productions with a terminal that no edge has. Throws Error if the grammar has no
/// start, or an id that it lacks.
Productions to_productions(const Grammar& grammar, Terminals& terminals);

/// Of the nonterminals whose productions are the same but for such names, only one stays in use.
void merge_equal_nonterminals(Productions& productions, Meter& meter);

/// Finds the true nesting. It undoes the splitting of long right sides, as into Chomsky's normal
/// form, and then names each run of nonterminals between two terminals.
void name_nested_runs(Productions& productions);

}  // namespace pds::cfl
