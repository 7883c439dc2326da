#include "set_reader.hpp"

#include <string>
#include <utility>

#include <fmt/core.h>

#include "regex_builder.hpp"

namespace pds {

template <typename Id>
Id SetReader::resolve(Names<Id>& names, Word word, std::string_view kind) const {
    if (new_names_ == NewNames::declare) return names.intern(word.text);
    if (const std::optional<Id> id = names.find(word.text)) return *id;
    std::string what = fmt::format("the system has no {} {}", kind, text::shown(word.text));
    if (const auto nearest = nearest_name(word.text, {&names.table()}))
        what += fmt::format("; did you mean {}?", text::shown(*nearest));
    lexer_->source().fail(word.where, what);
}

SetReader::States SetReader::read_states(const char*& at) {
    Lexer& in = *lexer_;
    States states;
    const auto add = [&](Word word) {
        states.emplace_back(resolve(problem_->states, word, "state"));
    };
    const auto state = in.name(add) | in.label(add);
    const auto list = in.mark<'['>() >>
                      -(state >> *(in.mark<','>() >> in.expect(state, "a state"))) >>
                      in.expect(in.mark<']'>(), "',' or ']'");
    const auto every = in.mark<'.'>([&] { states.emplace_back(); });
    in.run(at, in.expect(state | list | every, "a state, a list of them in '[ ]', or '.'"));
    return states;
}

SetNode SetReader::read_regex(const char*& at, ConfigSet& set) {
    Lexer& in = *lexer_;
    RegexBuilder regex{set};
    std::vector<SymbolId> listed;
    bool complement = false;
    Postfix postfix;

    const auto list = [&](Word word) {
        listed.push_back(resolve(problem_->symbols, word, "symbol"));
    };
    const auto negate = [&] { complement = true; };
    const auto add_symbols = [&] {
        const auto make = std::exchange(complement, false) ? SymbolSet::all_but : SymbolSet::of;
        regex.symbols(make(std::exchange(listed, {})), std::exchange(postfix, {}));
    };
    const auto open = Scan{[&](const char*& here) {
                          if (*here == '(' && regex.depth() == text::max_nesting)
                              in.source().fail(here, text::too_deep);
                          return true;
                      }} >>
                      in.mark<'('>([&] { regex.open(); });
    const auto inside_group = Scan{[&](const char*&) { return regex.depth() > 0; }};

    const auto symbol = in.name(list);
    const auto symbol_class = in.mark<'['>() >> -in.mark<'^'>(negate) >>
                              -(symbol >> *(in.mark<','>() >> in.expect(symbol, "a symbol"))) >>
                              in.expect(in.mark<']'>(), "',' or ']'");
    const auto operators = *(in.mark<'*'>([&] { postfix = {true, true}; }) | in.mark<'+'>([&] {
        postfix.repeated = true;
    }) | in.mark<'?'>([&] { postfix.optional = true; }));
    const auto operand =
        (symbol | in.mark<'.'>(negate) | symbol_class) >> operators >> then(add_symbols);
    const auto close = inside_group >> in.mark<')'>() >> operators >>
                       then([&] { regex.close(std::exchange(postfix, {})); });
    in.run(at, *(operand | open | close | in.mark<'|'>([&] { regex.alternative(); })));

    if (*at == '*')
        in.source().fail(
            at, "'*' has nothing to repeat; in a set, any symbol is '.' and any stack is '.*'");
    if (regex.depth() > 0) text::fail_expected(in.source(), at, "a symbol or ')'");
    in.run(at, in.expect(in.mark<'>'>(), "a symbol or '>'"));
    regex.finish();
    return regex.entry();
}

void SetReader::read(const char*& at, ConfigSet& set) {
    Lexer& in = *lexer_;
    const bool had_stray_dots = in.allow_stray_dots(true);  // a dot is an operator only in '< >'
    const States states = read_states(at);
    SetNode entry{};
    const auto on_top = [&](Word word) {
        RegexBuilder regex{set};
        regex.symbols(SymbolSet::of({resolve(problem_->symbols, word, "symbol")}), {});
        regex.symbols(SymbolSet::all(), {.optional = true, .repeated = true});
        regex.finish();
        entry = regex.entry();
    };
    if (!in.run(at, in.mark<':'>() >> in.expect(in.name(on_top), "a symbol"))) {
        in.run(at, in.expect(in.mark<'<'>(), "a stack, as in 'p <a .*>'"));
        in.allow_stray_dots(false);
        entry = read_regex(at, set);
    }
    in.allow_stray_dots(had_stray_dots);
    for (const std::optional<StateId> state : states) set.add_start(state, entry);
}

void SetReader::read_pdaaal(const char*& at, ConfigSet& set) {
    Lexer& in = *lexer_;
    do {
        in.run(at, in.expect(in.mark<'<'>(), "a P-automaton: JSON, or '< STATES, REGEX >'"));
        const States states = read_states(at);
        in.run(at, in.expect(in.mark<','>(), "','"));
        const SetNode entry = read_regex(at, set);
        for (const std::optional<StateId> state : states) set.add_start(state, entry);
    } while (in.run(at, in.mark<'|'>()));
}

}  // namespace pds
