#include "temporal/letters.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "pds/propositions.hpp"

namespace pds::detail {

void validate(const Buchi& automaton) {
    const auto require = [](std::size_t id, std::size_t count, const char* kind) {
        if (id >= count)
            throw Error{std::string{"the Büchi automaton has no "} + kind + ' ' +
                        std::to_string(id)};
    };
    for (std::size_t at = 0; at < automaton.conditions.size(); ++at) {
        using enum Buchi::Condition::Kind;
        const Buchi::Condition& condition = automaton.conditions[at];
        if (condition.kind == proposition)
            require(condition.proposition, automaton.propositions.size(), "proposition");
        if (condition.kind >= negation) require(index(condition.left), at, "earlier condition");
        if (condition.kind > negation) require(index(condition.right), at, "earlier condition");
    }
    for (const BuchiState start : automaton.starts)
        require(index(start), automaton.state_count, "state");
    for (const Buchi::Edge& edge : automaton.edges) {
        require(index(std::max(edge.from, edge.to)), automaton.state_count, "state");
        require(index(edge.condition), automaton.conditions.size(), "condition");
    }
}

void Letters::Partition::refine(std::uint32_t proposition,
                                const std::vector<std::uint32_t>& members) {
    std::map<std::uint32_t, std::uint32_t> split_off;  // by the class before
    for (const std::uint32_t member : members) {
        if (classes.size() <= member) classes.resize(member + std::size_t{1});
        const auto [entry, is_new] = split_off.try_emplace(classes[member], size());
        if (is_new) {
            satisfied.push_back(satisfied[classes[member]]);
            satisfied.back().push_back(proposition);
        }
        classes[member] = entry->second;
    }
}

Letters::Letters(const Problem& problem, const Buchi& automaton) : automaton_(&automaton) {
    problem.validate();
    validate(automaton);
    const Propositions propositions{problem, Labels::are_propositions};
    std::map<std::string, std::vector<std::uint32_t>> rules_by_label;
    for (const std::string& name : automaton.propositions)
        if (propositions.at(name).is_label) rules_by_label.try_emplace(name);
    if (!rules_by_label.empty()) {
        problem.for_each_rule([&](RuleId rule) {
            const auto named = rules_by_label.find(problem.label(rule));
            if (named != rules_by_label.end()) named->second.push_back(index(rule));
        });
    }
    for (std::uint32_t at = 0; at < automaton.propositions.size(); ++at) {
        const Proposition meaning = propositions.at(automaton.propositions[at]);
        if (meaning.state) states_.refine(at, {index(*meaning.state)});
        if (meaning.is_label) rules_.refine(at, rules_by_label[automaton.propositions[at]]);
        std::vector<std::uint32_t> tops;
        for (const SymbolId top : propositions.tops(meaning)) tops.push_back(index(top));
        tops_.refine(at, tops);
    }
    if (states_.size() * tops_.size() > std::numeric_limits<std::uint32_t>::max() / rules_.size())
        throw Error{"the propositions tell apart more kinds of step than the limit of 2^32"};

    std::vector<std::vector<SymbolId>> members(tops_.size());  // for class 0, the others
    for (std::size_t at = 0; at < tops_.classes.size(); ++at)
        if (tops_.classes[at] != 0)
            for (const std::uint32_t list : {0U, tops_.classes[at]})
                members[list].push_back(make_id<SymbolId>(at));
    for (std::vector<SymbolId>& listed : members)
        top_classes_.push_back(
            (top_classes_.empty() ? SymbolSet::all_but : SymbolSet::of)(std::move(listed)));
}

std::vector<Letter> Letters::with_any_label(Letter letter) const {
    std::vector<Letter> letters;
    const std::size_t first = index(letter) - (index(letter) % rules_.size());
    while (letters.size() < rules_.size())
        letters.push_back(make_id<Letter>(first + letters.size()));
    return letters;
}

std::vector<bool> Letters::enabled_edges(Letter letter) const {
    std::vector<bool> holds(automaton_->propositions.size());
    std::size_t rest = index(letter);
    for (const Partition* partition : {&rules_, &tops_, &states_}) {
        for (const std::uint32_t at : partition->satisfied[rest % partition->size()])
            holds[at] = true;
        rest /= partition->size();
    }

    std::vector<bool> values;
    const auto evaluate = [&](const Buchi::Condition& condition) -> bool {
        using enum Buchi::Condition::Kind;
        if (condition.kind == proposition) return holds[condition.proposition];
        if (condition.kind == truth) return true;
        const bool left = values[index(condition.left)];
        if (condition.kind == negation) return !left;
        const bool right = values[index(condition.right)];
        return condition.kind == conjunction ? left && right : left || right;
    };
    for (const Buchi::Condition& condition : automaton_->conditions)
        values.push_back(evaluate(condition));

    std::vector<bool> enabled;
    enabled.reserve(automaton_->edges.size());
    for (const Buchi::Edge& edge : automaton_->edges)
        enabled.push_back(values[index(edge.condition)]);
    return enabled;
}

}  // namespace pds::detail
