// Reading problems, sets and properties. A fault in an input is thrown as an InputError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pds/problem.hpp"
#include "pds/source.hpp"

namespace pds {

struct Buchi;

/// `json` is a maze editor's export if it holds an array, and PDAAAL's format otherwise.
enum class Format : std::uint8_t { pds, wires, maze, json, jff, bp };

/// The format called "pds", "wires", "maze", "json", "jff" or "bp", in any letter case.
std::optional<Format> format_named(std::string_view name);
/// The format that the extension of `path` names; `pds` if it has no extension, as `-` has none.
Format format_of(std::string_view path);
/// Whether `source`, read as `format`, holds mazes.
bool holds_mazes(const Source& source, Format format);
/// Whether a `.pds` file begins by declaring variables or constants. Such a file, like any `bp`,
/// is a program, which read_problem() refuses. It looks at the first word alone.
bool declares_variables(const Source& source);

/// What a JFLAP automaton must reach: a final state, an empty stack, or both at once.
enum class AcceptBy : std::uint8_t { final_state, empty, both };

struct ReadOptions {
    std::optional<Format> format;       ///< by default, format_of() the name of the input
    std::optional<std::string> maze;    ///< part of the name of one maze in an editor's export
    std::optional<AcceptBy> accept_by;  ///< by default a final state, if the automaton has any
    WarningHandler on_warning;
};

/// Reads the one problem in a file; `-` is standard input. An editor's export with several mazes
/// is an error that lists them, unless `options.maze` picks one.
Problem read_problem(const std::string& path, const ReadOptions& options = {});
Problem read_problem(const Source& source, const ReadOptions& options = {});

struct NamedProblem {
    std::string name;  ///< of the maze in an editor's export; empty in the other formats
    Problem problem;
};

/// Like read_problem(), but gives every maze of an editor's export unless `options.maze` picks one.
std::vector<NamedProblem> read_problems(const Source& source, const ReadOptions& options = {});

/// Reads a set as a user types it: `p <a .*>`, `state:symbol`, or `@FILE` for a P-automaton in
/// either of PDAAAL's forms. The names in an `@FILE` declare themselves. A typed name that the
/// problem lacks is an error that suggests the nearest. Messages call the text `origin`.
ConfigSet read_set(std::string_view text, Problem& problem, const std::string& origin = "set",
                   const WarningHandler& on_warning = {});

/// The same for a problem that must not change: an `@FILE` may use only names that it has.
ConfigSet read_known_set(std::string_view text, const Problem& problem,
                         const std::string& origin = "set", const WarningHandler& on_warning = {});

/// Reads what an `@FILE` holds.
ConfigSet read_set_file(const Source& source, Problem& problem,
                        const WarningHandler& on_warning = {});

/// Sets as a user typed them, and what messages call each.
struct TypedSets {
    std::optional<std::string> initial;
    std::optional<std::string> target;
    std::string initial_origin = "initial";
    std::string target_origin = "target";
};

/// Replaces the problem's sets by those given. Either may use the names that an `@FILE` in the
/// other declares.
void replace_sets(Problem& problem, const TypedSets& typed, const WarningHandler& on_warning = {});

/// The names that an `@FILE` has and the problem lacks. Their ids follow the problem's own.
struct NewNames {
    std::vector<std::string> states;
    std::vector<std::string> symbols;

    [[nodiscard]] bool empty() const { return states.empty() && symbols.empty(); }
    void declare_in(Problem& problem) const;
};

struct WrittenQuery {
    std::string text;  ///< without its comment or the space around it
    std::size_t line = 0;
    std::optional<InputError> error;  ///< if the line is faulty; then the sets are empty
    ConfigSet initial;
    ConfigSet target;
    /// If there are any, the query is about a copy of the problem that declares them, since `.`,
    /// `[^…]` and a rule's `*` range over them too.
    NewNames new_names;
    std::vector<Warning> warnings;
};

/// Reads one `SET -> SET` a line, each set as in read_set(). Skips comments and blank lines. No
/// line affects another. Throws only if there is no query at all.
std::vector<WrittenQuery> read_query_lines(const Source& source, const Problem& problem);

/// Reads one automaton in the Hanoi Omega-Automata format, with generalised Büchi acceptance.
Buchi read_hoa(const Source& source);

}  // namespace pds
