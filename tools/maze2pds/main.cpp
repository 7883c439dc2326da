#include <optional>
#include <string>
#include <utility>

#include "common/command_line.hpp"
#include "common/limits.hpp"
#include "common/output.hpp"
#include "common/problem_options.hpp"
#include "common/run.hpp"
#include "pds/maze/io.hpp"

namespace pds::cli {
namespace {

Exit maze2pds(int argc, const char* const* argv) {
    CommandLine line{
        "maze2pds",
        "Write a recursive maze as a pushdown system with the same answer.",
        {{"maze2pds examples/paper.wires", "one two-way rule for each way into a box"},
         {"maze2pds examples/paper.wires --dpda -o paper.pds", "the deterministic automaton"}}};
    std::string path;
    std::optional<std::string> output_path;
    bool dpda = false;
    ReadOptions read;
    line.argument("MAZE", path, "A .wires, a .maze or a maze editor's .json; - is standard input");
    line.flag("--dpda", dpda,
              "Write the deterministic automaton, with a bottom symbol and the move 'done'");
    line.text("-o,--output", "FILE", output_path, "Write to FILE instead of standard output");
    add_read_options(line, read);
    add_limit_options(line);
    line.parse(argc, argv);

    check_files({path}, output_path);
    set_phase("reading");
    maze::Maze maze = maze::read_maze(Source::open(path), read);
    const Problem problem =
        dpda ? maze::to_dpda(std::move(maze)) : maze::to_problem(std::move(maze));
    set_phase("writing");
    write_output(output_path, [&](const Sink& sink) { write_pds(problem, sink); });
    return Exit::yes;
}

}  // namespace
}  // namespace pds::cli

int main(int argc, char** argv) {
    pds::cli::run([&] { return pds::cli::maze2pds(argc, argv); });
}
