// Derives a small recursive state machine (Alur et al., 2005) from a grammar.
//
// Each nonterminal begins as a box: an automaton for its right sides. Left and right recursion
// become loops, by Arden's rule from both sides. A box that then does not call itself is put in
// place of its calls, and the nested ones go last. So the calls that remain are the true nesting,
// which the graph's own brackets pay for. A family is put in place with the index of its caller, so
// that an index is a symbol on the stack, and no part of a state. Where that cannot be done, see
// holding.hpp.
#pragma once

#include <vector>

#include "cfl/automaton.hpp"
#include "cfl/productions.hpp"

namespace pds::cfl {

/// All boxes as one automaton, in which they share the states that are alike.
struct Boxes {
    Automaton automaton;
    std::vector<State> entries;  ///< by Nonterminal; the first is the start's
};

Boxes to_boxes(Productions productions, Terminals& terminals, Meter& meter);

}  // namespace pds::cfl
