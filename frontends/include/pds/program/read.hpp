// Reading programs with variables, and questions about them. docs/programs.md defines the two
// languages. A fault in an input is thrown as an InputError. Link pdsreach::program.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "pds/ltl.hpp"
#include "pds/program/lower.hpp"
#include "pds/read.hpp"

namespace pds::program {

using Constants = std::map<std::string, std::int64_t, std::less<>>;

struct ProgramFile {
    Program program;
    /// A failing assertion or the label SLIC_ERROR. Moped's rules name no target.
    std::optional<Predicate> target;
    /// What the target asks of the stack under its top, if anything. Only lower() heeds it.
    std::optional<ConfigSet> stacks;
    Constants constants;
};

/// Reads Moped's `.pds` with variables. `defined` goes before the file's own `define` lines.
ProgramFile read_rules(const Source& source, const Constants& defined = {});
ProgramFile read_boolean_program(const Source& source, const WarningHandler& on_warning = {});

/// Whether `source` is in one of the two languages. By default its name gives the format.
bool is_program(const Source& source, std::optional<Format> format = std::nullopt);

struct ReadProgramOptions {
    std::optional<Format> format;
    Constants defined;
    /// Another target: `LABEL` or `PROCEDURE:LABEL` in a Boolean program, and else a set.
    std::optional<Source> to;
    /// A condition on variables that the target must meet too. With no other target, it is the
    /// target.
    std::optional<Source> where;
    WarningHandler on_warning;
};

/// Reads either language.
ProgramFile read_program(const Source& source, const ReadProgramOptions& options = {});

/// The problem of reaching the file's target, with `stacks` taken into account. It has no target if
/// the file has none.
Lowered lower(const ProgramFile& file, const LowerOptions& options = {});

/// Checks either kind of certificate: a run of the program, or a proof about lower(file). Throws
/// Error if the file has no target.
CertificateCheck check_certificate(const ProgramFile& file, const Source& certificate,
                                   const Budget& budget = {});

/// Where the expression `text` holds, over the globals and the top symbol's locals. It is false
/// where one of its variables is out of scope. Only configurations of `within` count.
Predicate read_condition(ProgramFile& file, const Source& text,
                         const Predicate& within = {{Predicate::Case{}}});

/// What a name in a formula means: a state, a symbol, an atom or label, a procedure, a rule's
/// label, or else an expression.
Proposition read_proposition(ProgramFile& file, std::string_view name);
/// The names that read_proposition() takes. `file` must outlive the result.
Vocabulary vocabulary_of(ProgramFile& file);

}  // namespace pds::program
