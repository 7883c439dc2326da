#include <fmt/format.h>

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/output.hpp"
#include "common/problem_options.hpp"
#include "dualmaze/command.hpp"
#include "pds/draw/diagram.hpp"
#include "pds/maze/io.hpp"
#include "text/lexical.hpp"

namespace pds::maze::dualmaze {
namespace {

Export export_for(const std::optional<std::string>& path) {
    if (!path) return Export::none;
    const std::string extension = text::extension_of(*path);
    if (extension == "html") return Export::film;
    if (extension == "pds") return Export::abstraction;
    if (diagram::format_of(*path)) return Export::product;
    throw Error{
        fmt::format("-o: '{}' does not end in .html, .dot, .svg, .png, .pdf or .pds", *path)};
}

void check(const Request& request) {
    const bool own_keys = request.keys || request.play;
    if (request.survey && request.files.size() == 1)
        throw Error{"--survey needs at least two mazes"};
    if (!request.survey && request.files.size() > 2)
        throw Error{"give two mazes, or --survey to try every pair of these"};
    if (request.files.size() == 1 && !own_keys)
        throw Error{"give two mazes, or one with --play or --keys; pdsreach solves a single maze"};
    if (own_keys && request.output && request.exported != Export::film)
        throw Error{"with --play or --keys, -o writes only .html"};
    if (request.depth && request.exported != Export::abstraction)
        throw Error{"--depth needs -o FILE.pds"};
    if (request.pairs && request.exported != Export::product)
        throw Error{"--pairs needs -o FILE.dot, .svg, .png or .pdf"};
    std::vector<std::string> inputs = request.files;
    if (request.keys == "-") inputs.emplace_back("-");
    cli::check_files(inputs, request.output);
}

}  // namespace

Request parse_request(int argc, const char* const* argv) {
    cli::CommandLine line{
        "dualmaze",
        "Find one sequence of arrow keys that wins two recursive tile mazes.\n"
        "Exits with 0 for solved, 1 for impossible, 2 for bad input and 3 for unknown.",
        {{"dualmaze a.maze b.maze -o keys.html", "win each maze in its own time, and watch that"},
         {"dualmaze a.maze b.maze --together --shortest", "win both on one key, as soon as can be"},
         {"dualmaze a.maze b.maze --keys NNEES", "see what those keys do"},
         {"dualmaze --survey *.maze --together --time-limit 1", "try every pair"},
         {"dualmaze a.maze --play", "play with the arrow keys"}}};
    Request request;
    bool together = false;
    bool json = false;
    line.argument("MAZE", request.files,
                  "two tile mazes (.maze), A and B; one is enough for --keys and --play");
    line.flag("--together", together, "both mazes must be won by the same key");
    const cli::Option shortest = line.flag("--shortest", request.shortest, "find the fewest keys");
    const cli::Option keys = line.text("--keys", "KEYS", request.keys,
                                       "replay letters N, E, S and W; - reads standard input")
                                 .excludes({shortest});
    const cli::Option play =
        line.flag("--play", request.play, "play in the terminal").excludes({shortest, keys});
    const cli::Option survey =
        line.flag("--survey", request.survey,
                  "answer for every pair of many mazes; the time limit is for each")
            .excludes({keys, play});
    cli::add_read_options(line, request.read);
    cli::add_limit_options(line);

    line.heading("Output");
    const cli::Option as_json = line.flag("--json", json, "answer in one line of JSON");
    line.flag("-q,--quiet", request.quiet, "answer by the exit code alone").excludes({as_json});
    line.text("-o,--output", "FILE", request.output,
              "also write a replay (.html), the product (.dot, .svg, "
              ".png, .pdf) or an abstraction (.pds)")
        .excludes({survey});
    line.number("--pairs", "N", request.pairs,
                "draw so many pairs beside the solution (default: 20, or 100 without one)", 0,
                100'000);
    line.number("--depth", "K", request.depth,
                "write the abstraction that keeps K boxes of B (default: the one that gave the "
                "proof, else 1)",
                0, 1000);
    line.parse(argc, argv);

    if (together) request.finish = Finish::together;
    if (json) request.notation = Notation::json;
    if (json) cli::answer_errors_in_json(request.files.front());
    request.exported = export_for(request.output);
    check(request);
    return request;
}

const Board& Mazes::open(const std::string& file, const ReadOptions& options) {
    const Source source = Source::open(file);
    if ((options.format ? *options.format : format_of(file)) != Format::maze) {
        source.fail(
            "this has no geometry, so arrow keys mean nothing in it; give a tile maze (a .maze "
            "file, or --format maze), such as `mazegen convert FILE -o X.maze` makes");
    }
    mazes_.push_back(std::get<TileMaze>(read_maze(source, options)));
    boards_.push_back({file, &games_.emplace_back(mazes_.back())});
    return boards_.back();
}

}  // namespace pds::maze::dualmaze
