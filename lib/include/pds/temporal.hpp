// Temporal properties: does some run satisfy a Büchi automaton for the bad behaviour?
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pds/solve.hpp"

namespace pds {

enum class BuchiState : std::uint32_t {};
enum class ConditionId : std::uint32_t {};

/// A generalised Büchi automaton with acceptance on its edges. It reads one letter for each
/// configuration of a run: the propositions that hold there.
struct Buchi {
    /// A node of a Boolean formula. Its operands come before it in `conditions`.
    struct Condition {
        enum class Kind : std::uint8_t { truth, proposition, negation, conjunction, disjunction };
        Kind kind = Kind::truth;
        std::uint32_t proposition = 0;  ///< a position in `propositions`
        ConditionId left{};             ///< also the operand of a negation
        ConditionId right{};
    };
    struct Edge {
        BuchiState from{};
        ConditionId condition{};
        BuchiState to{};
        std::uint64_t marks = 0;  ///< bit i: the edge is in acceptance set i
    };

    /// Each names a control state, a top symbol, an atom or a label: see pds/propositions.hpp.
    std::vector<std::string> propositions;
    std::vector<Condition> conditions;
    std::size_t state_count = 0;
    std::vector<BuchiState> starts;
    std::vector<Edge> edges;
    /// A run is accepted if it meets each of these sets infinitely often.
    std::uint64_t required_marks = 0;

    /// The automaton that accepts every run.
    static Buchi universal() {
        return {.conditions = {Condition{}},
                .state_count = 1,
                .starts = {BuchiState{}},
                .edges = {Edge{}}};
    }
};

struct TemporalOptions {
    /// Leave out runs that get stuck. By default such a run repeats its last configuration.
    bool infinite_runs_only = false;
    Budget budget;
};

/// The run `stem loop loop …`. The loop starts where the stem ends, and may grow the stack.
/// Its own `start` is not set. It has no steps exactly when the stem ends stuck.
struct Lasso {
    Witness stem;
    Witness loop;
    /// If the run has a prefix that no way of going on could mend, as one that breaks a safety
    /// formula has: its number of steps, counted on into the loop.
    std::optional<Integer> broken_after;
};

/// "Reachable" means that the property is violated, and the witness is the counterexample's stem.
struct TemporalAnswer : Answer {
    std::optional<Lasso> counterexample;
    /// The property holds only because there is no run at all.
    bool vacuous = false;
};

/// The property holds if `bad` accepts no run from an initial configuration. Throws Error if the
/// problem has no initial set, or lacks a proposition; that message suggests the nearest name.
TemporalAnswer check_never(const Problem& problem, const Buchi& bad,
                           const TemporalOptions& options = {});

}  // namespace pds
