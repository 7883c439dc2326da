// The extension of a file's name.
#pragma once

#include <string>
#include <string_view>

namespace pds::strings {

/// In lower case and without its dot; empty if there is none.
std::string extension_of(std::string_view path);

}  // namespace pds::strings
