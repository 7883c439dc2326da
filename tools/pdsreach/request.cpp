#include "pdsreach/request.hpp"

#include <tuple>

#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/output.hpp"

namespace pds::reach {
namespace {

using cli::Option;

cli::CommandLine command_line() {
    return {"pdsreach",
            "Answer questions about a pushdown system, a program or a recursive maze.\n"
            "Exits with 0 for yes, 1 for no, 2 for bad input and 3 for unknown.",
            {{"pdsreach maze.wires --shortest", "find a shortest way through a maze"},
             {"pdsreach driver.bp", "can an assertion fail?"},
             {"pdsreach program.pds --to 'err <.*>'", "can the program reach the state err?"},
             {"pdsreach program.pds --ltl 'G(lock -> F unlock)'", "is every lock released?"},
             {"pdsreach program.pds --monitor rule.pds --all --trace brief",
              "every call that breaks a rule"},
             {"pdsreach brackets.jff --accepts '(())'", "does the automaton accept this word?"},
             {"pdsreach handed-in/*.jff --words tests.txt > marks.csv", "test many automata"},
             {"pdsreach network.json --certificate proof", "write a proof for pdscheck"}}};
}

/// A program with variables takes a route, and a plain problem an engine.
using Method = std::pair<Engine, program::Route>;

Option add_engine_option(cli::Command& command, Method& chosen) {
    std::vector<std::pair<std::string, Method>> methods;
    for (const Engine engine : {Engine::automatic, Engine::fold, Engine::post, Engine::pre,
                                Engine::dual, Engine::grammar, Engine::bfs})
        methods.emplace_back(to_string(engine), Method{engine, program::Route::automatic});
    for (const program::Route route : {program::Route::symbolic, program::Route::lowered})
        methods.emplace_back(to_string(route), Method{Engine::automatic, route});
    return command.choice("--engine", chosen, methods, "the algorithm (default: auto)");
}

template <Direction direction>
void write_closure(const Problem& problem, const Sink& sink) {
    write_p_automaton(problem, saturate(problem, direction, cli::budget()).to_set(), sink);
}

Option add_export_option(cli::Command& command, Exporter& chosen) {
    return command.choice("--export", chosen,
                          {{"pds", write_pds},
                           {"pdaaal", write_pdaaal},
                           {"moped", write_moped},
                           {"grammar", write_grammar},
                           {"post", write_closure<Direction::forward>},
                           {"pre", write_closure<Direction::backward>}},
                          "print the problem, or its post* or pre* automaton");
}

Option add_list_option(cli::Command& command, std::optional<ListKind>& chosen) {
    return command.choice("--list", chosen,
                          {{"states", ListKind::states},
                           {"heads", ListKind::heads},
                           {"dead", ListKind::dead},
                           {"words", ListKind::words},
                           {"pairs", ListKind::pairs}},
                          "what runs reach, never fire, accept, or join");
}

void check_files(const Request& request) {
    if (request.files.size() > 1 && (request.certificate || request.exporter))
        throw Error{"--certificate and --export take one FILE"};
    std::vector<std::string> inputs = request.problem.inputs(request.files);
    for (const auto& file :
         {request.queries, request.words, request.compare, request.property.never_file})
        if (file) inputs.push_back(*file);
    if (request.ctl && request.ctl->starts_with('@')) inputs.push_back(request.ctl->substr(1));
    cli::check_files(inputs, request.certificate);
}

void check_engine(const Request& request) {
    const bool has_own_engine = request.property.given() || request.ctl || request.words ||
                                request.compare || request.list || request.classes || request.all;
    if (has_own_engine && request.engine != Engine::automatic)
        throw Error{"--engine " + std::string{to_string(request.engine)} +
                    " is for reachability alone"};
    if (request.route == program::Route::symbolic && request.needs_problem())
        throw Error{"this question needs the explicit route, and so not --engine bdd"};
}

void check_lists(const Request& request) {
    const bool is_about_words = request.compare || request.list == ListKind::words;
    if (is_about_words != request.max_length.has_value())
        throw Error{"--max-length goes with --list words and with --compare, and each needs it"};
    if (request.list == ListKind::pairs && (request.problem.from || request.problem.to))
        throw Error{"--list pairs takes neither --from nor --to"};
    if (request.list && !is_about_words && request.problem.to)
        throw Error{"the target plays no part in this list; --all lists the heads that are in it"};
}

/// Each of `options` excludes the others.
void exclude_each_other(std::vector<Option> options) {
    while (!options.empty()) {
        Option last = options.back();
        options.pop_back();
        last.excludes(options);
    }
}

}  // namespace

bool Request::needs_problem() const {
    return ctl || queries || words || compare || list || exporter || classes || all ||
           problem.word || problem.monitor || objective == Objective::longest;
}

Options Request::solving_options() const {
    return {.engine = engine,
            .objective = objective,
            .want_witness = shows_runs(),
            .budget = cli::budget()};
}

Request parse_request(int argc, const char* const* argv) {
    Request request;
    cli::CommandLine line = command_line();
    line.argument("FILE", request.files, "a .pds, .bp, .wires, .maze, .json or .jff file, or -");

    line.heading("Input");
    const auto [from, to] = add_problem_options(line, request.problem);

    line.heading("Whether the target is reachable (the default)");
    bool shortest = false;
    bool longest = false;
    const Option least = line.flag("--shortest", shortest, "find a run of least weight");
    const Option most =
        line.flag("--longest", longest, "find a run of greatest weight").excludes({least});
    Option all =
        line.flag("--all", request.all, "answer for each head of a target, or each violation");
    Option queries =
        line.text("--queries", "FILE", request.queries, "answer each line 'SET -> SET' of FILE");
    const Option certificate =
        line.text("--certificate", "FILE", request.certificate, "write a proof for pdscheck");
    Method method;
    add_engine_option(line, method);

    line.heading("Whether a property holds");
    Option monitor = add_monitor_option(line, request.problem);
    std::vector<Option> questions = add_property_options(line, request.property, {to});
    Option ctl = line.text("--ctl", "FORMULA", request.ctl,
                           "does it hold at the start? @FILE has one a line");

    line.heading("Which words are accepted");
    const Option accepts = add_word_option(line, request.problem);
    const Option words =
        line.text("--words", "FILE", request.words, "test each line: WORD [TAB accept|reject]");
    const Option compare = line.text("--compare", "FILE", request.compare,
                                     "does this automaton accept the same words?");
    line.number("--max-length", "N", request.max_length, "for --compare and --list words");

    line.heading("What runs reach, and exports");
    const Option list = add_list_option(line, request.list);
    line.flag("--count", request.count, "print only how many").needs(list);
    const Option classes =
        line.flag("--classes", request.classes, "list the classes of states that folding merges");
    Option exported = add_export_option(line, request.exporter);

    line.heading("Output and limits");
    std::optional<Trace> trace;
    line.choice("--trace", trace,
                {{"none", Trace::none}, {"brief", Trace::brief}, {"full", Trace::full}},
                "how much of a run to show (default: full)");
    line.number("--steps", "N", request.style.max_steps,
                "list up to N steps one by one (default: 1000)");
    const Option json = line.flag("--json", request.json, "print one JSON object for each answer");
    line.flag("-q,--quiet", request.quiet, "answer by the exit code alone");
    const Option stats = line.flag("--stats", request.stats, "add sizes, and times by phase");
    cli::add_limit_options(line);

    // These ask something other than reachability, and take none of its options.
    questions.insert(questions.end(), {ctl, words, compare, list, classes});
    exclude_each_other(questions);
    for (Option question : questions)
        question.excludes({accepts, least, most, all, queries, monitor, exported, certificate});
    ctl.excludes({to});
    queries.excludes({from, to, certificate, all, monitor});
    all.excludes({accepts, certificate});
    monitor.excludes({accepts});
    exported.excludes({certificate, json, stats, queries, all});

    line.parse(argc, argv);
    std::tie(request.engine, request.route) = method;
    if (shortest) request.objective = Objective::shortest;
    if (longest) request.objective = Objective::longest;
    request.style.trace = trace.value_or(request.words ? Trace::none : Trace::full);
    request.style.colour = cli::wants_colour();
    std::ignore = request.property.given();  // refuses --infinite-runs-only on its own
    check_engine(request);
    check_lists(request);
    check_files(request);
    return request;
}

}  // namespace pds::reach
