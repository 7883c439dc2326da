// Names, configurations and rules as `.pds` spells them, which is how every message shows them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pds/problem.hpp"

namespace pds {

/// A state or symbol as `.pds` spells it: bare if it can be, otherwise in single quotes.
std::string quote_name(std::string_view name);
/// A label as `.pds` spells it, in double quotes.
std::string quote_label(std::string_view label);
/// As in `a 'b c'`: top first, with no brackets.
std::string spell_stack(const Problem& problem, std::span<const SymbolId> stack);
/// As in `p <a 'b c'>`.
std::string spell_configuration(const Problem& problem, const Configuration& configuration);
/// As in `p <a *> --> q <b *>`, with no label or weight.
std::string spell_rule(const Problem& problem, const Rule& rule, bool two_way = false);

}  // namespace pds
