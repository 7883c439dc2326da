#include "pds/spell.hpp"

#include "text/characters.hpp"

namespace pds {
namespace {

std::string in_quotes(std::string_view text, char quote) {
    std::string quoted{quote};
    for (const char byte : text) {
        if (byte == quote || byte == '\\') quoted += '\\';
        quoted += byte;
    }
    return quoted + quote;
}

void append_name(std::string& text, std::string_view name) {
    const std::size_t start = text.size();
    text += name;  // name_end() needs the zero byte after it
    if (name.empty() || text::name_end(&text[start]) != text.c_str() + text.size())
        text.replace(start, name.size(), in_quotes(name, '\''));
}

void append_stack(std::string& text, const Problem& problem, std::span<const SymbolId> stack) {
    for (std::size_t at = 0; at < stack.size(); ++at) {
        if (at > 0) text += ' ';
        append_name(text, problem.symbols[stack[at]]);
    }
}

void append_side(std::string& text, const Problem& problem, StateId state,
                 std::span<const SymbolId> word, bool has_wildcard) {
    append_name(text, problem.states[state]);
    append_stack(text += " <", problem, word);
    if (has_wildcard) text += word.empty() ? "*" : " *";
    text += '>';
}

}  // namespace

std::string quote_name(std::string_view name) {
    std::string spelled;
    append_name(spelled, name);
    return spelled;
}

std::string quote_label(std::string_view label) {
    return in_quotes(label, '"');
}

std::string spell_stack(const Problem& problem, std::span<const SymbolId> stack) {
    std::string spelled;
    append_stack(spelled, problem, stack);
    return spelled;
}

std::string spell_configuration(const Problem& problem, const Configuration& configuration) {
    std::string spelled;
    append_side(spelled, problem, configuration.state, configuration.stack, false);
    return spelled;
}

std::string spell_rule(const Problem& problem, const Rule& rule, bool two_way) {
    constexpr std::size_t usual_size = 100;
    std::string spelled;
    spelled.reserve(usual_size);
    append_side(spelled, problem, rule.from, rule.left, rule.wildcard != Wildcard::none);
    spelled += two_way ? " <--> " : " --> ";
    append_side(spelled, problem, rule.to, rule.right, rule.wildcard == Wildcard::keep);
    return spelled;
}

std::string Problem::describe(RuleId id) const {
    return spell_rule(*this, rule(id));
}

}  // namespace pds
