// Changes to a problem that keep its answer and its least and greatest weight, for formats that
// can say less than a Problem. Every rule that they add weighs 0.
#pragma once

#include <string>
#include <string_view>

#include "pds/problem.hpp"

namespace pds::rewrite {

/// Adds a name that is new: `stem`, with a number after it if need be.
template <typename Id>
Id fresh(Names<Id>& names, std::string_view stem) {
    const std::size_t before = names.size();
    if (const Id id = names.intern(stem); names.size() > before) return id;
    for (std::string name = std::string{stem} + std::to_string(before);; name += '_')
        if (const Id id = names.intern(name); names.size() > before) return id;
}

/// The same set, in which every edge reads a symbol. Nodes keep their numbers.
ConfigSet without_empty_edges(const ConfigSet& set);

/// Lists the states that `.` means in the two sets, so that new states stay out of them.
void pin_states(Problem& problem);

/// Adds rules that build each initial configuration from one with a single symbol, which it
/// returns and makes the initial set.
Configuration absorb_initial(Problem& problem);

/// Adds rules that take each target's stack apart. The target becomes some states with no stack.
void absorb_target(Problem& problem);

/// Puts a new symbol under every stack of both sets, and returns it. The rules stay as they are,
/// so a kept wildcard must be kept from matching that symbol.
SymbolId add_bottom(Problem& problem);

/// A problem with `labels_are_strings` as one in which each rule reads at most one character.
Problem split_labels(const Problem& problem);

}  // namespace pds::rewrite
