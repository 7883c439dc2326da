#include "common/problem_options.hpp"

#include <charconv>
#include <map>

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "text/messages.hpp"

namespace pds::cli {
namespace {

void add_constant(const std::string& typed, program::Constants& constants) {
    const std::size_t equals = typed.find('=');
    std::int64_t value = 0;
    const char* end = typed.data() + typed.size();
    const auto [stop, failure] = std::from_chars(typed.data() + (equals + 1), end, value);
    if (equals == 0 || equals == std::string::npos || failure != std::errc{} || stop != end)
        throw Error{text::shown(typed) + " is not a name, '=' and a whole number"};
    constants[typed.substr(0, equals)] = value;
}

Problem load_lowered(const Source& source, const ProblemOptions& options) {
    try {
        return lower(load_program(source, options), {.budget = budget()}).reduction.problem;
    } catch (const program::TooManyValuations& error) {
        source.fail(std::string{"this question needs the explicit route, but "} + error.what());
    }
}

void apply_sets(Problem& problem, const ProblemOptions& options) {
    if (!options.defined.empty() || options.where)
        throw Error{"-D and --where are for a program with variables, and this file declares none"};
    replace_sets(problem, TypedSets{options.from, options.to, "--from", "--to"}, warn);
}

/// At the start of a rule's line, if that is known.
Diagnostic about_rule(const Source& source, const Problem& problem, std::optional<RuleId> rule,
                      std::string message) {
    const std::size_t line = rule ? problem.line(*rule) : 0;
    return {source.name(), line, line > 0 ? 1U : 0U, std::move(message)};
}

MonitoredSystem combine(const Problem& system, const Problem& monitor,
                        const ProblemOptions& options) {
    try {
        return {system, monitor, options.to || options.where ? system.target : std::nullopt};
    } catch (const BadMonitor& bad) {
        throw InputError{about_rule(shared_input(*options.monitor), monitor, bad.rule, bad.what())};
    }
}

}  // namespace

std::vector<std::string> ProblemOptions::inputs(std::vector<std::string> files) const {
    if (monitor) files.push_back(*monitor);
    for (const std::optional<std::string>& set : {from, to})
        if (set && set->starts_with('@')) files.push_back(set->substr(1));
    return files;
}

void add_read_options(Command& command, ReadOptions& options) {
    options.on_warning = warn;
    command.choice("--format", options.format,
                   {{"pds", Format::pds},
                    {"bp", Format::bp},
                    {"wires", Format::wires},
                    {"maze", Format::maze},
                    {"json", Format::json},
                    {"jff", Format::jff}},
                   "the input's format (default: by extension, else pds)");
    command.text("--maze", "NAME", options.maze, "pick a maze in an editor's export by name");
}

ProblemOptionHandles add_problem_options(Command& command, ProblemOptions& options) {
    add_read_options(command, options.read);
    command.choice(
        "--accept-by", options.read.accept_by,
        {{"final", AcceptBy::final_state}, {"empty", AcceptBy::empty}, {"both", AcceptBy::both}},
        "what a JFLAP automaton must reach");
    const auto define = [&options](const std::string& typed) {
        add_constant(typed, options.defined);
    };
    command.option("-D,--define", "NAME=N", define, "set a constant of a program with variables")
        .repeated();
    command.text("--where", "EXPR", options.where, "add a condition on variables to the target");
    return {
        .from = command.text("--from", "SET", options.from,
                             "start here: 'p <a .*>', state:symbol or @FILE"),
        .to = command.text("--to", "SET", options.to, "aim for this set, not the file's target"),
    };
}

Option add_word_option(Command& command, ProblemOptions& options) {
    return command.text("--accepts", "WORD", options.word, "only runs whose labels spell WORD");
}

Option add_monitor_option(Command& command, ProblemOptions& options) {
    return command.text("--monitor", "FILE", options.monitor,
                        "can a run's labels drive this automaton to its target?");
}

const Source& shared_input(const std::string& path) {
    static std::map<std::string, Source> inputs;
    if (!inputs.contains(path)) inputs.emplace(path, Source::open(path));
    return inputs.at(path);
}

program::ProgramFile load_program(const Source& source, const ProblemOptions& options) {
    if (options.from || options.read.maze || options.read.accept_by)
        source.fail("a program with variables takes none of --from, --maze and --accept-by");
    set_phase("read");
    program::ReadProgramOptions read{
        .format = options.read.format, .defined = options.defined, .on_warning = warn};
    if (options.to) read.to = Source{"--to", *options.to};
    if (options.where) read.where = Source{"--where", *options.where};
    return program::read_program(source, read);
}

Problem load_problem(const Source& source, const ProblemOptions& options) {
    if (program::is_program(source, options.read.format)) return load_lowered(source, options);
    set_phase("read");
    Problem problem = read_problem(source, options.read);
    apply_sets(problem, options);
    return problem;
}

std::vector<NamedProblem> load_problems(const Source& source, const ProblemOptions& options) {
    std::vector<NamedProblem> problems;
    if (program::is_program(source, options.read.format)) {
        problems.push_back({"", load_lowered(source, options)});
        return problems;
    }
    set_phase("read");
    problems = read_problems(source, options.read);
    for (NamedProblem& named : problems) apply_sets(named.problem, options);
    return problems;
}

Word read_word(const Problem& problem, const std::string& typed) {
    const Source source{"--accepts", typed};
    const Alphabet alphabet{problem};
    Word word;
    try {
        word = alphabet.split(source.text());
    } catch (const Error& error) {
        source.fail(source.begin(), error.what());
    }
    const std::vector<std::string> misses = alphabet.near_misses(word);
    if (!misses.empty()) warn({source.diagnose(source.begin(), misses.front()), misses.size()});
    return word;
}

Monitored::Monitored(const Problem& system, const ProblemOptions& options)
    : monitor(read_problem(shared_input(options.monitor.value()), {.on_warning = warn})),
      product(combine(system, monitor, options)) {
    const std::vector<MonitoredSystem::NearMiss> misses = product.near_misses();
    if (misses.empty()) return;
    warn({about_rule(shared_input(*options.monitor), monitor, misses[0].rule, misses[0].warning),
          misses.size()});
}

Problem derived_problem(Problem problem, const ProblemOptions& options) {
    if (options.word)
        return restrict_to_word(problem, read_word(problem, *options.word), budget()).problem;
    if (options.monitor) return Monitored{problem, options}.product.problem(budget());
    return problem;
}

void require_initial(const Problem& problem, const std::string& file) {
    if (!problem.initial)
        throw InputError{Diagnostic{
            .file = file, .message = "there is no start: add an 'init' line, or pass --from"}};
}

void require_target(const Problem& problem, const std::string& file) {
    if (!problem.target)
        throw InputError{Diagnostic{
            .file = file, .message = "there is no target: add a 'target' line, or pass --to"}};
}

}  // namespace pds::cli
