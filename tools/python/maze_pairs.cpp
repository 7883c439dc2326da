// Mazes on one keyboard.
#include <deque>

#include "pds/maze/pair.hpp"
#include "python/mazes.hpp"
#include "python/parts.hpp"
#include "python/picture.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

using maze::Finish;

/// Boards, with the games and mazes that they refer to.
class Table {
public:
    Table(std::vector<SharedMaze> mazes, bool together)
        : mazes_(std::move(mazes)), finish_(together ? Finish::together : Finish::own_time) {
        if (mazes_.empty()) throw Error{"there is no maze"};
        for (const SharedMaze& each : mazes_) {
            const auto* tiles = std::get_if<maze::TileMaze>(each.maze.get());
            if (!tiles) throw Error{each.name + " has no geometry for keys; use its to_tiles()"};
            boards_.push_back({each.name, &games_.emplace_back(*tiles)});
        }
    }
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() = default;

    [[nodiscard]] std::span<const maze::Board> boards() const { return boards_; }
    [[nodiscard]] std::span<const maze::Board, 2> pair() const { return boards().first<2>(); }
    [[nodiscard]] Finish finish() const { return finish_; }

private:
    std::vector<SharedMaze> mazes_;
    Finish finish_;
    std::deque<maze::Game> games_;
    std::vector<maze::Board> boards_;
};

struct Outcome {
    std::shared_ptr<const Table> table;
    maze::PairAnswer answer;
};

Outcome solve_both(const SharedMaze& first, const SharedMaze& second, bool together,
                   bool shortest) {
    return search([&](const Job& job) {
        const auto table = std::make_shared<const Table>(std::vector{first, second}, together);
        return Outcome{table, solve_pair(table->pair(), {table->finish(), shortest, job.budget})};
    });
}

py::object press(const std::vector<SharedMaze>& mazes, std::string_view keys, bool together) {
    const Table table{mazes, together};
    const maze::Playback playback =
        replay(table.boards(), maze::read_keys({"keys", keys}), table.finish());
    std::vector<std::string> positions;
    positions.reserve(mazes.size());
    for (std::size_t board = 0; board < mazes.size(); ++board)
        positions.push_back(
            describe(playback.endings[board].position, table.boards()[board].game->maze()));
    return support("Playback")(playback.solved, to_python(positions));
}

std::string_view result(const Outcome& self) {
    constexpr std::array<std::string_view, 3> names{"solved", "impossible", "unknown"};
    return names.at(index(self.answer.verdict));
}

bool is_solved(const Outcome& self) {
    if (self.answer.verdict == Verdict::unknown) {
        PyErr_SetString(support("Stopped").ptr(), self.answer.reason.c_str());
        throw py::error_already_set{};
    }
    return self.answer.verdict == Verdict::reachable;
}

OptionalText keys(const Outcome& self) {
    return self.answer.keys ? OptionalText{maze::spell(*self.answer.keys)} : std::nullopt;
}

OptionalText proof(const Outcome& self) {
    return self.answer.proof ? OptionalText{to_string(*self.answer.proof)} : std::nullopt;
}

SystemPointer abstraction(const Outcome& self) {
    if (!self.answer.refuted_by) return nullptr;
    return search([&](const Job& job) {
        const std::string text = written([&](const Sink& sink) {
            write_abstraction(self.table->pair(), self.table->finish(), *self.answer.refuted_by,
                              sink, job.budget);
        });
        return std::make_shared<System>(read_problem(Source{"<abstraction>", text}),
                                        "<abstraction>");
    });
}

Picture draw_pairs(const Outcome& self, MaxNodes max_nodes) {
    constexpr std::size_t most_keys = 1000;
    return paint({}, max_nodes, [&](const draw::Settings& settings) {
        const maze::PairGraph graph = explore_pairs(self.table->pair(), self.table->finish(),
                                                    self.answer, most_keys, settings.cut_nodes);
        draw::Drawing drawing{{draw::draw_product(graph, self.table->pair())}};
        if (self.answer.keys)
            drawing.film = [self](const std::string&) {
                return draw::film(self.table->boards(), *self.answer.keys);
            };
        return drawing;
    });
}

std::string describe_outcome(const Outcome& self) {
    if (self.answer.verdict == Verdict::reachable && self.answer.keys)
        return "<solved in " + counted(self.answer.keys->size(), "key") + ">";
    return fmt::format("<{}: {}>", result(self), self.answer.reason);
}

}  // namespace

void add_maze_pairs(py::module_& module) {
    auto added = add_class<Outcome>(
        module, "PairAnswer", "It is true if solved. If it is unknown, bool() raises Stopped.");
    def_draw(added, draw_pairs, "Pairs of positions on a grid. Its html() replays the keys.");
    added.def("__bool__", is_solved)
        .def_property_readonly("result", result, "'solved', 'impossible' or 'unknown'.")
        .def_property_readonly("keys", keys, "The best solution found, or None.")
        .def_property_readonly(
            "lower_bound", [](const Outcome& self) { return self.answer.lower_bound; },
            "No solution has fewer keys.")
        .def_property_readonly("proof", proof, "The kind of an impossibility, or None.")
        .def_property_readonly(
            "reason", [](const Outcome& self) { return self.answer.reason; },
            "That proof in words, or the limit that was met.")
        .def("abstraction", abstraction, "The system that refutes the pair, if one does.")
        .def("__repr__", describe_outcome);
    module
        .def(
            "solve_pair", solve_both,
            "Does one sequence of keys win both mazes, each in its own time or `together`? That is "
            "undecidable, so a limit gives 'unknown' with the bounds so far.",
            "first"_a, "second"_a, py::kw_only{}, "together"_a = false, "shortest"_a = false)
        .def("replay", press, "Presses the keys N, E, S and W in each maze.", "mazes"_a, "keys"_a,
             py::kw_only{}, "together"_a = false);
}

}  // namespace pds::python
