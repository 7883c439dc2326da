// Finite automata over terminals and nonterminals: the right sides of one nonterminal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cfl/terminals.hpp"

namespace pds::cfl {

enum class Nonterminal : std::uint32_t {};
enum class State : std::uint32_t {};

/// What a letter does with the index of its production, which lives on the stack.
enum class IndexUse : std::uint8_t {
    none,
    shares,  ///< as written: it has the same index as the other families in the production
    opens,   ///< the first of those, which pushes its index
    checks,  ///< compares its index with the top
    closes,  ///< the last, which compares and pops
};

struct Letter {
    enum class Kind : std::uint8_t { empty, terminal, call };

    Kind kind = Kind::empty;
    std::uint32_t id = 0;
    IndexUse use = IndexUse::none;

    static Letter of(Terminal terminal, IndexUse use) {
        return {Kind::terminal, index(terminal), use};
    }
    static Letter of(Nonterminal callee, IndexUse use) { return {Kind::call, index(callee), use}; }
    [[nodiscard]] bool is_call() const { return kind == Kind::call; }
    [[nodiscard]] bool shares_index() const { return use == IndexUse::shares; }
    [[nodiscard]] bool calls_family() const { return is_call() && shares_index(); }
    [[nodiscard]] bool calls(Nonterminal callee) const { return is_call() && id == index(callee); }

    friend auto operator<=>(const Letter&, const Letter&) = default;
};

struct Transition {
    State from{};
    Letter letter;
    State to{};

    friend auto operator<=>(const Transition&, const Transition&) = default;
};

inline constexpr State start_state{0};

struct Automaton {
    std::vector<bool> accepts = {false};  ///< by State
    std::vector<Transition> transitions;

    [[nodiscard]] std::size_t size() const { return accepts.size(); }
    State add_state(bool accepting = false);
    /// Copies the states and transitions of `other`, and returns the copy of its start.
    State append(const Automaton& other);
    [[nodiscard]] detail::Buckets<Transition> leaving() const;
    [[nodiscard]] detail::Buckets<Transition> entering() const;
};

/// The state that `state` became when its automaton was appended at `start`.
constexpr State shifted(State state, State start) {
    return State{index(start) + index(state)};
}

/// The same language with no empty letter and no useless state, and with sorted transitions. It is
/// the minimal deterministic automaton, unless that would be larger than a nondeterministic one.
Automaton simplified(const Automaton& automaton);

/// Merges the states that are bisimilar. If `entries` gives the state at which each nonterminal
/// begins, calls of nonterminals with merged entries count as equal, and `entries` is kept up.
Automaton merge_equal_states(const Automaton& automaton, std::span<State> entries = {});

}  // namespace pds::cfl
