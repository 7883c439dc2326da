#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pds/problem.hpp"
#include "pds/write.hpp"

namespace pds::native {

/// `set` as lines `keyword STATES <REGEX>`. Gives none if they would be far larger than the
/// automaton, as they can be exponentially, or nested too deep to read.
std::optional<std::string> spell_set(const Problem& problem, const ConfigSet& set,
                                     std::string_view keyword);

/// The names of `ids`, with commas between them and a few to a line.
template <typename Id>
std::string spell_list(const Names<Id>& names, std::span<const Id> ids) {
    constexpr std::size_t width = 80;
    std::string list;
    std::size_t line_start = 0;
    for (const Id id : ids) {
        const bool full = list.size() - line_start > width;
        if (full) line_start = list.size();
        if (!list.empty()) list += full ? ",\n    " : ", ";
        list += quote_name(names[id]);
    }
    return list;
}

}  // namespace pds::native
