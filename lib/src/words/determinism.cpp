// Two rules can both fire if one's left side begins the other's. Sorting the rules by left side
// puts each after all that begin it, so one pass with a stack finds every such pair.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "pds/solve.hpp"

namespace pds {
namespace {

/// What a rule reads, such that two rules compete exactly when one's text begins the other's.
std::string input_of(const Problem& problem, RuleId rule) {
    std::string label = problem.label(rule);
    if (!label.empty() && !problem.labels_are_strings) label += '\0';
    return label;
}

bool begins(const Rule& shorter, const Rule& longer) {
    return shorter.from == longer.from && shorter.left.size() <= longer.left.size() &&
           std::equal(shorter.left.begin(), shorter.left.end(), longer.left.begin());
}

}  // namespace

bool is_deterministic(const Problem& problem) {
    std::vector<RuleId> rules;
    problem.for_each_rule([&rules](RuleId rule) { rules.push_back(rule); });
    std::ranges::sort(rules, [&problem](RuleId first, RuleId second) {
        const Rule a = problem.rule(first);
        const Rule b = problem.rule(second);
        return a.from != b.from ? a.from < b.from
                                : std::ranges::lexicographical_compare(a.left, b.left);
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

}  // namespace pds
