#include "pds/propositions.hpp"

#include <algorithm>

namespace pds {

Names<> labels_of(const Problem& problem) {
    Names<> labels;
    problem.for_each_rule([&](RuleId rule) {
        if (const std::string label = problem.label(rule); !label.empty()) labels.intern(label);
    });
    return labels;
}

const Names<>& Propositions::labels() const {
    if (kinds_ == Labels::are_propositions)
        std::call_once(labels_listed_, [this] { labels_ = labels_of(*problem_); });
    return labels_;
}

std::optional<Proposition> Propositions::find(std::string_view name) const {
    const Proposition found{problem_->states.find(name), problem_->symbols.find(name),
                            problem_->atom_names.find(name)};
    if (found.state || found.symbol || found.atom) return found;
    if (labels().find(name)) return Proposition{.is_label = true};
    return std::nullopt;
}

Proposition Propositions::at(std::string_view name) const {
    if (const std::optional<Proposition> found = find(name)) return *found;
    throw Error{complaint(name)};
}

std::string Propositions::complaint(std::string_view name) const {
    const std::string kinds = labels().size() > 0 ? "no state, symbol, atom or label is called '"
                                                  : "no state, symbol or atom is called '";
    return kinds + std::string{name} + "'" +
           did_you_mean(name,
                        {problem_->atom_names, problem_->symbols, problem_->states, labels()});
}

std::vector<SymbolId> Propositions::tops(const Proposition& proposition) const {
    std::vector<SymbolId> tops;
    if (proposition.atom) {
        std::call_once(atoms_listed_, [this] {
            atom_symbols_.resize(problem_->atom_names.size());
            for (const Atom& atom : problem_->atoms)
                atom_symbols_.at(index(atom.name)).push_back(atom.symbol);
        });
        tops = atom_symbols_.at(index(*proposition.atom));
    }
    if (proposition.symbol) tops.push_back(*proposition.symbol);
    std::ranges::sort(tops);
    tops.erase(std::ranges::unique(tops).begin(), tops.end());
    return tops;
}

}  // namespace pds
