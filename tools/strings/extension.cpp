#include "strings/extension.hpp"

#include <cctype>

namespace pds::strings {

std::string extension_of(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    if (dot == std::string_view::npos || path[dot] == '/') return {};
    std::string extension{path.substr(dot + 1)};
    for (char& byte : extension)
        byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    return extension;
}

}  // namespace pds::strings
