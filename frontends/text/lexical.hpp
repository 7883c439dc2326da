// The characters and words that the text formats share. Every pointer is into a Source, so the
// text is valid UTF-8 and a zero byte ends each scan.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "pds/source.hpp"

namespace pds::text {

/// The deepest nesting of brackets in any format.
inline constexpr std::size_t max_nesting = 1000;
inline constexpr std::string_view too_deep = "brackets are nested deeper than the limit of 1,000";

constexpr bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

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

/// How many lines end in a part of a Source.
std::size_t count_lines(std::string_view part);

/// An ASCII letter, a digit or `_`.
inline bool is_ascii_word(char byte) {
    static constexpr std::array<bool, 256> table = [] {
        std::array<bool, 256> word{};
        for (char c = 'a'; c <= 'z'; ++c) word[c] = word[c - 'a' + 'A'] = true;
        for (char c = '0'; c <= '9'; ++c) word[c] = true;
        word['_'] = true;
        return word;
    }();
    return table[static_cast<unsigned char>(byte)];
}

/// The size in bytes of the non-ASCII character at `at` if it can be part of a word, or else 0.
std::size_t letter_size(const char* at);

/// Where the word at `at` ends, which is `at` if none begins there. A word is letters of any
/// script, digits and `_`.
inline const char* word_end(const char* at) {
    for (;;) {
        while (is_ascii_word(*at)) ++at;
        const std::size_t size = is_ascii(*at) ? 0 : letter_size(at);
        if (size == 0) return at;
        at += size;
    }
}

/// The same for a name: words joined by single dots.
inline const char* name_end(const char* at) {
    const char* end = word_end(at);
    if (end == at) return at;
    while (*end == '.') {
        const char* next = word_end(end + 1);
        if (next == end + 1) break;
        end = next;
    }
    return end;
}

/// Whether `word` is `keyword`, which is in lower case, in any letter case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
    if (word.size() != keyword.size()) return false;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const bool upper = word[at] >= 'A' && word[at] <= 'Z';
        if ((upper ? word[at] - 'A' + 'a' : word[at]) != keyword[at]) return false;
    }
    return true;
}

/// `text` without the spaces, tabs and line ends around it.
constexpr std::string_view trim(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || is_line_break(c); };
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return text;
}

bool is_utf8(std::string_view text);
/// The first character of `text`, which is not empty.
std::string_view first_character(std::string_view text);
std::size_t count_characters(std::string_view text);

/// `text` with a space for each control character, so that it is safe to show on a terminal.
std::string printable(std::string_view text);
/// `text` for a message: printable, in single quotes, and clipped if it is long.
std::string shown(std::string_view text);

/// Throws "expected `wanted`, found …", which names what is at `where`: a word, a character, the
/// end of the line or input, or an invisible character such as a no-break space.
[[noreturn]] void fail_expected(const Source& source, const char* where, std::string_view wanted);

}  // namespace pds::text
