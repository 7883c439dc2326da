#include "text/utf8.hpp"

#include <algorithm>

#include <simdjson.h>
#include <boost/nowide/utf/convert.hpp>

namespace pds::text {

namespace utf = boost::nowide::utf;

bool is_utf8(std::string_view text) {
    return simdjson::validate_utf8(text);
}

std::u32string decode(std::string_view text) {
    return utf::convert_string<char32_t>(text.data(), text.data() + text.size());
}

std::string encode(std::u32string_view codes) {
    return utf::convert_string<char>(codes.data(), codes.data() + codes.size());
}

std::string visible(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return std::string{text};
    std::u32string codes = decode(text);
    for (char32_t& code : codes) {
        if (code < U' ') code += U'␀';
        if (code == 0x7F) code = U'␡';
        if ((code >= 0x80 && code <= 0x9F) || code == 0xFFFE || code == 0xFFFF) code = U'\uFFFD';
    }
    return encode(codes);
}

}  // namespace pds::text
