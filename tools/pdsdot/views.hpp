// The views of pdsdot. Each gives diagrams, which publish.hpp turns into files. All throw Stopped
// at a limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagram/diagram.hpp"
#include "pds/maze/wires.hpp"
#include "pds/solve.hpp"
#include "pds/temporal.hpp"

namespace pds::draw {

/// What a node of a system's graph stands for. A head is a state with a top symbol.
enum class NodeKind : std::uint8_t { states, heads };

/// What the pictures call things.
struct Words {
    std::string_view state = "state";
    std::string_view step = "step";
    std::string_view target = "target";

    [[nodiscard]] bool are_of_wires() const { return state == "wire"; }
};

Words words_for(const maze::WireMaze& maze);

struct Settings {
    Words words;
    std::size_t max_nodes = 60;  ///< a larger graph is cut to the part around the query
    std::size_t cut_nodes = 24;  ///< the size of that part
    std::size_t max_steps = 60;  ///< a longer run is shown as a straight-line program
    std::optional<NodeKind> nodes;
    Budget budget;

    [[nodiscard]] std::size_t max_edges() const { return 2 * max_nodes; }
    /// These settings with `max_nodes` at the number to draw, of a graph that has `size` nodes.
    [[nodiscard]] Settings for_graph_of(std::size_t size) const {
        Settings fitted = *this;
        if (size > max_nodes) fitted.max_nodes = cut_nodes;
        return fitted;
    }
};

struct Drawing {
    std::vector<diagram::Diagram> frames;  ///< at least one, each with a caption
    std::vector<std::string> notes;        ///< what was left out, and which option shows more
};

/// States as nodes and moves as edges, in the colour of the symbol that they push.
Drawing draw_dual(const Problem& problem, const Settings& settings);

/// States or heads as nodes, and rules on the edges.
Drawing draw_system(const Problem& problem, const Settings& settings);

/// Boxes, pins and wires. A `solution` is a run of to_problem(maze).
Drawing draw_circuit(const maze::WireMaze& maze, const std::optional<Witness>& solution,
                     const Settings& settings);

/// The graph, two frames for each merge of the engine, and the verdict. Throws Error unless the
/// system is reversible.
Drawing draw_folding(const Problem& problem, const Settings& settings);

/// The automaton of post* or pre*. Throws Error if the problem lacks the set to begin with.
Drawing draw_automaton(const Problem& problem, Direction direction, const Settings& settings);

/// A run on the graph, above the stack along it.
Drawing draw_witness(const Problem& problem, const Witness& run, const Settings& settings);
Drawing draw_lasso(const Problem& problem, const Lasso& lasso, const Settings& settings);

/// The graph of draw_witness(), for when there is no run to show.
Drawing draw_no_witness(const Problem& problem, std::string caption, const Settings& settings);

}  // namespace pds::draw
