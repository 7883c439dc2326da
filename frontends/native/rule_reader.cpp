#include "native/rule_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace pds::native {

bool is_grouped_number(std::string_view weight) {
    if (weight.size() % 4 == 0 || weight.front() == '0') return false;
    for (std::size_t at = 0; at < weight.size(); ++at)
        if ((weight.size() - at) % 4 == 0 ? weight[at] != ',' : !text::is_digit(weight[at]))
            return false;
    return true;
}

/// A place in the text, and its line. Each `take` moves past its token and the space after it, if
/// the token is there.
struct RuleReader::Cursor {
    void move_past(const char* end) { at = lexer->skip(end, line); }

    bool take(std::string_view mark) {
        if (std::string_view{at, mark.size()} != mark) return false;
        move_past(at + mark.size());
        return true;
    }
    bool take_name(Word& name) {
        const char* end = at;
        if (!lexer->read_name(end, name, lexer->is_moped)) return false;
        move_past(end);
        return true;
    }
    /// A word that `<` follows is a state, and no keyword.
    bool take_keyword(std::string_view keyword) {
        if (text::to_lower(*at) != keyword[0]) return false;
        const char* end = at + keyword.size();
        if (std::string_view{at, end} != keyword && !text::is_keyword({at, end}, keyword))
            return false;
        Cursor after = *this;
        after.move_past(end);
        if (text::word_end(end) != end || *end == '.' || *after.at == '<') return false;
        *this = after;
        return true;
    }
    /// Takes a whole word, so that `1.5` is refused as such.
    std::string_view take_integer() {
        const std::string_view digits{at, text::name_end(*at == '-' || *at == '+' ? at + 1 : at)};
        expect(!digits.empty(), "an integer");
        move_past(at + digits.size());
        return digits;
    }
    Word take_quoted(text::Quoting quoting) {
        const char* end = at;
        const Word quoted = lexer->unquote(end, quoting);
        move_past(end);
        return quoted;
    }
    void expect(bool found, std::string_view wanted) const {
        if (!found) text::fail_expected(lexer->source(), at, wanted);
    }

    Lexer* lexer;
    const char* at;
    std::uint32_t line;
};

[[gnu::flatten]] void RuleReader::read() {
    line_ += static_cast<std::uint32_t>(text::count_lines({counted_, in_->at}));
    std::size_t count = 0;
    for (Cursor in{in_, in_->at, line_}; read_rule(in, batch_[count]);) {
        in_->at = in.at;
        line_ = in.line;
        if (++count == batch_.size()) add_batch(std::exchange(count, 0));
    }
    counted_ = in_->at;
    add_batch(count);
}

bool RuleReader::read_rule(Cursor& in, ScannedRule& rule) {
    rule.traits = {.line = in.line};
    Word state;
    if (!in.take_name(state) || !in.take("<")) return false;
    text::prefetch(problem_->states, rule.from = text::TextKey::padded(state.text));
    const char* left_star = read_side(in);
    rule.left_end = symbols_.size();

    rule.traits.two_way = !in.take("-->");
    if (rule.traits.two_way) in.expect(in.take("<-->"), "'-->' or '<-->'");

    in.expect(in.take_name(state), "a state");
    text::prefetch(problem_->states, rule.to = text::TextKey::padded(state.text));
    in.expect(in.take("<"), "'<'");
    const char* right_star = read_side(in);
    rule.right_end = symbols_.size();
    rule.wildcard = wildcard_of(rule.traits.two_way, left_star, right_star);

    if (*in.at == '"')
        rule.traits.label =
            in.take_quoted(in_->is_moped ? moped_labels_ : text::Quoting::one_line).text;
    const bool has_location = read_location(in, rule.traits);
    if (!in.take_keyword("weight")) return true;
    rule.traits.weight = read_weight(in);
    if (!has_location) read_location(in, rule.traits);
    return true;
}

bool RuleReader::read_location(Cursor& in, RuleTraits& traits) {
    if (!in.take_keyword("at")) return false;
    in.expect(*in.at == '"', R"(a location in double quotes, as in at "main.c:12")");
    traits.location = in.take_quoted(text::Quoting::one_line).text;
    return true;
}

const char* RuleReader::read_side(Cursor& in) {
    for (Word symbol; *in.at != '>' && in.take_name(symbol);)
        text::prefetch(problem_->symbols,
                       symbols_.emplace_back() = text::TextKey::padded(symbol.text));
    const char* star = in.at;
    if (in.take(">")) return nullptr;
    in.expect(in.take("*"), "a symbol, '*' or '>'");
    in.expect(in.take(">"), "'>', since '*' comes last on a side");
    return star;
}

Wildcard RuleReader::wildcard_of(bool two_way, const char* left_star,
                                 const char* right_star) const {
    if (!left_star && !right_star) return Wildcard::none;
    const Source& source = in_->source();
    if (two_way && !(left_star && right_star))
        source.fail(left_star ? left_star : right_star,
                    "a two-way rule needs '*' on both sides or neither, or it has no mirror");
    if (!left_star) source.fail(right_star, "'*' may be on the right only if it is on the left");
    return right_star ? Wildcard::keep : Wildcard::drop;
}

WeightId RuleReader::read_weight(Cursor& in) {
    const std::string_view first = in.take_integer();
    if (*in.at != ',') return weights_(first);
    std::string_view last;
    weight_ = first;
    while (in.take(",")) (weight_ += ',') += last = in.take_integer();
    if (!has_vectors_)
        has_vectors_ = !is_grouped_number(grouped_numbers_.emplace_back(first.begin(), last.end()));
    return weights_(text::TextKey{weight_}, first.data());
}

template <typename Id>
Id RuleReader::intern(Names<Id>& names, const text::TextKey& name) {
    const Id id = text::intern(names, name);
    names_->note_in_rule(id);
    return id;
}

[[gnu::flatten]] void RuleReader::add_batch(std::size_t count) {
    symbol_ids_.resize(symbols_.size());
    std::ranges::transform(symbols_, symbol_ids_.begin(), [this](const text::TextKey& name) {
        return intern(problem_->symbols, name);
    });
    const SymbolId* symbols = symbol_ids_.data();
    std::size_t start = 0;
    for (const ScannedRule& rule : std::span{batch_}.first(count)) {
        problem_->add_rule({intern(problem_->states, rule.from),
                            {symbols + start, symbols + rule.left_end},
                            intern(problem_->states, rule.to),
                            {symbols + rule.left_end, symbols + rule.right_end},
                            rule.wildcard},
                           rule.traits);
        start = rule.right_end;
    }
    symbols_.clear();
}

void RuleReader::warn_of_weights(text::Warnings& warnings) const {
    if (has_vectors_) return;
    for (const std::string_view weight : grouped_numbers_) {
        warnings.add("thousands", weight.data(), [weight] {
            std::string digits{weight};
            std::erase(digits, ',');
            return fmt::format(
                "{} is a vector, which is compared by its first number; write {} for "
                "one number, or put a space after the comma",
                text::shown(weight), digits);
        });
    }
}

}  // namespace pds::native
