// Checking, decoding and showing UTF-8.
#pragma once

#include <string>
#include <string_view>
#include "text/characters.hpp"

namespace pds::text {

bool is_utf8(std::string_view text);

/// In both, what is not a character becomes U+FFFD.
std::u32string decode(std::string_view text);
std::string encode(std::u32string_view codes);

/// `text` made safe for a terminal and for XML. A control character becomes its picture, such as ␛.
/// One that has none becomes U+FFFD, as do U+FFFE, U+FFFF and bytes that are not UTF-8.
std::string visible(std::string_view text);

}  // namespace pds::text
