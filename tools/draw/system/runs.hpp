// The parts from which pictures of runs are made.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "draw/style.hpp"
#include "report/parts.hpp"

namespace pds::draw {

using report::Runs;

/// How a rule stands out: as a part of the first of the Runs, of the second, or not at all.
enum class Tone : std::uint8_t { stem, loop, plain };

/// A rule that a run takes.
struct Leg {
    RuleId rule{};
    Tone tone = Tone::plain;
    std::string mark;            ///< goes before the rule's text, as the numbers of its steps do
    std::optional<RuleId> next;  ///< after a pop between heads: its head is where the pop lands
};

/// A rule as the graph of its system writes it.
std::string rule_text(const Problem& problem, RuleId id, const Settings& settings,
                      bool both_ways = false);

struct PathPicture {
    Drawing drawing;
    std::map<RuleId, std::size_t> edge_of;       ///< for the rules that are written out
    std::map<StateId, diagram::NodeId> node_of;  ///< in a graph of states
};

/// The path on the whole graph, or alone if the graph is too big; none if the path is.
std::optional<PathPicture> draw_path(const Problem& problem, const std::vector<Leg>& path,
                                     const Settings& settings);

/// Steps that matter more than brief_steps() can know, by number, each with a remark or none.
using Milestones = std::map<Integer, std::pair<RuleId, std::string>>;

/// The path and the stack, under `claim` and then as in "in 5 steps, of weight 7".
Drawing draw_measured(const Problem& problem, const Witness& run, std::string claim,
                      const Settings& settings, const Milestones& milestones = {});

/// The graph alone, under a caption that says why.
Drawing draw_failure(const Problem& problem, std::string why, const Settings& settings);

/// A placed chart. Few and low stacks are drawn symbol by symbol. Of others the height is plotted,
/// in time that depends on the compressed size.
diagram::Diagram chart_stack(const Problem& problem, Runs runs, const Settings& settings);

/// Adds a stack, with its bottom left at `corner` and at least `width` wide. Returns its width.
double add_stack(diagram::Diagram& chart, const Problem& problem, const Replay& now,
                 diagram::Point corner, double width, double font_size);

}  // namespace pds::draw
