// Pictures of systems, mazes and runs. A view gives a Drawing, and the last three functions make it
// ready for a file. The views throw Stopped at a limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pds/draw/diagram.hpp"
#include "pds/maze/convert.hpp"
#include "pds/maze/pair.hpp"
#include "pds/monitor.hpp"
#include "pds/temporal.hpp"
#include "pds/word.hpp"

namespace pds::draw {

/// What a node of a system's graph stands for. A head is a state with a top symbol.
enum class NodeKind : std::uint8_t { states, heads };

/// How a graph writes its rules.
enum class Notation : std::uint8_t {
    rules,     ///< `a: <Z> → <A Z>`
    textbook,  ///< `a, Z → AZ`, between circles, with a start arrow and double circles
    moves,     ///< `A.4`, in the colour of its box, for a rule that only pushes or only pops
};

/// What the pictures call things.
struct Words {
    std::string_view state = "state";
    std::string_view step = "step";
    std::string_view target = "target";

    [[nodiscard]] bool are_of_wires() const { return state == "wire"; }
};

struct Settings {
    Words words;
    std::size_t max_nodes = 60;  ///< a larger graph is cut to the part around the query
    std::size_t cut_nodes = 24;  ///< the size of that part
    std::size_t max_steps = 60;  ///< a longer run is shown as a straight-line program
    std::optional<NodeKind> nodes;
    std::optional<Notation> notation;  ///< by default, a textbook's for JFLAP and moves for wires
    /// By StateId: where a textbook's picture has its states, up to scale; or empty, for dot's.
    std::vector<diagram::Point> positions;
    /// A folding that would take more frames, merge by merge, is shown round by round.
    std::size_t max_fold_frames = std::numeric_limits<std::size_t>::max();
    bool name_wires = false;  ///< on tiles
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
    std::vector<std::string> notes;        ///< what was left out, for want of `max_nodes`
    /// Replaces the caption of a single frame, and stands above several.
    std::optional<std::string> title;
    std::optional<std::string> failure;  ///< why a run that was asked for is not there
    /// If set, page() gives this in place of the frames. It takes the title.
    std::function<std::string(std::string)> film;
};

/// States as nodes and moves as edges, in the colour of the symbol that they push.
Drawing draw_dual(const Problem& problem, const Settings& settings);

/// States or heads as nodes, and rules on the edges.
Drawing draw_system(const Problem& problem, const Settings& settings);

/// A maze as the problem that the other views draw; sets `settings.words` to suit it. Connected
/// tiles count as one wire, unless `keep_tiles` is set or a move is one-way.
Problem problem_to_draw(maze::Maze maze, bool keep_tiles, Settings& settings);

/// A maze as its boxes, pins and wires, or as its tiles, perhaps with a shortest solution. On tiles
/// that has a frame for each depth, and a film.
Drawing draw_maze(const maze::Maze& maze, bool with_solution, const Settings& settings);
/// Boxes, pins and wires alone. A `solution` is a run of `problem`, which is to_problem(maze).
Drawing draw_circuit(const maze::WireMaze& maze, const Problem& problem,
                     const std::optional<Witness>& solution, const Settings& settings);

/// A part of the product of two mazes, as a grid with the positions of one maze on each axis.
diagram::Diagram draw_product(const maze::PairGraph& graph, std::span<const maze::Board, 2> boards);
/// An HTML page that presses the keys on the boards side by side. Throws Error if they are too
/// many.
std::string film(std::span<const maze::Board> boards, std::span<const maze::Key> keys);

/// The graph, two frames for each merge of the engine or one for each round, and the verdict.
/// Throws Error unless the system is reversible.
Drawing draw_folding(const Problem& problem, const Settings& settings);

/// The automaton of post* or pre*. Throws Error if the problem lacks the set to begin with.
Drawing draw_automaton(const Problem& problem, Direction direction, const Settings& settings);

/// An answer's run on the graph, above the stack along it; or the graph alone, with a `failure`. A
/// path too big for that becomes a column of the last steps and of those that brief_steps() keeps.
Drawing draw_run(const Problem& problem, const Answer& answer, const Settings& settings);
Drawing draw_violation(const Problem& problem, const TemporalAnswer& answer,
                       const Settings& settings);
Drawing draw_violation(const Problem& problem, const Problem& monitor, const MonitorAnswer& answer,
                       const Settings& settings);
/// A run that accepts `word`, or else one that reads most of it: a frame a step, with the tape and
/// the stack. A run of over `max_steps` is drawn as a witness.
Drawing draw_word(const Problem& problem, const Word& word, const WordAnswer& answer,
                  const Settings& settings);

/// A sheet of more frames would be unreadable.
inline constexpr std::size_t most_on_a_sheet = 16;
/// Keeps no more than so many frames: the first ones and the last. If it drops any, it adds a note
/// and gives true.
bool cut_to_sheet(Drawing& drawing);

/// Each frame with its caption and the notes. All have one size, so that nodes stay in place.
std::vector<diagram::Diagram> separate_pictures(const Drawing& drawing);
/// The frames as one picture, in rows.
diagram::Diagram sheet(const Drawing& drawing, std::optional<std::size_t> columns = std::nullopt);
/// The frames as one HTML page that steps through them.
std::string page(const Drawing& drawing);

}  // namespace pds::draw
