// From one kind of maze to another, and from mazes to pushdown systems. All take linear time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pds/maze/tiles.hpp"
#include "pds/maze/wires.hpp"
#include "pds/problem.hpp"

namespace pds::maze {

/// A maze as its file gave it.
using Maze = std::variant<WireMaze, TileMaze>;

/// A tile maze's connected tiles as wires. Exits become outer pins, and links inner ones.
struct TileWires {
    WireMaze maze;  ///< a wire is called after its first tile, as in `r3c12`
    /// By TileId; none for a tile with no pin, player or trophy among those connected to it.
    std::vector<std::optional<WireId>> wire_of_tile;
    /// Describes a move that cannot be taken back. If there is one, the wires allow more than the
    /// tiles do; otherwise both have the same answer.
    std::optional<std::string> one_way;
};

TileWires trace_wires(const TileMaze& tiles);

/// Throws Error for a tile maze with a one-way move.
WireMaze to_wires(Maze maze);

/// To leave the maze, or to reach a marked wire.
enum class Goal : std::uint8_t { exit, wire };

/// A maze with the same answer and that kind of goal. If the kind changes, the old maze goes inside
/// a new box, and a solution takes two more moves.
WireMaze with_goal(WireMaze maze, Goal goal);

/// States and symbols keep the ids of the wires and boxes. The rules are the dual edges in order,
/// as in `α <> <--> β <A> "A.4"`.
Problem to_problem(WireMaze maze);

/// A state is a tile, as in `r3c12`, and symbols keep the ids of the boxes. Each move is a rule
/// whose label is its key, so a run's labels are the keys to press.
Problem to_problem(const TileMaze& maze);

Problem to_problem(Maze maze);

/// The paper's deterministic automaton: the stack starts as a bottom symbol, and the extra move
/// `done` pops it where the maze is won.
Problem to_dpda(Maze maze);

}  // namespace pds::maze
