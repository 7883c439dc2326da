// Writes `.pds`: the sets, the names that nothing else mentions, the atoms, then the rules.
#include <string>
#include <vector>

#include "native/rule_reader.hpp"
#include "native/set_writer.hpp"
#include "pds/rewrite.hpp"
#include "pds/write.hpp"
#include "readers.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"
#include "text/output.hpp"

namespace pds {
namespace {

void require_one_line(std::string_view name) {
    for (const char byte : name)
        if (byte == '\n' || byte == '\r' || byte == '\0')
            throw Error{".pds cannot hold the line break or zero byte in " + text::shown(name)};
}

template <typename Id>
void require_one_line(const Names<Id>& names) {
    for (std::size_t at = 0; at < names.size(); ++at) require_one_line(names[make_id<Id>(at)]);
}

/// Declares the names that are in no rule, since `.` and `*` range over them too, and since they
/// would look like typos. One that both sets show needs no declaration.
std::string declare_unused(const Problem& problem, const std::string& initial,
                           const std::string& target) {
    const auto names_in = [](const std::string& set) {
        return set.empty() ? Problem{} : native::read_pds(Source{"set", set});
    };
    const Problem first = names_in(initial);
    const Problem last = names_in(target);
    std::vector<bool> state_used(problem.states.size());
    std::vector<bool> symbol_used(problem.symbols.size());
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        const Rule rule = problem.rule(rule_at(position));
        state_used[index(rule.from)] = true;
        state_used[index(rule.to)] = true;
        for (const SymbolId symbol : rule.left) symbol_used[index(symbol)] = true;
        for (const SymbolId symbol : rule.right) symbol_used[index(symbol)] = true;
    }
    const auto declare = [&]<typename Id>(const char* keyword, Names<Id> Problem::* kind,
                                          const std::vector<bool>& used) {
        std::vector<Id> unused;
        for (std::size_t at = 0; at < used.size(); ++at) {
            const std::string_view name = (problem.*kind)[make_id<Id>(at)];
            if (!used[at] && !((first.*kind).find(name) && (last.*kind).find(name)))
                unused.push_back(make_id<Id>(at));
        }
        return unused.empty() ? std::string{}
                              : keyword + native::spell_list<Id>(problem.*kind, unused) + '\n';
    };
    return declare("states ", &Problem::states, state_used) +
           declare("symbols ", &Problem::symbols, symbol_used);
}

std::string spell_weight(const Weight& weight) {
    std::string spelled = weight.to_string();
    if (weight.size() > 1 && native::is_grouped_number(spelled))
        spelled.insert(spelled.find(',') + 1, " ");
    return " weight " + spelled;
}

void write_with_sets(const Problem& problem, const std::string& initial, const std::string& target,
                     const Sink& sink) {
    require_one_line(problem.states);
    require_one_line(problem.symbols);
    require_one_line(problem.atom_names);
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        require_one_line(problem.label(rule_at(position)));
        require_one_line(problem.location(rule_at(position)));
    }
    std::vector<std::string> weights;
    for (const Weight& weight : problem.weights())
        weights.push_back(weights.empty() ? "" : spell_weight(weight));

    text::Output out{sink};
    const std::string head = initial + target + declare_unused(problem, initial, target);
    out << head;
    for (const Atom& atom : problem.atoms)
        out << "atoms " << quote_name(problem.symbols[atom.symbol]) << ' '
            << quote_name(problem.atom_names[atom.name]) << '\n';
    if (!head.empty() && problem.rule_count() > 0) out << '\n';
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        const RuleId id = rule_at(position);
        out << spell_rule(problem, problem.rule(id), problem.is_two_way(id));
        if (const std::string label = problem.label(id); !label.empty())
            out << ' ' << quote_label(label);
        out << weights[index(problem.weight_id(id))];
        if (!problem.location(id).empty()) out << " at " << quote_label(problem.location(id));
        out << '\n';
    }
    out.flush();
}

std::optional<std::string> spell_if_any(const Problem& problem, const std::optional<ConfigSet>& set,
                                        std::string_view keyword) {
    return set ? native::spell_set(problem, *set, keyword) : std::string{};
}

}  // namespace

void write_pds(const Problem& problem, const Sink& sink) {
    if (problem.conventions.labels_are_strings) {
        write_pds(rewrite::split_labels(problem), sink);
        return;
    }
    const std::optional<std::string> initial = spell_if_any(problem, problem.initial, "init");
    const std::optional<std::string> target = spell_if_any(problem, problem.target, "target");
    if (initial && target) {
        write_with_sets(problem, *initial, *target, sink);
        return;
    }
    // A set with no short expression becomes rules.
    Problem absorbed = problem;
    if (initial)
        rewrite::absorb_target(absorbed);
    else
        rewrite::absorb_initial(absorbed);
    write_pds(absorbed, sink);
}

}  // namespace pds
