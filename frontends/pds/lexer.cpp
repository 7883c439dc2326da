#include "lexer.hpp"

#include <cstring>

#include "pds/model/names.hpp"

namespace pds {

static_assert(Source::padding >= TextKey::padding);

const char* Lexer::line_end(const char* at) {
    return at + std::strcspn(at, "\r\n");
}

const char* Lexer::unquote(Word& word) {
    const char quote = *word.where;
    const auto is_escape = [quote](const char* at) {
        return *at == '\\' && (at[1] == quote || at[1] == '\\');
    };
    const char* end = word.where + 1;
    bool escaped = false;
    for (; *end != quote; ++end) {
        if (*end == '\n' || *end == '\r' || *end == '\0')
            source_->fail(word.where, "this quote is not closed on its line");
        if (is_escape(end)) {
            escaped = true;
            ++end;
        }
    }
    word.text = {word.where + 1, end};
    if (escaped) {
        std::string& plain = unescaped_.emplace_front();
        for (const char* at = word.text.data(); at != end; ++at)
            plain += is_escape(at) ? *++at : *at;
        plain.append(TextKey::padding, '\0');
        word.text = {plain.data(), plain.size() - TextKey::padding};
    }
    return end + 1;
}

const char* Lexer::take_dots(Word& word) {
    const char* end = word.where + word.text.size();
    while (*end == '.' && end[1] != '*') end = text::word_end(end + 1);
    word.text = {word.where, end};
    return end;
}

}  // namespace pds
