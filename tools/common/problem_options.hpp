// The options that shape a problem, which mean the same in every tool.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "pds/monitor.hpp"
#include "pds/program/read.hpp"
#include "pds/read.hpp"
#include "pds/word.hpp"

namespace pds::cli {

struct ProblemOptions {
    ReadOptions read;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> word;  ///< of --accepts; see read_word()
    std::optional<std::string> monitor;
    // For a program with variables.
    program::Constants defined;
    std::optional<std::string> where;

    /// `files`, and those that these options name.
    [[nodiscard]] std::vector<std::string> inputs(std::vector<std::string> files) const;
};

/// Declares --format and --maze, and has the readers' warnings go to warn().
void add_read_options(Command& command, ReadOptions& options);

struct ProblemOptionHandles {
    Option from;
    Option to;
};

/// Declares those two, --accept-by, --from, --to, -D and --where.
ProblemOptionHandles add_problem_options(Command& command, ProblemOptions& options);

/// These declare --accepts and --monitor.
Option add_word_option(Command& command, ProblemOptions& options);
Option add_monitor_option(Command& command, ProblemOptions& options);

/// An input that serves several files. It is read once, since it may be a pipe.
const Source& shared_input(const std::string& path);

/// The program with variables in `source`, with the target that the options give it.
program::ProgramFile load_program(const Source& source, const ProblemOptions& options);
/// The one problem in `source`, with its sets replaced as the options say. Of a program with
/// variables, it spells out the reachable valuations.
Problem load_problem(const Source& source, const ProblemOptions& options);
/// Likewise, but every maze of an editor's export unless --maze picks one.
std::vector<NamedProblem> load_problems(const Source& source, const ProblemOptions& options);

/// The letters of the word of --accepts. Warns of one that is nearly a label.
Word read_word(const Problem& problem, const std::string& typed);

/// A system beside the monitor of --monitor. With --to or --where, a violation must end in its
/// target.
class Monitored {
public:
    /// `system` must outlive this. Warns of labels that are nearly the system's.
    Monitored(const Problem& system, const ProblemOptions& options);
    Monitored(const Monitored&) = delete;
    Monitored& operator=(const Monitored&) = delete;
    ~Monitored() = default;

    const Problem monitor;
    const MonitoredSystem product;
};

/// The problem that a certificate or an export is about: `problem` itself, or its product with
/// the word or the monitor.
Problem derived_problem(Problem problem, const ProblemOptions& options);

/// These throw an InputError about `file` if the problem lacks that set.
void require_initial(const Problem& problem, const std::string& file);
void require_target(const Problem& problem, const std::string& file);

}  // namespace pds::cli
