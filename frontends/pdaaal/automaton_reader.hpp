#pragma once

#include "pds/problem.hpp"
#include "text/json.hpp"

namespace pds {

/// Reads `{"accepting": …, "edges": …}`, once the problem has its states.
ConfigSet read_automaton(const text::JsonInput& in, text::json::value& value, Problem& problem);

}  // namespace pds
