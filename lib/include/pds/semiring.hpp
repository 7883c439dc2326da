// Weights of the user's own: saturate once, then ask for the weight of any set of configurations.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "pds/automaton.hpp"
#include "pds/budget.hpp"
#include "pds/model/equations.hpp"
#include "pds/problem.hpp"

namespace pds {

/// `combine` joins alternative runs and `extend(a, b)` is a, then b. The semiring must be
/// idempotent, and must have no infinite chain of ever better values.
template <typename S>
concept Semiring = std::equality_comparable<typename S::Value> &&
                   requires(const S semiring, const typename S::Value value) {
                       { semiring.zero() } -> std::convertible_to<typename S::Value>;
                       { semiring.one() } -> std::convertible_to<typename S::Value>;
                       { semiring.combine(value, value) } -> std::convertible_to<typename S::Value>;
                       { semiring.extend(value, value) } -> std::convertible_to<typename S::Value>;
                   };

/// The runs of a saturated problem as equations, which hold for any semiring.
class RunEquations {
public:
    RunEquations(const Problem& problem, Direction direction, const Budget& budget);
    RunEquations(Problem&&, Direction, const Budget&) = delete;

    [[nodiscard]] const Equations& shared() const;
    /// Further equations, whose first variable is the runs that end (backward: begin) in `set`.
    [[nodiscard]] Equations ask(const ConfigSet& set, Meter& meter) const;

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

/// The combined weight of all runs from the initial set to a given set, or, going backward, from a
/// given set to the target set. weight_of() may be called from several threads at once. The problem
/// must outlive this, and gain no rule or name meanwhile.
template <Semiring S>
class WeightedReach {
public:
    using Value = typename S::Value;

    /// `rule_weight(RuleId)` gives each rule's Value. Throws Stopped at a limit.
    template <std::invocable<RuleId> RuleWeight>
    WeightedReach(const Problem& problem, S semiring, RuleWeight rule_weight,
                  Direction direction = Direction::forward, const Budget& budget = {})
        : semiring_(std::move(semiring)),
          equations_(problem, direction, budget),
          rule_values_(2 * problem.rule_count(), semiring_.zero()),
          values_{semiring_.one()} {
        problem.for_each_rule([&](RuleId rule) { rule_values_[index(rule)] = rule_weight(rule); });
        Meter meter{budget};
        meter.begin("weigh");
        const std::vector<Value> solved = least_solution(equations_.shared(), meter);
        values_.insert(values_.end(), solved.begin(), solved.end());
    }

    template <typename... Arguments>
    WeightedReach(Problem&&, Arguments...) = delete;

    /// zero() if there is no run.
    [[nodiscard]] Value weight_of(const ConfigSet& set, const Budget& budget = {}) const {
        Meter meter{budget};
        return least_solution(equations_.ask(set, meter), meter).front();
    }

private:
    /// Chaotic iteration: a term is evaluated again whenever one of its operands changes.
    [[nodiscard]] std::vector<Value> least_solution(const Equations& equations,
                                                    Meter& meter) const {
        const std::size_t begin = equations.begin;
        std::vector<Value> values(equations.end - begin, semiring_.zero());
        const auto value_of = [&](Variable variable) ->
            typename std::vector<Value>::const_reference {
                return index(variable) < begin ? values_[index(variable)]
                                               : std::as_const(values)[index(variable) - begin];
            };
        std::vector<std::vector<const Term*>> users(values.size());
        std::vector<bool> queued(values.size());
        std::deque<std::size_t> changed;
        const auto evaluate = [&](const Term& term) {
            meter.tick();
            Value run = value_of(term.first);
            if (term.rule) run = semiring_.extend(rule_values_[index(*term.rule)], run);
            if (term.second != empty_run) run = semiring_.extend(run, value_of(term.second));
            const std::size_t result = index(term.result) - begin;
            Value joined = semiring_.combine(values[result], run);
            if (joined == values[result]) return;
            values[result] = std::move(joined);
            if (!queued[result]) changed.push_back(result);
            queued[result] = true;
        };
        for (const Term& term : equations.terms) {
            for (const Variable operand : {term.first, term.second})
                if (index(operand) >= begin) users[index(operand) - begin].push_back(&term);
            evaluate(term);
        }
        for (; !changed.empty(); changed.pop_front()) {
            queued[changed.front()] = false;
            for (const Term* term : users[changed.front()]) evaluate(*term);
        }
        return values;
    }

    S semiring_;
    RunEquations equations_;
    std::vector<Value> rule_values_;  // by RuleId
    std::vector<Value> values_;       // by Variable
};

}  // namespace pds
