// Two rules can both fire if one's left side begins the other's. Sorting the rules by left side
// puts each after all that begin it, so one pass with a stack finds every such pair.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "pds/word.hpp"
#include "transform/rules.hpp"

namespace pds {
namespace {

/// What a rule reads, such that two rules compete exactly when one's text begins the other's.
std::string input_of(const Problem& problem, RuleId rule) {
    std::string label = problem.label(rule);
    if (!label.empty() && !problem.conventions.labels_are_strings) label += '\0';
    return label;
}

bool begins(const Rule& shorter, const Rule& longer) {
    return shorter.left.size() <= longer.left.size() &&
           std::equal(shorter.left.begin(), shorter.left.end(), longer.left.begin());
}

using Clash = std::pair<RuleId, RuleId>;

/// `rules` all leave one state.
std::optional<Clash> find_clash(const Problem& problem, std::span<RuleId> rules) {
    std::ranges::sort(rules, [&problem](RuleId a, RuleId b) {
        const std::span<const SymbolId> first = problem.rule(a).left;
        const std::span<const SymbolId> second = problem.rule(b).left;
        return std::ranges::equal(first, second)
                   ? a < b
                   : std::ranges::lexicographical_compare(first, second);
    });
    std::vector<RuleId> enclosing;
    std::map<std::string, RuleId> inputs;  // of the enclosing rules; none begins another
    for (const RuleId rule : rules) {
        while (!enclosing.empty() && !begins(problem.rule(enclosing.back()), problem.rule(rule))) {
            inputs.erase(input_of(problem, enclosing.back()));
            enclosing.pop_back();
        }
        const std::string input = input_of(problem, rule);
        const auto next = inputs.lower_bound(input);
        if (next != inputs.end() && next->first.starts_with(input))
            return std::minmax(next->second, rule);
        if (next != inputs.begin() && input.starts_with(std::prev(next)->first))
            return std::minmax(std::prev(next)->second, rule);
        inputs.emplace_hint(next, input, rule);
        enclosing.push_back(rule);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Clash> find_clash(const Problem& problem) {
    problem.validate();
    detail::Buckets<RuleId> by_state = detail::rules_by_state(problem);
    for (std::size_t state = 0; state < by_state.key_count(); ++state)
        if (const std::optional<Clash> clash = find_clash(problem, by_state[state])) return clash;
    return std::nullopt;
}

}  // namespace pds
