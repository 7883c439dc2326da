#include "temporal/letters.hpp"

#include <map>

namespace pds {
namespace {

void require_known(const Problem& problem, const std::string& name) {
    if (problem.states.find(name) || problem.symbols.find(name) || problem.atom_names.find(name))
        return;
    std::string message =
        "the proposition '" + name + "' is no state, symbol or atom of the system";
    const std::optional<std::string_view> nearest = nearest_name(
        name, {&problem.atom_names.table(), &problem.symbols.table(), &problem.states.table()});
    if (nearest) message.append("; did you mean '").append(*nearest).append("'?");
    throw Error{message};
}

}  // namespace

Letters::Partition::Partition(const std::vector<Propositions>& of_members) : satisfied(1) {
    std::map<Propositions, std::uint32_t> classes{{{}, 0}};
    class_of.reserve(of_members.size());
    for (const Propositions& propositions : of_members) {
        const auto [entry, is_new] = classes.try_emplace(propositions, classes.size());
        if (is_new) satisfied.push_back(propositions);
        class_of.push_back(entry->second);
    }
}

std::vector<Letters::Propositions> Letters::of_states(const Problem& problem,
                                                      const Buchi& automaton) {
    std::vector<Propositions> satisfied(problem.states.size());
    for (std::uint32_t at = 0; at < automaton.propositions.size(); ++at)
        if (const std::optional<StateId> state = problem.states.find(automaton.propositions[at]))
            satisfied[index(*state)].push_back(at);
    return satisfied;
}

std::vector<Letters::Propositions> Letters::of_symbols(const Problem& problem,
                                                       const Buchi& automaton) {
    std::vector<Propositions> satisfied(problem.symbols.size());
    for (std::uint32_t at = 0; at < automaton.propositions.size(); ++at) {
        const std::string& name = automaton.propositions[at];
        if (const std::optional<SymbolId> symbol = problem.symbols.find(name))
            satisfied[index(*symbol)].push_back(at);
        const std::optional<AtomId> named = problem.atom_names.find(name);
        for (const Atom& atom : problem.atoms)
            if (atom.name == named) satisfied[index(atom.symbol)].push_back(at);
    }
    return satisfied;
}

Letters::Letters(const Problem& problem, const Buchi& automaton)
    : automaton_(&automaton),
      states_(of_states(problem, automaton)),
      symbols_(of_symbols(problem, automaton)) {
    for (const std::string& name : automaton.propositions) require_known(problem, name);
    for (std::size_t at = 0; at < problem.symbols.size(); ++at)
        if (symbols_.class_of[at] != 0) visible_symbols_.push_back(make_id<SymbolId>(at));
}

std::vector<bool> Letters::enabled_edges(Letter letter) const {
    std::vector<bool> holds(automaton_->propositions.size());
    for (const std::uint32_t at : states_.satisfied[index(letter) / symbol_class_count()])
        holds[at] = true;
    for (const std::uint32_t at : symbols_.satisfied[index(letter) % symbol_class_count()])
        holds[at] = true;

    std::vector<bool> values;
    const auto evaluate = [&](const Buchi::Condition& condition) -> bool {
        using enum Buchi::Condition::Kind;
        if (condition.kind == proposition) return holds.at(condition.proposition);
        if (condition.kind == truth) return true;
        const bool left = values.at(index(condition.left));
        if (condition.kind == negation) return !left;
        const bool right = values.at(index(condition.right));
        return condition.kind == conjunction ? left && right : left || right;
    };
    for (const Buchi::Condition& condition : automaton_->conditions)
        values.push_back(evaluate(condition));

    std::vector<bool> enabled;
    enabled.reserve(automaton_->edges.size());
    for (const Buchi::Edge& edge : automaton_->edges)
        enabled.push_back(values.at(index(edge.condition)));
    return enabled;
}

}  // namespace pds
