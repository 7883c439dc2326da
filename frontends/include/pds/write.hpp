// Writing problems and sets. A writer that throws Error, for what its format cannot express, does
// so before it writes anything.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

#include "pds/problem.hpp"
#include "pds/spell.hpp"

namespace pds {

/// Receives a text in pieces of some tens of kilobytes.
using Sink = std::function<void(std::string_view)>;

/// A sink that writes to `file`, and throws Error if that fails. The caller flushes the file.
Sink file_sink(std::FILE* file);
/// A sink that appends to `text`.
Sink string_sink(std::string& text);

/// As `.pds`, with the same names, rules, labels and weights.
void write_pds(const Problem& problem, const Sink& sink);
/// As a PDAAAL instance with the same answer and least weight, or as a lone system if it has no
/// sets.
void write_pdaaal(const Problem& problem, const Sink& sink);
/// As a Moped 1 system with the same answer to the query in its first line. Needs an initial set.
void write_moped(const Problem& problem, const Sink& sink);
/// As a context-free grammar whose language is empty exactly if the answer is no. Needs both sets.
void write_grammar(const Problem& problem, const Sink& sink);
/// A set of the problem's configurations as a JSON `P-automaton`, which read_set() reads back.
/// For post* or pre*, pass `saturate(problem, direction).to_set()`.
void write_p_automaton(const Problem& problem, const ConfigSet& set, const Sink& sink);

}  // namespace pds
