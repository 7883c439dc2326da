#include "text/input.hpp"

#include "text/keys.hpp"
#include "text/lexical.hpp"

namespace pds::text {

static_assert(Source::padding >= TextKey::padding);

Word Input::unquote(const char*& open, Quoting quoting) {
    const char* start = open;
    const bool one_line = quoting != Quoting::any_lines;
    const auto is_escape = [&](const char* byte) {
        return *byte == '\\' && quoting != Quoting::verbatim &&
               (!one_line || byte[1] == *start || byte[1] == '\\');
    };
    bool has_escape = false;
    const char* close = start + 1;
    for (; *close != *start; ++close) {
        if (one_line && (is_line_break(*close) || *close == '\0'))
            source_->fail(start, "this quote is not closed on its line");
        if (close >= source_->end()) source_->fail(start, "this quote is not closed");
        if (!is_escape(close)) continue;
        has_escape = true;
        ++close;
    }
    open = close + 1;
    if (!has_escape) return {{start + 1, close}, start};
    std::string& plain = unescaped_.emplace_front();
    for (const char* byte = start + 1; byte != close; ++byte)
        plain += is_escape(byte) ? *++byte : *byte;
    plain.append(TextKey::padding, '\0');
    return {{plain.data(), plain.size() - TextKey::padding}, start};
}

}  // namespace pds::text
