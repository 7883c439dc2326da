// Reachability: does some run lead from an initial configuration to a target?
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/automaton.hpp"
#include "pds/budget.hpp"
#include "pds/problem.hpp"
#include "pds/witness.hpp"

namespace pds {

namespace detail {
struct SolverState;
}

enum class Engine : std::uint8_t {
    automatic,  ///< fold the reversible rules, then saturate the rest from both ends
    fold,       ///< reversible systems only
    post,       ///< saturate forward
    pre,        ///< saturate backward
    dual,       ///< both in turns, until one ends
    grammar,    ///< the triple construction and its emptiness test
    bfs,        ///< plain search, which never ends on an infinite system without a solution
};

/// "auto", "fold", "post", "pre", "dual", "grammar" or "bfs".
std::string_view to_string(Engine engine);

enum class Objective : std::uint8_t { any, shortest, longest };

struct Options {
    Engine engine = Engine::automatic;
    Objective objective = Objective::any;
    bool want_witness = true;     ///< for "reachable"; a weight objective always gets one
    bool want_invariant = false;  ///< for "unreachable"
    Budget budget;
};

enum class Verdict : std::uint8_t { reachable, unreachable, unknown };

struct Phase {
    std::string_view name;
    std::chrono::nanoseconds time{};
    std::uint64_t work = 0;
};

struct Answer {
    Verdict verdict = Verdict::unknown;
    Engine engine = Engine::automatic;  ///< the one that decided the verdict
    std::optional<StopReason> reason;   ///< why the verdict is unknown
    /// A run from an initial configuration to a target; the best one, under an objective.
    std::optional<Witness> witness;
    /// A loop improves the objective without end, and `witness` is just some run.
    bool unbounded = false;
    /// Holds one of the two sets, is closed under the rules, and misses the other set.
    std::optional<StackAutomaton> invariant;
    std::vector<Phase> phases;

    /// This answer, unless it is unknown: then it throws Stopped.
    [[nodiscard]] Answer or_throw() && {
        if (reason) throw Stopped{*reason};
        return std::move(*this);
    }
};

/// Throws Error if the problem lacks a set, or if the options do not suit it.
Answer solve(const Problem& problem, const Options& options = {});

struct Question {
    const ConfigSet* initial;
    const ConfigSet* target;
};

/// Answers many questions about one system, from any number of threads, and prepares the system
/// once. For a start or a target that is asked about again and again, it keeps a Closure. The
/// problem must outlive the solver and stay unchanged.
class Solver {
public:
    explicit Solver(const Problem& problem);
    explicit Solver(Problem&&) = delete;

    [[nodiscard]] Answer solve(const ConfigSet& initial, const ConfigSet& target,
                               const Options& options = {}) const;
    /// For the problem's own two sets.
    [[nodiscard]] Answer solve(const Options& options = {}) const;

    /// Announces all the questions to come. Each closure is then made for the first that needs it
    /// and dropped after the last, and no witness depends on the order in which they are asked.
    void expect(std::span<const Question> questions);

    /// As find_one_way_rule(), from what the solver has prepared.
    [[nodiscard]] std::optional<RuleId> one_way_rule() const;

private:
    std::shared_ptr<detail::SolverState> state_;
};

/// A rule whose mirror is not a rule, labels and weights aside; none if the system is reversible.
std::optional<RuleId> find_one_way_rule(const Problem& problem);

}  // namespace pds
