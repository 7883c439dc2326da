#include "pdsdot/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/limits.hpp"
#include "common/output.hpp"
#include "text/lexical.hpp"

namespace pds::draw {
namespace {

constexpr std::array view_names{"dual", "wires", "fold", "system", "automaton", "witness"};

/// As in `2-5,9`.
std::vector<FrameRange> parse_frames(const std::string& typed) {
    constexpr std::size_t most = cli::largest_value<std::uint32_t>;
    std::vector<FrameRange> ranges;
    for (std::size_t begin = 0, end = 0; begin <= typed.size(); begin = end + 1) {
        end = std::min(typed.find(',', begin), typed.size());
        const std::string range = typed.substr(begin, end - begin);
        const std::size_t dash = range.find('-');
        const std::size_t first = cli::Command::parse_number(range.substr(0, dash), 1, most);
        ranges.emplace_back(first, cli::Command::parse_number(range.substr(dash + 1), first, most));
    }
    return ranges;
}

void add_view_options(cli::Command& line, Request& request) {
    std::vector<std::pair<std::string, std::optional<View>>> views;
    views.reserve(view_names.size());
    for (const char* name : view_names) views.emplace_back(name, make_id<View>(views.size()));
    line.heading("What to draw");
    line.choice("--view", request.view, std::move(views), "default: dual for a maze, else system");
    const auto read_max_nodes = [&settings = request.settings](const std::string& typed) {
        settings.max_nodes = settings.cut_nodes = cli::Command::parse_number(typed, 2, 100'000);
    };
    line.option("--max-nodes", "N", read_max_nodes,
                "cut a larger graph to N nodes near the query (default: over 60, cut to 24)");
    line.choice("--nodes", request.settings.nodes,
                {{"states", NodeKind::states}, {"heads", NodeKind::heads}},
                "system, witness: a node for each state, or each state and top symbol");
    line.choice("--notation", request.settings.notation,
                {{"textbook", Notation::textbook}, {"rules", Notation::rules}},
                "system, witness: as in 'a, Z → AZ' (default for .jff) or 'a: <Z> → <A Z>'");
    line.flag("--rounds", request.rounds, "fold: one frame for each round of merges");
    line.flag("--solution", request.solution, "wires: draw a shortest solution too");
    line.flag("--name-wires", request.settings.name_wires,
              "wires: on tiles, name the wires as the dual graph does");
    line.choice("--saturate", request.direction,
                {{"post", Direction::forward}, {"pre", Direction::backward}},
                "automaton: from the start (default), or back from the target");
    line.flag("--shortest", request.shortest, "witness: draw a run of least weight");
    line.number("--steps", "N", request.settings.max_steps,
                "witness: show a longer run as a program (default 60)", 0, 100'000);
}

void add_output_options(cli::Command& line, Request& request) {
    line.heading("Where to draw it");
    line.text("-o,--output", "OUT", request.output,
              "a .dot, .svg, .png, .pdf or .html file; %d in it numbers the frames");
    const auto read_frames = [&](const std::string& typed) {
        request.frames = parse_frames(typed);
    };
    line.option("--frames", "LIST", read_frames, "only these frames, as in 2-5,9");
    line.number("--columns", "N", request.columns, "frames in a row of the sheet", 1, 1000);
    line.text("--title", "TEXT", request.title, "in place of the caption; '' for none");
    const auto read_scale = [&scale = request.scale](const std::string& typed) {
        scale = cli::Command::parse_decimal(typed, 0.1, 20, "a number from 0.1 to 20");
    };
    line.option("--scale", "X", read_scale, "multiply the picture's size, as for a sharper PNG");
}

void settle_view(Request& request) {
    const auto belongs = [&request](bool is_given, const char* option, View view) {
        if (!is_given) return;
        if (request.view.value_or(view) != view)
            throw Error{fmt::format("{} is for --view {}, not {}", option, view_names[index(view)],
                                    view_names[index(*request.view)])};
        request.view = view;
    };
    belongs(request.solution, "--solution", View::wires);
    belongs(request.direction.has_value(), "--saturate", View::automaton);
    belongs(request.shortest, "--shortest", View::witness);
    belongs(request.property.given(), "a temporal property", View::witness);
    belongs(request.settings.name_wires, "--name-wires", View::wires);
    belongs(request.rounds, "--rounds", View::fold);
    if (!request.view && (request.problem.word || request.problem.monitor))
        request.view = View::witness;
    if (!request.view && (!request.frames.empty() || request.columns)) request.view = View::fold;
    if (request.view == View::wires && request.asks_of_states())
        throw Error{
            "--view wires draws the maze as it is: no --from, --to, --accepts or --monitor"};
    if (request.shortest && request.property.given())
        throw Error{"--shortest does not apply to a temporal property"};
}

void settle_format(Request& request) {
    if (request.output.value_or("-") == "-") return;
    request.format = diagram::format_of(*request.output);
    if (!request.format && text::extension_of(*request.output) != "html")
        throw Error{
            fmt::format("'{}' must end in .dot, .svg, .png, .pdf or .html", *request.output)};
}

}  // namespace

bool Request::numbers_frames() const {
    return output && cli::numbered_path(*output, 0);
}

std::optional<std::string> Request::path(std::size_t number) const {
    return numbers_frames() ? cli::numbered_path(*output, number) : output;
}

std::vector<std::string> Request::inputs() const {
    std::vector<std::string> files{file};
    if (property.never_file) files.push_back(*property.never_file);
    return problem.inputs(files);
}

Request parse_request(int argc, const char* const* argv) {
    Request request;
    cli::CommandLine line{
        "pdsdot",
        "Draw a maze or a pushdown system, or how it is solved. Writes DOT unless -o is given.\n"
        "Exits with 0, or 1 if a run was asked for and there is none, 2 for bad input and 3 for "
        "unknown.",
        {{"pdsdot maze.wires | dot -Tsvg > dual.svg", "a maze's dual graph"},
         {"pdsdot maze.wires --view fold -o fold.html", "step through its folding"},
         {"pdsdot tiles.maze --solution -o tiles.png", "a tile maze and its solution"},
         {"pdsdot pda.jff --accepts abba -o run.html", "an automaton reading a word"},
         {"pdsdot program.pds --ltl 'G(lock -> F unlock)' -o bug.svg", "a counterexample"}}};
    line.argument("FILE", request.file,
                  "in any format that pdsreach reads, or - for standard input");
    add_view_options(line, request);
    add_output_options(line, request);
    line.heading("The problem");
    const cli::Option to = add_problem_options(line, request.problem).to;
    const cli::Option accepts = add_word_option(line, request.problem);
    const cli::Option monitor = add_monitor_option(line, request.problem).excludes({accepts});
    add_property_options(line, request.property, {to, accepts, monitor});
    add_limit_options(line);
    line.parse(argc, argv);
    request.subject = request.file;
    settle_view(request);
    settle_format(request);
    cli::check_files(request.inputs());
    if (request.fills_sheet()) request.settings.max_fold_frames = most_on_a_sheet;
    if (request.rounds) request.settings.max_fold_frames = 0;
    request.settings.budget = cli::budget();
    return request;
}

}  // namespace pds::draw
