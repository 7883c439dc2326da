// The characters and words that the text formats share. Every pointer is into a Source, so the
// text is valid UTF-8 and a zero byte ends each scan.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include "text/utf8.hpp"

namespace pds::text {

/// The deepest nesting of brackets in any format.
inline constexpr std::size_t max_nesting = 1000;
inline constexpr std::string_view too_deep = "brackets are nested deeper than the limit of 1,000";

constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

constexpr bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

/// Whether a line's last byte is at `at`. A line ends in LF, CRLF or CR.
constexpr bool ends_line(const char* at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/// Where the line that holds `at` ends.
inline const char* line_end(const char* at) {
    return at + std::strcspn(at, "\r\n");
}

/// Calls `visit(std::string_view line, std::size_t number)` on each line, without its end.
template <typename Visit>
void for_each_line(std::string_view rest, Visit visit) {
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(line.size());
        if (!rest.empty()) rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
        visit(line, number);
    }
}

/// How many lines end in a part of a Source.
std::size_t count_lines(std::string_view part);

/// Whether `word` is `keyword`, which is in lower case, in any letter case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, {}, to_lower);
}

/// `text` without the spaces, tabs and line ends around it.
constexpr std::string_view trim(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || is_line_break(c); };
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return text;
}

/// Whether `typed` differs from `meant` in letter case alone or, if it is no short word or number,
/// by one wrong, missing, extra or swapped letter. Cheap enough to try on every name.
bool is_typo_of(std::string_view typed, std::string_view meant);

/// The extension of a file's name, in lower case and without its dot; empty if there is none.
std::string extension_of(std::string_view path);

}  // namespace pds::text
