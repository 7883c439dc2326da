#include "strings/visible.hpp"

#include <algorithm>

#include <boost/nowide/utf/convert.hpp>

namespace pds::strings {

std::string visible(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return std::string{text};
    using boost::nowide::utf::convert_string;
    std::u32string codes = convert_string<char32_t>(text.data(), text.data() + text.size());
    for (char32_t& code : codes) {
        if (code < U' ') code += U'␀';
        if (code == U'\x7F') code = U'␡';
        if (code >= U'\x80' && code <= U'\x9F') code = U'\uFFFD';
    }
    return convert_string<char>(codes.data(), codes.data() + codes.size());
}

}  // namespace pds::strings
