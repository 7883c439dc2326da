#include <cstdint>
#include <optional>
#include <string>

#include "cflreach/printer.hpp"
#include "common/command_line.hpp"
#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/output.hpp"
#include "common/run.hpp"
#include "pds/cfl.hpp"

namespace pds::cli {
namespace {

struct Request {
    std::string graph;
    std::string grammar;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> start;
    bool count = false;
    bool path = false;
    bool exports = false;
    bool json = false;
    std::uint64_t max_steps = 1'000'000;
    unsigned threads = 0;
};

Request parse_request(int argc, const char* const* argv) {
    CommandLine line{
        "cflreach",
        "Print the pairs of a graph's nodes that a path spelling a word of a grammar joins.",
        {{"cflreach examples/flow.g examples/flow.cfg", "every pair, one a line"},
         {"cflreach examples/flow.g examples/flow.cfg --from secret --count",
          "how many it reaches"},
         {"cflreach examples/flow.g examples/flow.cfg --from secret --to send --path", "and how"}}};
    Request request;
    line.argument("GRAPH", request.graph,
                  "One 'SOURCE TARGET LABEL [INDEX]' a line; - is standard input");
    line.argument("GRAMMAR", request.grammar,
                  "Productions such as 'S -> a S b | epsilon', or POCR's");
    line.text("--from", "NODES", request.from,
              "Only pairs from these: a list with commas, or @FILE");
    line.text("--to", "NODES", request.to, "Only pairs to these");
    line.text("--start", "SYMBOL", request.start, "Another start symbol, or several with commas");
    Option count = line.flag("--count", request.count, "Print only the number of pairs");
    Option path = line.flag("--path", request.path,
                            "Print a shortest path that joins some pair; exit 1 if there is none");
    line.number("--steps", "N", request.max_steps, "List up to N of its edges (default 1000000)")
        .needs(path);
    const Option json = line.flag("--json", request.json, "Print one JSON object");
    line.choice("--export", request.exports, {{"pds", true}},
                "Print the pushdown system that is solved")
        .excludes({count, path, json});
    count.excludes({path});
    constexpr unsigned most_threads = 1024;
    line.number("--threads", "N", request.threads, "Use N threads (default: one for each core)", 1,
                most_threads);
    add_limit_options(line);
    line.parse(argc, argv);
    return request;
}

Source typed_or_file(const std::string& option, const std::string& typed) {
    return typed.starts_with('@') ? Source::open(typed.substr(1)) : Source{option, typed};
}

Exit cflreach(const Request& request) {
    if (request.json) {
        answer_errors_in_json(request.graph);
        on_unknown([file = request.graph](StopReason reason) {
            return fmt::format("{{\"file\": {}, \"result\": \"unknown\", \"reason\": \"{}\"}}\n",
                               text::json_string(file), to_string(reason));
        });
    }
    std::vector<std::string> inputs{request.graph, request.grammar};
    for (const std::optional<std::string>& nodes : {request.from, request.to})
        if (nodes == "@-") inputs.emplace_back("-");
    check_files(inputs);
    set_phase("reading");
    const cfl::Graph graph = cfl::read_graph(Source::open(request.graph));
    cfl::Grammar grammar = cfl::read_grammar(Source::open(request.grammar), graph, warn);
    if (request.start) grammar.starts = cfl::read_symbols({"--start", *request.start}, grammar);
    cfl::Options options{.threads = request.threads, .budget = budget()};
    if (request.from)
        options.sources = cfl::read_nodes(typed_or_file("--from", *request.from), graph);
    if (request.to) options.targets = cfl::read_nodes(typed_or_file("--to", *request.to), graph);

    if (request.exports) {
        Output output;
        write_pds(cfl::to_problem(graph, grammar, options), output.sink());
        output.commit();
        return Exit::yes;
    }
    PairPrinter printer{request.graph, request.json};
    if (request.path) {
        const std::optional<cfl::Path> path = cfl::shortest_path(graph, grammar, options);
        printer.print_path(graph, path, request.max_steps);
        return path ? Exit::yes : Exit::no;
    }
    const cfl::Relation relation{graph, grammar, options};
    if (request.count)
        printer.print_count(relation.count(budget()));
    else
        printer.print_pairs(graph, relation);
    exit_now(Exit::yes);
}

}  // namespace
}  // namespace pds::cli

int main(int argc, char** argv) {
    pds::cli::run([&] { return pds::cli::cflreach(pds::cli::parse_request(argc, argv)); });
}
