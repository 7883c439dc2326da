#include "lexer.hpp"

#include <algorithm>
#include <cstring>

#include "pds/model/names.hpp"

namespace pds {
namespace {

static_assert(Source::padding >= TextKey::padding);

/// Any other backslash stands for itself.
bool is_escape(const char* at, char quote) {
    return *at == '\\' && (at[1] == quote || at[1] == '\\');
}

}  // namespace

const char* Lexer::line_end(const char* at) {
    return at + std::strcspn(at, "\r\n");
}

const char* Lexer::quote_end(const char* open) const {
    const char* at = open + 1;
    for (; *at != *open; ++at) {
        if (text::is_line_break(*at) || *at == '\0')
            source_->fail(open, "this quote is not closed on its line");
        if (is_escape(at, *open)) ++at;
    }
    return at + 1;
}

std::string_view Lexer::unquote(const char* open, const char* end) {
    const std::string_view inside{open + 1, end - 1};
    if (std::ranges::find(inside, '\\') == inside.end()) return inside;
    std::string& plain = unescaped_.emplace_front();
    for (const char* at = open + 1; at != end - 1; ++at)
        plain += is_escape(at, *open) ? *++at : *at;
    plain.append(TextKey::padding, '\0');
    return {plain.data(), plain.size() - TextKey::padding};
}

const char* Lexer::past_dots(const char* end) {
    while (*end == '.') end = text::word_end(end + 1);
    return end;
}

}  // namespace pds
