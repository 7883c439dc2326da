#include "text/characters.hpp"

#include <span>

#include <boost/nowide/utf/utf.hpp>

namespace pds::text {
namespace {

struct Range {
    char32_t first;
    char32_t last;
};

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

}  // namespace

bool is_invisible(char32_t code) {
    return holds(invisible, code);
}

std::size_t letter_size(const char* at) {
    using Utf8 = boost::nowide::utf::utf_traits<char>;
    const char* end = at;
    const char32_t code = Utf8::decode(end, at + Utf8::max_width);
    const bool is_letter = boost::nowide::utf::is_valid_codepoint(code) && !is_invisible(code) &&
                           !holds(punctuation, code);
    return is_letter ? end - at : 0;
}

}  // namespace pds::text
