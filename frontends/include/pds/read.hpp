// Reading problems, sets and properties. A fault in an input is thrown as an InputError.
#pragma once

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
enum class Format : std::uint8_t { pds, wires, maze, json, jff };

/// The format called "pds", "wires", "maze", "json" or "jff", in any letter case.
std::optional<Format> format_named(std::string_view name);
/// The format that the extension of `path` names; `pds` if it has no extension, as `-` has none.
Format format_of(std::string_view path);
/// Whether `source`, read as `format`, holds mazes.
bool holds_mazes(const Source& source, Format format);

/// What a JFLAP automaton must reach: a final state, an empty stack, or both at once.
enum class AcceptBy : std::uint8_t { final_state, empty, both };

struct ReadOptions {
    std::optional<Format> format;       ///< by default, format_of() the name of the input
    std::optional<std::string> maze;    ///< part of the name of one maze in an editor's export
    std::optional<AcceptBy> accept_by;  ///< by default a final state, if the automaton has any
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
ConfigSet read_set(std::string_view text, Problem& problem, const std::string& origin = "set");

/// Reads what an `@FILE` holds.
ConfigSet read_set_file(const Source& source, Problem& problem);

/// Replaces the problem's initial and target sets by those given, which messages call `--from` and
/// `--to`. Either may use the names that an `@FILE` in the other declares.
void replace_sets(Problem& problem, const std::optional<std::string>& from,
                  const std::optional<std::string>& to);

struct WrittenQuery {
    std::string text;  ///< without its comment or the space around it
    ConfigSet initial;
    ConfigSet target;
};

/// Reads one `SET -> SET` a line, each set as in read_set(). Skips comments and blank lines.
std::vector<WrittenQuery> read_queries(const Source& source, Problem& problem);

/// Reads one automaton in the Hanoi Omega-Automata format, with generalised Büchi acceptance.
Buchi read_hoa(const Source& source);

}  // namespace pds
