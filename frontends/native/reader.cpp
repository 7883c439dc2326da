// Reads `.pds`, straight into the Problem: the rules by a loop, and all else by a grammar.
#include <algorithm>

#include "native/grammar.hpp"
#include "native/rule_reader.hpp"
#include "readers.hpp"

namespace pds {
namespace {

using native::Lexer;
using native::SetNames;

void reserve(Problem& problem, std::size_t bytes) {
    constexpr std::size_t short_rule = 20;  // bytes; pages that stay untouched cost nothing
    problem.reserve_rules(bytes / short_rule);
    // Growing a small table again and again costs more than clearing one that is too large.
    problem.states.reserve(std::min<std::size_t>(bytes / short_rule / 2, 1U << 15U), bytes / 2);
}

/// Whether the bracket at `in.at` is a rule's guard, and not a start such as `(p <a>)`.
bool is_guard(Lexer& in) {
    const char* at = in.skip(in.at + 1);
    text::Word state;
    return !in.read_name(at, state, true) || *in.skip(at) != '<';
}

Problem read(Lexer& in, text::Quoting moped_labels, const WarningHandler& on_warning) {
    const Source& source = in.source();
    Problem problem;
    reserve(problem, source.text().size());
    text::Warnings warnings{source, on_warning};
    SetNames names{problem, warnings.wanted()};
    native::Declarations declarations{in, problem, names, warnings};
    native::RuleReader rules{in, problem, names, moped_labels};

    in.at = in.skip(in.at);
    if (in.at == source.end())
        source.fail(in.at, "the input is empty: it has no rules and no sets");
    const char* brace = nullptr;  // the first line that is a comment only if a Moped start follows
    for (rules.read(); in.at != source.end(); rules.read()) {
        if (*in.at == '{' || *in.at == '}') {
            if (!brace) brace = in.at;
            in.at = in.skip(text::line_end(in.at));
        } else if (*in.at == '(' && problem.rule_count() > 0 && is_guard(in)) {
            source.fail(in.at, native::undeclared_variables);
        } else {
            native::parse_declaration(in, declarations);
            names.take_new_names().declare_in(problem);
        }
    }
    if (brace && !in.is_moped) text::fail_expected(source, brace, "a rule, 'init' or 'target'");
    declarations.finish();
    names.warn_of_typos();
    rules.warn_of_weights(warnings);
    warnings.report();
    return problem;
}

}  // namespace

// Moped's labels have no escapes, so `"C:\"` is whole. But `\"` is an escape in every file that can
// be read that way, whatever its start.
Problem native::read_pds(const Source& source, const WarningHandler& on_warning) {
    Lexer in{source};
    try {
        return read(in, text::Quoting::one_line, on_warning);
    } catch (const InputError& first) {
        if (!in.is_moped || source.text().find("\\\"") == std::string_view::npos) throw;
        try {
            Lexer again{source};
            return read(again, text::Quoting::verbatim, on_warning);
        } catch (const InputError& second) {
            throw InputError{second.diagnostic().line > first.diagnostic().line ? second : first};
        }
    }
}

bool declares_variables(const Source& source) {
    Lexer in{source};
    in.is_moped = true;
    const char* at = in.skip(source.begin());
    const std::string_view first{at, text::name_end(at)};
    return (first == "define" || first == "global" || first == "local") &&
           *in.skip(at + first.size()) != '<' && at[first.size()] != '.';
}

}  // namespace pds
