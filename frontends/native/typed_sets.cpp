// Sets that a user types, alone or as the lines of a file of queries.
#include <list>
#include <string>

#include "native/grammar.hpp"
#include "readers.hpp"

namespace pds {
namespace {

using native::Lexer;
using native::Role;
using native::SetBuilder;
using native::SetNames;

/// Reads the sets of one question, which share the names that their `@FILE`s declare.
class QuestionReader {
public:
    QuestionReader(const Problem& problem, const WarningHandler& on_warning)
        : names_(problem, on_warning != nullptr), on_warning_(&on_warning) {}

    ConfigSet read_file(const Source& source, Role role) {
        File& file = files_.emplace_back(source, *on_warning_);
        Lexer& in = file.lexer;
        names_.enter(role, file.warnings);
        if (*in.skip(in.at) == '{') return pdaaal::read_automaton_file(file.source, names_);
        ConfigSet set;
        SetBuilder sets{in, names_, file.warnings, SetBuilder::Origin::stored};
        sets.add_to(set, role);
        native::parse_pdaaal_set(in, sets);
        return set;
    }

    /// Reads at `in.at`, and gives where the set ends. The name of an `@FILE` runs to an arrow, a
    /// comment or the line's end.
    const char* read_side(Lexer& in, Role role, ConfigSet& set, bool suggests = true) {
        in.at = in.skip(in.at);
        if (*in.at != '@') {
            text::Warnings none{in.source(), *on_warning_};
            SetBuilder sets{in, names_, none, SetBuilder::Origin::typed};
            sets.suggests = suggests;
            sets.add_to(set, role);
            return native::parse_set(in, sets);
        }
        std::string_view path{in.at + 1, text::line_end(in.at)};
        for (const std::string_view stop : {"->", " #", " %", "\t#", "\t%"})
            path = path.substr(0, path.find(stop));
        path = text::trim(path);
        if (path.empty()) text::fail_expected(in.source(), in.at + 1, "the name of a file");
        set = read_file(Source::open(std::string{path}), role);
        in.at = in.skip(path.data() + path.size());
        return path.data() + path.size();
    }

    ConfigSet read_whole(std::string_view text, const std::string& origin, Role role) {
        if (text.starts_with('@') && text.size() > 1)
            return read_file(Source::open(std::string{text.substr(1)}), role);
        const Source source{origin, text};
        Lexer in{source};
        ConfigSet set;
        read_side(in, role, set);
        if (in.at != source.end()) text::fail_expected(source, in.at, "the end of the set");
        return set;
    }

    /// Reports the warnings.
    NewNames finish() {
        names_.warn_of_typos();
        for (File& file : files_) file.warnings.report();
        return names_.take_new_names();
    }

private:
    struct File {
        File(Source text, const WarningHandler& on_warning)
            : source(std::move(text)), lexer(source), warnings(source, on_warning) {}

        Source source;
        Lexer lexer;
        text::Warnings warnings;
    };

    SetNames names_;
    const WarningHandler* on_warning_;
    std::list<File> files_;
};

void read_query(Lexer& in, const Problem& problem, bool suggests, WrittenQuery& query) {
    const WarningHandler note = [&](const Warning& warning) { query.warnings.push_back(warning); };
    QuestionReader sets{problem, note};
    const char* start = in.at;
    sets.read_side(in, Role::initial, query.initial, suggests);
    if (std::string_view{in.at, 2} != "->")
        text::fail_expected(in.source(), in.at, "'->' between the two sets");
    in.at += 2;
    const char* end = sets.read_side(in, Role::target, query.target, suggests);
    if (in.at != text::line_end(in.at) || (*in.at == '\0' && in.at != in.source().end()))
        text::fail_expected(in.source(), in.at, "the end of the line");
    query.text = {start, end};
    query.new_names = sets.finish();
}

}  // namespace

ConfigSet read_set_file(const Source& source, Problem& problem, const WarningHandler& on_warning) {
    QuestionReader sets{problem, on_warning};
    ConfigSet set = sets.read_file(source, Role::target);
    sets.finish().declare_in(problem);
    return set;
}

ConfigSet read_set(std::string_view text, Problem& problem, const std::string& origin,
                   const WarningHandler& on_warning) {
    QuestionReader sets{problem, on_warning};
    ConfigSet set = sets.read_whole(text, origin, Role::target);
    sets.finish().declare_in(problem);
    return set;
}

ConfigSet read_known_set(std::string_view text, const Problem& problem, const std::string& origin,
                         const WarningHandler& on_warning) {
    QuestionReader sets{problem, on_warning};
    ConfigSet set = sets.read_whole(text, origin, Role::target);
    if (!sets.finish().empty())
        Source{origin, text}.fail("the set names a state or a symbol that the system lacks");
    return set;
}

void replace_sets(Problem& problem, const TypedSets& typed, const WarningHandler& on_warning) {
    QuestionReader sets{problem, on_warning};
    std::optional<ConfigSet> initial;
    std::optional<ConfigSet> target;
    for (const bool files : {true, false}) {
        if (typed.initial && typed.initial->starts_with('@') == files)
            initial = sets.read_whole(*typed.initial, typed.initial_origin, Role::initial);
        if (typed.target && typed.target->starts_with('@') == files)
            target = sets.read_whole(*typed.target, typed.target_origin, Role::target);
    }
    sets.finish().declare_in(problem);
    if (initial) problem.initial = std::move(initial);
    if (target) problem.target = std::move(target);
}

// Each line is a Source of its own, so that finding the place of an error takes no pass over the
// lines before it.
std::vector<WrittenQuery> read_query_lines(const Source& source, const Problem& problem) {
    std::vector<WrittenQuery> queries;
    constexpr std::size_t max_suggestions = 20;
    std::size_t faults = 0;
    text::for_each_line(source.text(), [&](std::string_view written, std::size_t number) {
        // With its line break, so that a fault there is not called the end of the input.
        const bool is_last = written.data() + written.size() == source.end();
        const Source line{source.name(), {written.data(), written.size() + (is_last ? 0 : 1)}};
        Lexer in{line};
        in.ends_with_line = true;
        in.at = in.skip(in.at);
        if (in.at == line.end() || text::is_line_break(*in.at)) return;
        WrittenQuery& query = queries.emplace_back(WrittenQuery{.line = number});
        try {
            read_query(in, problem, faults < max_suggestions, query);
        } catch (const InputError& error) {
            ++faults;
            Diagnostic fault = error.diagnostic();
            if (fault.file == source.name()) fault.line = number;
            query = {std::string{text::trim(line.text())}, number, InputError{std::move(fault)}};
        }
    });
    if (queries.empty()) source.fail(source.end(), "the input is empty: it has no queries");
    return queries;
}

}  // namespace pds
