// Decides when guards can be dropped: where no run empties the stack, they never close.
#pragma once

#include <vector>

#include "graph/stack_graph.hpp"
#include "pds/problem.hpp"

namespace pds {

class Survey {
public:
    explicit Survey(const Problem& problem);

    /// `dropped` if there are guards, and every initial stack ends in a symbol that no rule reads.
    [[nodiscard]] Guards guards_for(const ConfigSet& initial) const;

private:
    bool has_guards_ = false;
    bool drops_any_symbol_ = false;
    std::vector<bool> is_read_;  // by SymbolId
};

}  // namespace pds
