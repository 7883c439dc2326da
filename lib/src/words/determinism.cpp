// Two rules can both fire if one's left side begins the other's. Sorting the rules by left side
// puts each after all that begin it, so one pass with a stack finds every such pair.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "pds/solve.hpp"
#include "support/buckets.hpp"

namespace pds {
namespace {

/// What a rule reads, such that two rules compete exactly when one's text begins the other's.
std::string input_of(const Problem& problem, RuleId rule) {
    std::string label = problem.label(rule);
    if (!label.empty() && !problem.labels_are_strings) label += '\0';
    return label;
}

bool begins(const Rule& shorter, const Rule& longer) {
    return shorter.left.size() <= longer.left.size() &&
           std::equal(shorter.left.begin(), shorter.left.end(), longer.left.begin());
}

/// `rules` all leave one state.
bool is_deterministic(const Problem& problem, std::span<RuleId> rules) {
    std::ranges::sort(rules, [&problem](RuleId a, RuleId b) {
        return std::ranges::lexicographical_compare(problem.rule(a).left, problem.rule(b).left);
    });
    std::vector<RuleId> enclosing;
    std::set<std::string> inputs;  // of the enclosing rules; none begins another
    for (const RuleId rule : rules) {
        while (!enclosing.empty() && !begins(problem.rule(enclosing.back()), problem.rule(rule))) {
            inputs.erase(input_of(problem, enclosing.back()));
            enclosing.pop_back();
        }
        const std::string input = input_of(problem, rule);
        const auto next = inputs.lower_bound(input);
        if (next != inputs.end() && next->starts_with(input)) return false;
        if (next != inputs.begin() && input.starts_with(*std::prev(next))) return false;
        inputs.insert(next, input);
        enclosing.push_back(rule);
    }
    return true;
}

}  // namespace

bool is_deterministic(const Problem& problem) {
    Buckets<RuleId> by_state{
        problem.states.size(), [&problem](auto emit) {
            problem.for_each_rule([&](RuleId rule) { emit(index(problem.rule(rule).from), rule); });
        }};
    for (std::size_t state = 0; state < by_state.key_count(); ++state)
        if (!is_deterministic(problem, by_state[state])) return false;
    return true;
}

}  // namespace pds
