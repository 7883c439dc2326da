// What the names in a temporal formula mean.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pds/problem.hpp"

namespace pds {

/// A name can be of several kinds at once, and then holds where any of them does.
struct Proposition {
    std::optional<StateId> state;    ///< holds in that state
    std::optional<SymbolId> symbol;  ///< holds while that symbol is on top
    std::optional<AtomId> atom;      ///< holds while one of the atom's symbols is on top
    /// Holds where a run leaves by a rule with that label. Only a name of no other kind is one.
    bool is_label = false;
};

/// A logic of single runs can speak of labels. One of configurations cannot.
enum class Labels : bool { ignored, are_propositions };

/// The problem must outlive this. Several threads may use it at once.
class Propositions {
public:
    Propositions(const Problem& problem, Labels labels) : problem_(&problem), kinds_(labels) {}

    [[nodiscard]] std::optional<Proposition> find(std::string_view name) const;
    /// Throws Error with the complaint() if there is none.
    [[nodiscard]] Proposition at(std::string_view name) const;
    /// Says that `name` is none, and suggests a near one.
    [[nodiscard]] std::string complaint(std::string_view name) const;
    /// The top symbols at which it holds in any state, sorted.
    [[nodiscard]] std::vector<SymbolId> tops(const Proposition& proposition) const;

private:
    [[nodiscard]] const Names<>& labels() const;

    const Problem* problem_;
    Labels kinds_;
    // Few formulas need these two, and a problem may make its labels only on demand.
    mutable std::once_flag labels_listed_;
    mutable Names<> labels_;
    mutable std::once_flag atoms_listed_;
    mutable std::vector<std::vector<SymbolId>> atom_symbols_;  // by AtomId
};

/// The distinct labels of a problem's rules and of their mirrors.
Names<> labels_of(const Problem& problem);

}  // namespace pds
