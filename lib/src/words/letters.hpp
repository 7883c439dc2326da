#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "text/characters.hpp"

namespace pds::detail {

/// The letters that a rule with this label reads.
inline std::vector<std::string_view> letters_in(std::string_view label, bool is_string) {
    std::vector<std::string_view> letters;
    for (; !label.empty(); label.remove_prefix(letters.back().size()))
        letters.push_back(is_string ? text::first_character(label) : label);
    return letters;
}

}  // namespace pds::detail
