// Changes to a problem that keep its answer and its least and greatest weight, for formats that
// can say less than a Problem. Every rule that they add weighs 0.
#pragma once

#include <cstdint>
#include <optional>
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

/// The most rules or edges that a plain translation of so many may have. Past that, a writer takes
/// the longer way round, whose size is linear.
constexpr std::uint64_t proportionate(std::uint64_t count) {
    return (8 * count) + 1000;
}

/// Throws Error if an export would write so many rules or edges for the symbols of wildcards.
void check_copies(std::uint64_t count);

/// The number of edges that it takes to say the same where each reads one symbol at most.
std::uint64_t spelled_size(const ConfigSet::Edge& edge, std::size_t alphabet);
std::uint64_t spelled_size(const ConfigSet& set, std::size_t alphabet);

/// The same set, in which every edge reads a symbol, unless that is out of proportion. Nodes keep
/// their numbers.
std::optional<ConfigSet> without_empty_edges(const ConfigSet& set);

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

/// The one start, `begin <bottom>`, and the one target, `goal <bottom>`, of a problem.
struct Ends {
    StateId begin{};
    std::optional<StateId> goal;  ///< none if the problem has no target
    SymbolId bottom{};
};

/// Turns both sets into rules, over a new bottom symbol. The user's rules stay as they are, so a
/// wildcard must be kept from matching that symbol.
Ends absorb_sets(Problem& problem);

/// For a problem that absorb_sets() has changed. Lays a mark on every symbol but the bottom, so
/// that a rule can tell whether the stack is empty without knowing what is on top. Every rule then
/// reads a symbol by name, and only a wildcard that is popped remains.
Problem with_marks(const Problem& problem, SymbolId bottom);

/// A problem with `labels_are_strings` as one in which each rule reads at most one character.
Problem split_labels(const Problem& problem);

}  // namespace pds::rewrite
