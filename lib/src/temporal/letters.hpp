// What the property can see of a configuration. States, and symbols, fall into the few classes
// that its propositions tell apart, and a letter is one class of each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pds/temporal.hpp"

namespace pds {

enum class Letter : std::uint32_t {};

/// Class 0 satisfies no proposition. The empty stack is in it too.
enum class SymbolClass : std::uint32_t {};

class Letters {
public:
    /// Throws Error for a proposition that names nothing.
    Letters(const Problem& problem, const Buchi& automaton);

    [[nodiscard]] std::size_t symbol_class_count() const { return symbols_.satisfied.size(); }
    [[nodiscard]] SymbolClass class_of(SymbolId symbol) const {
        return SymbolClass{symbols_.class_of[index(symbol)]};
    }
    /// The symbols that satisfy some proposition.
    [[nodiscard]] const std::vector<SymbolId>& visible_symbols() const { return visible_symbols_; }
    [[nodiscard]] Letter letter(StateId state, SymbolClass top) const {
        return make_id<Letter>((states_.class_of[index(state)] * symbol_class_count()) +
                               index(top));
    }
    /// Whether each edge of the automaton can read `letter`.
    [[nodiscard]] std::vector<bool> enabled_edges(Letter letter) const;

private:
    using Propositions = std::vector<std::uint32_t>;

    struct Partition {
        explicit Partition(const std::vector<Propositions>& of_members);
        std::vector<std::uint32_t> class_of;
        std::vector<Propositions> satisfied;  // by class
    };

    static std::vector<Propositions> of_states(const Problem& problem, const Buchi& automaton);
    static std::vector<Propositions> of_symbols(const Problem& problem, const Buchi& automaton);

    const Buchi* automaton_;
    Partition states_;
    Partition symbols_;
    std::vector<SymbolId> visible_symbols_;
};

}  // namespace pds
