// The fields of an edge list, and of a list of names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pds/model/names.hpp"
#include "pds/source.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::cfl {

/// Whether a bare name ends here, whatever the format: at a space, a control character or a
/// no-break space, which a message then names.
inline bool ends_name(const char* at) {
    return static_cast<unsigned char>(*at) <= ' ' || (at[0] == '\xC2' && at[1] == '\xA0');
}

inline const char* skip_separators(const char* at) {
    while (*at == ' ' || *at == '\t' || *at == ',') ++at;
    return at;
}

/// Reads a bare field, or one in a spreadsheet's double quotes, and the separators after it. It is
/// empty if there is none.
inline std::string_view read_field(const Source& source, const char*& at) {
    const char* const start = at;
    if (*start != '"') {
        while (!ends_name(at) && *at != ',') ++at;
        const std::string_view field{start, at};
        at = skip_separators(at);
        return field;
    }
    for (++at; *at != '"'; ++at)
        if (*at == '\0' || text::is_line_break(*at)) source.fail(start, "this quote is not closed");
    const std::string_view field{start + 1, at};
    at = skip_separators(at + 1);
    return field;
}

/// Passes line ends, blank lines and `#` comments, and says whether anything follows.
inline bool find_field(const Source& source, const char*& at) {
    for (;;) {
        at = skip_separators(at);
        if (*at == '#') at = text::line_end(at);
        if (!text::is_line_break(*at)) return at != source.end();
        ++at;
    }
}

/// `lack` is like "the graph has no node".
template <typename Id>
std::vector<Id> read_names(const Source& source, const Names<Id>& names, std::string_view lack) {
    std::vector<Id> ids;
    const char* at = source.begin();
    while (find_field(source, at)) {
        const char* const where = at;
        const std::string_view name = read_field(source, at);
        if (name.empty()) text::fail_expected(source, where, "a name");
        const std::optional<Id> id = names.find(name);
        if (!id)
            source.fail(where,
                        std::string{lack} + ' ' + text::shown(name) + did_you_mean(name, {names}));
        ids.push_back(*id);
    }
    if (ids.empty()) text::fail_expected(source, at, "a name");
    return ids;
}

}  // namespace pds::cfl
