// The members of Problem that check what a caller gives it: names, ids, and the two sets.

#include <string>

#include "pds/problem.hpp"

namespace pds {
namespace {

template <typename Id>
Id named(const Names<Id>& names, std::string_view name, const std::string& kind) {
    if (const std::optional<Id> id = names.find(name)) return *id;
    throw Error{"the system has no " + kind + " '" + std::string{name} + "'" +
                did_you_mean(name, {names})};
}

[[noreturn]] void refuse(const char* holder, const char* kind, std::uint32_t number) {
    throw Error{std::string{holder} + " has the " + kind + " id " + std::to_string(number) +
                ", which the problem never issued"};
}

template <typename Id>
void require(const Names<Id>& names, Id id, const char* holder, const char* kind) {
    if (index(id) >= names.size()) refuse(holder, kind, index(id));
}

}  // namespace

StateId Problem::state_named(std::string_view name) const {
    return named(states, name, "state");
}

SymbolId Problem::symbol_named(std::string_view name) const {
    return named(symbols, name, "symbol");
}

Configuration Problem::configuration_named(std::string_view state,
                                           const std::vector<std::string_view>& stack) const {
    Configuration found{state_named(state)};
    for (const std::string_view name : stack) found.stack.push_back(symbol_named(name));
    return found;
}

const ConfigSet& Problem::initial_set() const {
    if (!initial) throw Error{"the problem has no initial configurations (init)"};
    return *initial;
}

const ConfigSet& Problem::target_set() const {
    if (!target) throw Error{"the problem has no target configurations (target)"};
    return *target;
}

void Problem::validate() const {
    for (std::size_t position = 0; position < rule_count(); ++position) {
        const Rule written = rule(rule_at(position));
        require(states, written.from, "a rule", "state");
        require(states, written.to, "a rule", "state");
        for (const SymbolId symbol : written.left) require(symbols, symbol, "a rule", "symbol");
        for (const SymbolId symbol : written.right) require(symbols, symbol, "a rule", "symbol");
    }
    for (const Atom& atom : atoms) {
        require(symbols, atom.symbol, "an atom", "symbol");
        require(atom_names, atom.name, "an atom", "name");
    }
    if (initial) validate(*initial);
    if (target) validate(*target);
}

void Problem::validate(const ConfigSet& set) const {
    for (const ConfigSet::Start& start : set.starts())
        if (start.state) require(states, *start.state, "a set", "state");
    for (const ConfigSet::Edge& edge : set.edges())
        if (edge.symbols && !edge.symbols->listed().empty())  // the last is the greatest
            require(symbols, edge.symbols->listed().back(), "a set", "symbol");
}

}  // namespace pds
