// Lets two unfinished saturations of opposite directions complete each other's runs.
//
// If the backward search has the path edge (t, n), where t is a node of the target's automaton,
// then a balanced path leads from n to t. So each entry that reaches n going forward reaches t, and
// the forward search can pop its way to the sink from there. The same holds the other way round.
// This finds the runs that meet on what is left of a start or of a target. For a small query it is
// about one pass over the path edges, where the whole product of two automata would be quadratic.
#pragma once

#include <cstdint>

#include "saturate/plain_path_edges.hpp"
#include "saturate/saturation.hpp"

namespace pds::detail {

/// Gives `search` those path edges with no move, so only a Tracer of both can explain them. Stops
/// after about `allowed` units of work, and returns how many it did.
std::uint64_t splice_to_query(Saturation<PlainPathEdges>& search,
                              const Saturation<PlainPathEdges>& other, std::uint64_t allowed);

}  // namespace pds::detail
