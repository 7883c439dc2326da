#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "common/command_line.hpp"
#include "common/limits.hpp"
#include "common/problem_options.hpp"
#include "common/run.hpp"
#include "mazegen/commands.hpp"
#include "text/lexical.hpp"

namespace pds::maze::mazegen {
namespace {

using cli::Command;

Grid parse_size(const std::string& typed) {
    const std::size_t cross = typed.find_first_of("xX");
    if (cross == std::string::npos) throw Error{"expected a width and a height, such as 40x25"};
    const auto side = [](const std::string& digits) {
        return static_cast<std::uint32_t>(Command::parse_number(digits, 1, max_carved_tiles));
    };
    return {side(typed.substr(0, cross)), side(typed.substr(cross + 1))};
}

/// "1" is the empty word, as algebra writes it.
std::string parse_word(const std::string& typed) {
    const std::string_view word = text::trim(typed);
    return word == "1" ? "" : std::string{word};
}

void add_probability(Command& command, const std::string& name, double& value,
                     const std::string& help) {
    const auto read = [&value](const std::string& typed) {
        value = Command::parse_decimal(typed, 0, 1, "a probability from 0 to 1");
    };
    command.option(name, "P", read, help);
}

Command add_tiles(Command& line, Request& request) {
    Command tiles = line.subcommand(
        "tiles", "Write small random tile mazes, each of which can be won",
        {{"mazegen tiles --count 20 -o t%d.maze", "twenty, for dualmaze --survey"}});
    tiles.option(
        "--size", "WxH",
        [&request](const std::string& typed) { request.tiles.size = parse_size(typed); },
        "Width and height in tiles (default: 4x4)");
    tiles.number("--boxes", "N", request.tiles.boxes, "Boxes of one tile each (default: 2)", 0,
                 max_carved_boxes);
    add_probability(tiles, "--density", request.tiles.density,
                    "The chance that two tiles have a passage (default: 0.5)");
    add_probability(tiles, "--one-way", request.tiles.one_way,
                    "The chance that a passage is one-way (default: 0)");
    tiles.number("--count", "K", request.count, "Write K mazes, with one seed after another", 1,
                 1'000'000);
    return tiles;
}

Command add_group(Command& line, Request& request) {
    Command group = line.subcommand(
        "group", "Write two mazes that one key wins exactly if a word is the identity in a group",
        {{"mazegen group --relators abAB --word aabAAB -o g%d.maze", "a and b commute"}});
    const auto read_relators = [&request](const std::string& typed) {
        std::istringstream list{typed};
        for (std::string relator; std::getline(list, relator, ',');)
            request.group.relators.push_back(parse_word(relator));
    };
    group
        .option("--relators", "R,R...", read_relators,
                "Words that are the identity (default: none)")
        .repeated();
    group
        .option(
            "--word", "W",
            [&request](const std::string& typed) { request.group.word = parse_word(typed); },
            "Letters a to z; a capital is the inverse of its small letter")
        .required();
    group.flag("--one-way", request.one_way,
               "Make the last step one-way, so that --together makes no difference");
    group.text("-o,--output", "FILE", request.output, "Where to write them; %d stands for 1 and 2")
        .required();
    return group;
}

void add_carve_options(Command& command, Request& request, const std::string& default_size) {
    CarveOptions& carve = request.carve;
    const auto read_size = [&request](const std::string& typed) {
        request.carve.size = parse_size(typed);
        request.has_size = true;
    };
    command.option("--size", "WxH", read_size,
                   "Width and height in tiles (default: " + default_size + ")");
    command.number("--loops", "K", carve.loops,
                   "Open K more walls, so that there are several routes");
    const cli::Option boxes = command.number(
        "--boxes", "N", carve.boxes, "Put N copies of the maze inside it", 0, max_carved_boxes);
    command
        .number("--depth", "D", request.depth, "No solution is shallower than D boxes (default: 3)")
        .needs(boxes);
}

struct Subcommand {
    Command command;
    void (*run)(const Request&);
};

std::vector<Subcommand> add_subcommands(Command& line, Request& request) {
    Command carve = line.subcommand("carve", "Carve a tile maze, and write it as .maze");
    add_carve_options(carve, request, "20x12");

    Command doubling =
        line.subcommand("doubling", "Write the maze whose one solution takes 2^(N+1) - 2 moves");
    doubling.number("N", "", request.levels, "The number of boxes", 0, max_family_size).required();

    Command random =
        line.subcommand("random", "Write a random maze in which folding merges most wires");
    random.number("--wires", "W", request.random.wires, "The number of wires", 2, max_family_size)
        .required();
    random.number("--boxes", "B", request.random.boxes, "The number of boxes", 1, max_family_size)
        .required();
    random.flag("--unsolvable", request.unsolvable, "Put the goal out of reach");

    Command tiles = add_tiles(line, request);
    const Command group = add_group(line, request);

    Command convert =
        line.subcommand("convert", "Write any reversible maze as .wires, or lay it out as tiles");
    convert.argument("MAZE", request.input,
                     "A .wires, a .maze or a maze editor's .json; - is standard input");
    convert.choice("--goal", request.goal, {{"exit", Goal::exit}, {"wire", Goal::wire}},
                   "Make the aim to leave the maze, or to reach a wire");
    convert.flag("--tiles", request.as_tiles, "Lay it out as tiles, as -o FILE.maze does");
    cli::add_read_options(convert, request.read);

    Command watch = line.subcommand("watch", "Animate carving, searching and the way out");
    add_carve_options(watch, request, "the terminal's, or 20x12 for a page");
    watch.choice("--solver", request.solver,
                 {{"dfs", Traversal::depth_first}, {"bfs", Traversal::breadth_first}},
                 "Search depth first (the default) or breadth first");

    for (Command command : {carve, doubling, random, tiles, watch})
        command.number("--seed", "S", request.seed,
                       "One seed gives one output, on every platform (default: 1)");
    for (Command command : {carve, doubling, random, convert})
        command.text("-o,--output", "FILE", request.output,
                     "Write to FILE instead of standard output");
    tiles.text("-o,--output", "FILE", request.output,
               "Write to FILE instead of standard output; %d stands for 1 to K");
    watch.text("-o,--output", "OUT.html", request.output,
               "Write one maze as a page, instead of using the terminal");
    for (Command command : {carve, doubling, random, tiles, group, convert, watch})
        cli::add_limit_options(command);

    return {{carve, run_carve}, {doubling, run_doubling}, {random, run_random}, {tiles, run_tiles},
            {group, run_group}, {convert, run_convert},   {watch, run_watch}};
}

cli::Exit run_command(int argc, const char* const* argv) {
    cli::CommandLine line{
        "mazegen",
        "Carve, generate, convert and watch mazes.",
        {{"mazegen watch", "watch mazes being carved and solved"},
         {"mazegen carve --size 24x24 --boxes 2 --depth 4 -o puzzle.maze", "a recursive puzzle"},
         {"mazegen convert examples/paper.wires -o paper.maze", "make a maze playable"},
         {"mazegen random --wires 1000000 --boxes 1000 -o big.wires", "a benchmark"},
         {"mazegen convert examples/paper.wires --goal wire", "change the kind of goal"}}};
    Request request;
    const std::vector<Subcommand> subcommands = add_subcommands(line, request);
    line.parse(argc, argv);
    request.carve.seed = request.random.seed = request.tiles.seed = request.seed;
    if (request.depth > 0U && request.carve.boxes == 0)
        throw Error{"--depth needs at least one box"};
    request.carve.depth = std::max(request.depth.value_or(request.carve.depth), 1U);
    request.random.solvable = !request.unsolvable;

    const Subcommand& chosen = *std::ranges::find_if(
        subcommands, [](const Subcommand& each) { return each.command.chosen(); });

    cli::set_phase("generating");
    chosen.run(request);
    return cli::Exit::yes;
}

}  // namespace
}  // namespace pds::maze::mazegen

int main(int argc, char** argv) {
    pds::cli::run([&] { return pds::maze::mazegen::run_command(argc, argv); });
}
