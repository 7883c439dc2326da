// Users' text, made safe for a terminal.
#pragma once

#include <string>
#include <string_view>

namespace pds::strings {

/// `text` with its picture, such as ␛, for each control character. A C1 control has none, and
/// becomes U+FFFD.
std::string visible(std::string_view text);

}  // namespace pds::strings
