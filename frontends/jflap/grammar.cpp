// A context-free grammar as its top-down automaton, whose runs are the leftmost derivations. It has
// one state, replaces a variable on top by a right side, and pops a terminal as it reads it.

#include <fmt/format.h>

#include "jflap/document.hpp"
#include "text/lexical.hpp"

namespace pds::jflap {
namespace {

bool is_capital(std::string_view character) {
    return character[0] >= 'A' && character[0] <= 'Z';
}

}  // namespace

Problem read_grammar(Document& document) {
    Problem problem;
    const StateId state = problem.states.intern("q");
    std::vector<pugi::xml_node> first_use;  // by SymbolId
    for (const pugi::xml_node production : document.body().children("production")) {
        const std::string_view variable = text::trim(document.characters(production, "left"));
        if (text::count_characters(variable) != 1 ||
            (text::is_ascii(variable[0]) && !is_capital(variable)))
            document.fail(
                production,
                fmt::format(
                    "the grammar is not context-free: the left side {} is not one capital letter",
                    text::shown(variable)));
        const std::vector<SymbolId> left = symbols_of(variable, problem);
        const std::string_view right = document.characters(production, "right");
        if (right.size() > 1 && right.find('|') != std::string_view::npos) {
            document.warnings.add("bar", document.place(production.child("right")), [] {
                return "'|' is a terminal here, in JFLAP too; for a choice, give each side a "
                       "production";
            });
        }
        problem.add_rule({state, left, state, symbols_of(right, problem)},
                         {.line = document.line_of(production)});
        first_use.resize(problem.symbols.size(), production);
    }
    if (problem.rule_count() == 0) document.fail(document.body(), "the grammar has no productions");

    std::vector<bool> is_variable(problem.symbols.size());
    problem.for_each_rule([&](RuleId id) { is_variable[index(problem.rule(id).left[0])] = true; });
    for (std::size_t at = 0; at < is_variable.size(); ++at) {
        const auto symbol = make_id<SymbolId>(at);
        const std::string_view name = problem.symbols[symbol];
        if (is_variable[at]) continue;
        if (is_capital(name)) {
            document.warnings.add("no production", document.place(first_use[at]), [name] {
                return fmt::format("{} is a variable, as every capital is, and has no production",
                                   text::shown(name));
            });
        } else {
            problem.add_rule({state, {&symbol, 1}, state, {}}, {.label = name});
        }
    }
    problem.initial = ConfigSet::of({state, {problem.rule(rule_at(0)).left[0]}});
    problem.target = ConfigSet::of({state, {}});
    return problem;
}

}  // namespace pds::jflap
