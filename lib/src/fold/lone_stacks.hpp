// Numbers the stacks of plain configurations, so that two of any depth compare in one step.
#pragma once

#include <vector>

#include "pds/model/config_set.hpp"
#include "support/stacks.hpp"

namespace pds::detail {

/// For a node that is not on one plain path to acceptance. It sorts after every stack.
inline constexpr StackId not_lone{~0U};

class LoneStacks {
public:
    /// By SetNode, the one stack that it accepts. Equal stacks get one id, across sets too.
    std::vector<StackId> of(const ConfigSet& set);

private:
    Stacks<SymbolId> stacks_{1};  // on the empty stack
};

}  // namespace pds::detail
