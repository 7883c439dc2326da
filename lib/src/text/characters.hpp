// Characters in UTF-8, and which of them make a name. A zero byte must end each scan.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace pds::text {

constexpr bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

inline std::size_t count_characters(std::string_view text) {
    return text.size() - std::ranges::count_if(text, is_continuation);
}

/// Empty if the text is.
inline std::string_view first_character(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && is_continuation(text[size])) ++size;
    return text.substr(0, size);
}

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

/// Whether `code` is a space or a format character that people paste without seeing it.
bool is_invisible(char32_t code);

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

constexpr char to_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

}  // namespace pds::text
