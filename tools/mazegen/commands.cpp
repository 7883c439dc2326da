#include "mazegen/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <utility>

#include <algorithm>
#include <array>
#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/output.hpp"
#include "mazegen/film.hpp"
#include "pds/maze/assess.hpp"
#include "pds/maze/io.hpp"
#include "pds/maze/lay_out.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::maze::mazegen {
namespace {

constexpr std::array<std::string_view, 12> pictures{"svg", "png",  "pdf", "dot", "gv",   "html",
                                                    "htm", "jpeg", "jpg", "gif", "webp", "eps"};

void check_extension(const std::string& path, std::string_view written) {
    const std::string given = text::extension_of(path);
    const bool is_picture = std::ranges::count(pictures, given) > 0;
    const bool misleads = written == "html" ? !given.empty() : is_picture || format_named(given);
    if (!misleads || given == written) return;
    std::string advice;
    if (is_picture) advice = "; pdsdot draws a maze";
    if (given == "pds") advice = "; maze2pds translates a maze";
    if (given == "maze" || given == "wires") advice = "; mazegen convert makes one from the other";
    throw Error{fmt::format("-o: this command writes .{}, not .{}{}", written, given,
                            written == "html" && !is_picture ? "" : advice)};
}

/// `extension` names the format that `write` makes. A path with another would be taken for it.
void write_file(const std::optional<std::string>& path, std::string_view extension,
                const std::function<void(const Sink&)>& write) {
    if (path) check_extension(*path, extension);
    cli::write_output(path, write);
}

/// The path of one of `count` files.
std::optional<std::string> numbered(const std::optional<std::string>& pattern, std::size_t number,
                                    std::size_t count) {
    if (auto path = cli::numbered_path(pattern.value_or(""), number)) return path;
    if (count == 1) return pattern;
    throw Error{
        fmt::format("{} mazes need -o with %d for their numbers, as in -o m%d.maze", count)};
}

/// Solves the maze, and says what it is like.
std::string appraise(const TileMaze& maze, const CarveOptions& options) {
    if (options.boxes == 0) {
        const auto length = [&](Traversal how) {
            return text::counted(find_way_out(maze, how, options.seed).route->size(), "key");
        };
        return fmt::format("shortest route: {}; depth-first route: {}",
                           length(Traversal::breadth_first), length(Traversal::depth_first));
    }
    const std::optional<Solution> solution = shortest_solution(maze, cli::budget());
    if (!solution || is_solvable_within(maze, options.depth - 1, cli::budget()))
        throw std::logic_error{"the solver does not confirm the depth of the carved maze"};
    return fmt::format("shortest solution: {} keys, depth {}; no solution is shallower than {}",
                       solution->length.to_string(), solution->depth, options.depth);
}

void write_under_comment(const std::string& comment, const TileMaze& maze, const Sink& sink) {
    sink("# " + comment + "\n\n");
    write_tiles(maze, sink);
}

}  // namespace

void run_carve(const Request& request) {
    const CarveOptions& options = request.carve;
    write_file(request.output, "maze", [&](const Sink& sink) {
        const TileMaze maze = carve(options, cli::budget()).maze;
        const std::string appraisal = appraise(maze, options);
        const std::string loops = fmt::format(" --loops {}", options.loops);
        const std::string boxes =
            fmt::format(" --boxes {} --depth {}", options.boxes, options.depth);
        write_under_comment(
            fmt::format("mazegen carve --size {}x{}{}{} --seed {}\n# {}", options.size.width,
                        options.size.height, options.loops > 0 ? loops : "",
                        options.boxes > 0 ? boxes : "", options.seed, appraisal),
            maze, sink);
        cli::write_message(appraisal);
    });
}

void run_doubling(const Request& request) {
    write_file(request.output, "wires",
               [&](const Sink& sink) { write_doubling(request.levels, sink); });
}

void run_random(const Request& request) {
    write_file(request.output, "wires",
               [&](const Sink& sink) { write_random(request.random, sink); });
}

void run_tiles(const Request& request) {
    RandomTilesOptions options = request.tiles;
    for (std::size_t number = 1; number <= request.count; ++number, ++options.seed) {
        write_file(numbered(request.output, number, request.count), "maze", [&](const Sink& sink) {
            write_under_comment(
                fmt::format(
                    "mazegen tiles --size {}x{} --boxes {} --density {} --one-way {} --seed {}",
                    options.size.width, options.size.height, options.boxes, options.density,
                    options.one_way, options.seed),
                random_tiles(options, cli::budget()), sink);
        });
    }
}

void run_group(const Request& request) {
    const WordProblem& problem = request.group;
    const std::array<TileMaze, 2> mazes =
        group_mazes(problem, request.one_way ? LastStep::one_way : LastStep::two_way);
    for (const std::size_t number : {1, 2}) {
        write_file(numbered(request.output, number, 2), "maze", [&](const Sink& sink) {
            write_under_comment(
                fmt::format("Maze {} of: mazegen group --relators '{}' --word '{}'{}", number,
                            fmt::join(problem.relators, ","), problem.word,
                            request.one_way ? " --one-way" : ""),
                mazes[number - 1], sink);
        });
    }
}

void run_convert(const Request& request) {
    cli::check_files({request.input}, request.output);
    const bool as_tiles =
        request.as_tiles || (request.output && text::extension_of(*request.output) == "maze");
    write_file(request.output, as_tiles ? "maze" : "wires", [&](const Sink& sink) {
        WireMaze wires = to_wires(read_maze(Source::open(request.input), request.read));
        if (request.goal) wires = with_goal(std::move(wires), *request.goal);
        if (as_tiles)
            write_tiles(to_tiles(wires, cli::budget()), sink);
        else
            write_wires(wires, sink);
    });
}

void run_watch(const Request& request) {
    if (!request.output) {
        watch(request.carve, request.solver, !request.has_size, cli::budget());
        return;
    }
    write_file(request.output, "html", [&](const Sink& sink) {
        sink(to_html(make_film(request.carve, request.solver, cli::budget())));
    });
}

}  // namespace pds::maze::mazegen
