// Reading, making, converting and drawing mazes.
#include "python/mazes.hpp"

#include "pds/maze/carve.hpp"
#include "pds/maze/families.hpp"
#include "pds/maze/group.hpp"
#include "pds/maze/io.hpp"
#include "pds/maze/lay_out.hpp"
#include "python/long_text.hpp"
#include "python/parts.hpp"
#include "python/picture.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

using maze::TileMaze;
using maze::WireMaze;

SharedMaze read(const Source& source, const OptionalText& format, const OptionalText& name) {
    ReadOptions options{to_format(format), name};
    return search([&](const Job& job) {
        options.on_warning = job.warn;
        return SharedMaze{maze::read_maze(source, options), source.name()};
    });
}

std::vector<SharedMaze> read_all(const Source& source, const OptionalText& format) {
    return search([&, chosen = to_format(format)](const Job& job) {
        std::vector<SharedMaze> all;
        for (auto& [name, one] :
             maze::read_mazes(source, {.format = chosen, .on_warning = job.warn}))
            all.emplace_back(std::move(one), name.empty() ? source.name() : name);
        return all;
    });
}

SharedMaze carve(std::uint32_t width, std::uint32_t height, std::uint32_t loops,
                 std::uint32_t boxes, std::uint32_t depth, std::uint64_t seed) {
    return search([&](const Job& job) {
        return SharedMaze{
            maze::carve({{width, height}, loops, boxes, depth, seed}, job.budget).maze, "carved"};
    });
}

SharedMaze random_tiles(std::uint32_t width, std::uint32_t height, std::uint32_t boxes,
                        double density, double one_way, std::uint64_t seed) {
    return search([&](const Job& job) {
        return SharedMaze{
            maze::random_tiles({{width, height}, boxes, density, one_way, seed}, job.budget),
            "tiles"};
    });
}

SharedMaze from_family(const std::string& name, const std::function<void(const Sink&)>& write) {
    return search([&](const Job& job) {
        return SharedMaze{maze::read_wires({name, written_within(job.budget, write)}), name};
    });
}

SharedMaze doubling(std::uint32_t levels) {
    return from_family("doubling", [=](const Sink& sink) { maze::write_doubling(levels, sink); });
}

SharedMaze random_wires(std::uint32_t wires, std::uint32_t boxes, bool solvable,
                        std::uint64_t seed) {
    return from_family("random", [=](const Sink& sink) {
        maze::write_random({wires, boxes, solvable, seed}, sink);
    });
}

std::pair<SharedMaze, SharedMaze> group(const py::object& relators, std::string word,
                                        bool one_way) {
    const maze::WordProblem problem{to_names(relators), std::move(word)};
    auto [first, second] = search([&](const Job&) {
        return group_mazes(problem, one_way ? maze::LastStep::one_way : maze::LastStep::two_way);
    });
    return {{std::move(first), "first"}, {std::move(second), "second"}};
}

SystemPointer to_system(const SharedMaze& self, bool dpda) {
    return search([&](const Job&) {
        draw::Settings settings;
        Problem problem = dpda ? to_dpda(*self.maze) : problem_to_draw(*self.maze, true, settings);
        return std::make_shared<System>(std::move(problem), self.name, std::move(settings));
    });
}

SharedMaze to_wires(const SharedMaze& self, const OptionalText& goal) {
    return search([&, kind = choose<maze::Goal>("goal", goal, {"exit", "wire"})](const Job&) {
        WireMaze wires = maze::to_wires(*self.maze);
        return SharedMaze{kind ? with_goal(std::move(wires), *kind) : std::move(wires), self.name};
    });
}

SharedMaze to_tiles(const SharedMaze& self) {
    const auto* wires = std::get_if<WireMaze>(self.maze.get());
    if (!wires) return self;
    return search(
        [&](const Job& job) { return SharedMaze{maze::to_tiles(*wires, job.budget), self.name}; });
}

std::string export_text(const SharedMaze& self) {
    return search([&](const Job&) {
        return written([&](const Sink& sink) {
            if (const auto* tiles = std::get_if<TileMaze>(self.maze.get()))
                write_tiles(*tiles, sink);
            else
                write_wires(std::get<WireMaze>(*self.maze), sink);
        });
    });
}

Picture draw_plan(const SharedMaze& self, MaxNodes max_nodes, bool solution) {
    return paint({}, max_nodes, [&](const draw::Settings& settings) {
        return draw_maze(*self.maze, solution, settings);
    });
}

std::string describe(const SharedMaze& self) {
    const auto text = [&](const std::string& size, std::size_t boxes) {
        return fmt::format("<Maze '{}' of {} and {}>", self.name, size,
                           counted(boxes, "box", "boxes"));
    };
    if (const auto* tiles = std::get_if<TileMaze>(self.maze.get()))
        return text(fmt::format("{}x{} tiles", tiles->grid.width, tiles->grid.height),
                    tiles->boxes.size());
    const auto& wires = std::get<WireMaze>(*self.maze);
    return text(counted(wires.wires.size(), "wire"), wires.boxes.size());
}

}  // namespace

void add_mazes(py::module_& module) {
    const py::none none;
    const maze::CarveOptions carved;
    const maze::RandomTilesOptions tiled;
    auto added = add_class<SharedMaze>(module, "Maze", "A recursive maze, of wires or of tiles.");
    def_readers(added, read, py::kw_only{}, "format"_a = none, "maze"_a = none);
    def_draw(added, draw_plan, "Its wires or tiles, perhaps with a shortest solution.",
             "solution"_a = false);
    added
        .def_static("load_all", from_file(read_all), "Reads every maze of an editor's export.",
                    "path"_a, py::kw_only{}, "format"_a = none)
        .def_static("carve", carve, "Tiles. With boxes, a solution must go `depth` of them deep.",
                    "width"_a, "height"_a, py::kw_only{}, "loops"_a = carved.loops,
                    "boxes"_a = carved.boxes, "depth"_a = carved.depth, "seed"_a = carved.seed)
        .def_static("random_tiles", random_tiles, "A small maze that can be won.", "width"_a,
                    "height"_a, py::kw_only{}, "boxes"_a = tiled.boxes, "density"_a = tiled.density,
                    "one_way"_a = tiled.one_way, "seed"_a = tiled.seed)
        .def_static("doubling", doubling, "Wires whose solution has 2**(levels + 1) - 2 moves.",
                    "levels"_a)
        .def_static("random_wires", random_wires, "wires"_a, "boxes"_a, py::kw_only{},
                    "solvable"_a = true, "seed"_a = maze::RandomOptions{}.seed)
        .def_static("group", group,
                    "Two mazes that can be won together exactly if the word is the identity.",
                    "relators"_a, "word"_a, py::kw_only{}, "one_way"_a = false)
        .def_property_readonly("name", [](const SharedMaze& self) { return self.name; })
        .def("to_system", to_system, "A system with the same answer; on tiles, labels are keys.",
             py::kw_only{}, "dpda"_a = false)
        .def("to_wires", to_wires, "The goal may become 'exit' or 'wire'.", py::kw_only{},
             "goal"_a = none)
        .def("to_tiles", to_tiles)
        .def("export", export_text, "The text in `.wires` or `.maze` form.")
        .def("__repr__", describe);
}

}  // namespace pds::python
