#pragma once

#include "pds/automaton.hpp"
#include "saturate/bit_facts.hpp"
#include "saturate/saturation.hpp"

namespace pds {

/// Reads a finished saturation as an automaton. A push from u into an entry is an edge from the
/// entry's frame to the frames of u, and a state starts at its own frames.
StackAutomaton to_automaton(const Saturation<BitFacts>& saturation, Meter& meter);

}  // namespace pds
