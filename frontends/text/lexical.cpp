#include "text/lexical.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include <fmt/core.h>

namespace pds::text {
namespace {

struct Range {
    char32_t first;
    char32_t last;
};

/// Unicode's spaces and the format characters that people paste without seeing them.
constexpr std::array invisible = std::to_array<Range>({{0x80, 0xA0},
                                                       {0xAD, 0xAD},
                                                       {0x34F, 0x34F},
                                                       {0x61C, 0x61C},
                                                       {0x115F, 0x1160},
                                                       {0x1680, 0x1680},
                                                       {0x180E, 0x180E},
                                                       {0x2000, 0x200F},
                                                       {0x2028, 0x202F},
                                                       {0x205F, 0x206F},
                                                       {0x3000, 0x3000},
                                                       {0x3164, 0x3164},
                                                       {0xFE0E, 0xFE0F},
                                                       {0xFEFF, 0xFEFF},
                                                       {0xFFA0, 0xFFA0}});

/// Punctuation, arrows, operators and brackets. All other visible characters count as letters.
constexpr std::array punctuation = std::to_array<Range>({{0xA1, 0xA9},
                                                         {0xAB, 0xB1},
                                                         {0xB4, 0xB4},
                                                         {0xB6, 0xB8},
                                                         {0xBB, 0xBF},
                                                         {0xD7, 0xD7},
                                                         {0xF7, 0xF7},
                                                         {0x2010, 0x205E},
                                                         {0x2190, 0x2BFF},
                                                         {0x3001, 0x3004},
                                                         {0x3008, 0x3020},
                                                         {0xFF01, 0xFF0F},
                                                         {0xFF1A, 0xFF20}});

bool holds(std::span<const Range> ranges, char32_t code) {
    return std::ranges::any_of(ranges,
                               [code](Range r) { return r.first <= code && code <= r.last; });
}

struct Character {
    char32_t code;
    std::size_t size;
};

Character decode(const char* at) {
    const auto lead = static_cast<unsigned char>(*at);
    if (is_ascii(*at)) return {lead, 1};
    const std::size_t size = std::countl_one(lead);
    char32_t code = lead & (0x7FU >> size);
    for (std::size_t next = 1; next < size; ++next)
        code = code << 6U | (static_cast<unsigned char>(at[next]) & 0x3FU);
    return {code, size};
}

bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

std::string describe(const Source& source, const char* where) {
    if (where == source.end()) return "the end of the input";
    if (is_line_break(*where)) return "the end of the line";
    if (*where == '\0') return "a zero byte, as in UTF-16; the text must be UTF-8";
    const auto [code, size] = decode(where);
    const auto number = static_cast<std::uint32_t>(code);
    if (code == 0xA0 || code == 0x202F)
        return fmt::format("an invisible no-break space (U+{:04X}); retype it", number);
    if (is_control(code)) return fmt::format("a control character (U+{:04X})", number);
    if (holds(invisible, code))
        return fmt::format("an invisible space (U+{:04X}); retype it", number);
    if (const char* end = name_end(where); end != where) return shown({where, end});
    return size == 1 ? shown({where, 1})
                     : fmt::format("{} (U+{:04X})", shown({where, size}), number);
}

}  // namespace

std::size_t letter_size(const char* at) {
    const auto [code, size] = decode(at);
    return holds(invisible, code) || holds(punctuation, code) ? 0 : size;
}

std::size_t count_lines(std::string_view part) {
    return std::ranges::count_if(part, [](const char& byte) { return ends_line(&byte); });
}

std::string_view first_character(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && is_continuation(text[size])) ++size;
    return text.substr(0, size);
}

std::size_t count_characters(std::string_view text) {
    return text.size() - std::ranges::count_if(text, is_continuation);
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view character = first_character(text);
        const bool whole =
            std::countl_one(static_cast<unsigned char>(text[0])) <= std::ssize(character);
        result += !whole || is_control(decode(text.data()).code) ? " " : character;
        text.remove_prefix(character.size());
    }
    return result;
}

std::string shown(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 100);
    while (size > 0 && size < text.size() && is_continuation(text[size])) --size;
    return fmt::format("'{}{}'", printable(text.substr(0, size)), size < text.size() ? "..." : "");
}

void fail_expected(const Source& source, const char* where, std::string_view wanted) {
    source.fail(where, fmt::format("expected {}, found {}", wanted, describe(source, where)));
}

}  // namespace pds::text
