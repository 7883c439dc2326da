// Sets that a user types, alone or as the lines of a file of queries.
#include <string>

#include "readers.hpp"
#include "set_reader.hpp"

namespace pds {
namespace {

/// One side of a query. The name of an `@FILE` runs to the arrow, a comment or the line's end.
ConfigSet read_side(Lexer& in, const char*& at, Problem& problem) {
    ConfigSet set;
    if (*at != '@') {
        SetReader{in, problem, NewNames::refuse}.read(at, set);
        return set;
    }
    std::string_view path{at + 1, Lexer::line_end(at)};
    for (const std::string_view stop : {"->", " #", " %", "\t#", "\t%"})
        path = path.substr(0, path.find(stop));
    if (text::trim(path).empty()) text::fail_expected(in.source(), at + 1, "the name of a file");
    at = in.skip(path.data() + path.size());
    return read_set_file(Source::open(std::string{text::trim(path)}), problem);
}

}  // namespace

ConfigSet read_set_file(const Source& source, Problem& problem) {
    Lexer in{source};
    const char* at = in.skip(source.begin());
    if (*at == '{') return read_json_automaton(source, problem);
    ConfigSet set;
    SetReader{in, problem, NewNames::declare}.read_pdaaal(at, set);
    if (at != source.end()) text::fail_expected(source, at, "'|' or the end of the input");
    return set;
}

ConfigSet read_set(std::string_view text, Problem& problem, const std::string& origin) {
    if (text.starts_with('@') && text.size() > 1)
        return read_set_file(Source::open(std::string{text.substr(1)}), problem);
    const Source source{origin, text};
    Lexer in{source};
    const char* at = in.skip(source.begin());
    ConfigSet set = read_side(in, at, problem);
    if (at != source.end()) text::fail_expected(source, at, "the end of the set");
    return set;
}

void replace_sets(Problem& problem, const std::optional<std::string>& from,
                  const std::optional<std::string>& to) {
    const bool target_first = to && to->starts_with('@') && from && !from->starts_with('@');
    if (target_first) problem.target = read_set(*to, problem, "--to");
    if (from) problem.initial = read_set(*from, problem, "--from");
    if (to && !target_first) problem.target = read_set(*to, problem, "--to");
}

std::vector<WrittenQuery> read_queries(const Source& source, Problem& problem) {
    Lexer in{source, Lexer::Newline::ends_statement};
    const auto line_end = in.mark<'\n'>() | in.mark<'\r'>();
    std::vector<WrittenQuery> queries;
    const char* at = in.skip(source.begin());
    for (in.run(at, *line_end); at != source.end(); in.run(at, *line_end)) {
        const char* start = at;
        WrittenQuery& query = queries.emplace_back();
        query.initial = read_side(in, at, problem);
        in.run(at, in.expect(in.mark<'-', '>'>(), "'->' between the two sets"));
        query.target = read_side(in, at, problem);
        query.text = text::trim({start, in.comment() > start ? in.comment() : at});
        in.run(at, in.expect(line_end | x3::eoi, "the end of the line"));
    }
    if (queries.empty()) source.fail(at, "the input is empty: it has no queries");
    return queries;
}

}  // namespace pds
