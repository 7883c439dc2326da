// A number with its noun.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "pds/model/integer.hpp"

namespace pds::strings {

/// As in "1 key" and "2 keys". `plural` is for a noun that takes more than an s.
std::string counted(const Integer& count, std::string_view noun, std::string_view plural = {});
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

}  // namespace pds::strings
