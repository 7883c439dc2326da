// A run, or a stem and a loop: the path, the stack along it, and a long run's program. A path
// that is too big for a graph gives path to an outline of the run.
#include <fmt/format.h>

#include <array>
#include <tuple>

#include "draw/system/rule_graph.hpp"
#include "draw/system/runs.hpp"
#include "pds/brief.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;

constexpr const char* holds = "the property holds, so there is no run to draw";

/// The legs of short runs, marked with the numbers of their steps.
std::vector<Leg> numbered_path(const Problem& problem, Runs runs, NodeKind nodes,
                               const Milestones& milestones) {
    std::vector<Leg> steps;
    for (std::size_t run = 0; run < runs.size(); ++run)
        for (const Step& step : runs[run]->steps())
            steps.push_back({step.rule, make_id<Tone>(run)});
    const auto loop = std::ranges::find(steps, Tone::loop, &Leg::tone);

    std::vector<Leg> path;
    std::map<std::tuple<RuleId, Tone, std::optional<RuleId>>, std::vector<std::string>> numbers;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        const auto next = step + 1 == steps.end() ? loop : step + 1;
        if (nodes == NodeKind::heads && next != steps.end() &&
            problem.rule(step->rule).right.empty())
            step->next = next->rule;
        std::vector<std::string>& own = numbers[{step->rule, step->tone, step->next}];
        if (own.empty()) path.push_back(*step);
        const std::int64_t number = step - steps.begin() + 1;
        own.push_back(std::to_string(number) +
                      (milestones.contains(number) ? milestones.at(number).second : ""));
    }
    for (Leg& leg : path)
        leg.mark = fmt::format("({}) ", listed(numbers[{leg.rule, leg.tone, leg.next}], 4, ", "));
    return path;
}

/// The legs of long runs. One that the listing calls `#7` is marked so.
std::vector<Leg> program_path(const Problem& problem, Runs runs) {
    std::vector<Leg> path;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (const RuleId rule : runs[run]->rules_used()) {
            const std::string name = move_name(problem, rule);
            const bool is_number = name.starts_with('#') || name.starts_with("~#");
            path.push_back({rule, make_id<Tone>(run), is_number ? name + "  " : ""});
        }
    }
    return path;
}

/// The program from the whole run downward, in the notation of pdsreach. A line that is cut ends
/// in an ellipsis.
std::string listing(const Problem& problem, const Witness& run, std::string_view name,
                    std::size_t most) {
    if (run.part_count() == 0) return {};
    const std::size_t items_a_part = 12 * most / std::min(run.part_count(), most);
    std::vector<std::string> lines;
    for (std::size_t part = run.part_count(); part-- > 0 && lines.size() <= most;) {
        const std::span<const Witness::Item> items = run.part(make_id<PartId>(part));
        std::vector<std::string> names;
        for (const Witness::Item item : items.first(std::min(items.size(), items_a_part)))
            names.push_back(item.is_part() ? fmt::format("${}", index(item.part()))
                                           : move_name(problem, item.rule()));
        if (names.size() < items.size()) names.emplace_back("…");
        lines.push_back((lines.empty() ? std::string{name} : fmt::format("${}", part)) + " = " +
                        wrapped(names, "", 100));
    }
    return listed(lines, most, "\n") + '\n';
}

/// The last three, and as many brief steps and milestones as fit: the latest, and remarked ones
/// first.
Milestones steps_to_keep(const Problem& problem, const Witness& run, Milestones kept,
                         std::size_t most) {
    for (const auto& steps :
         {brief_steps(problem, run, {most, true}), numbered_steps(run, {3, true})})
        for (const auto& [number, rule] : steps) kept.insert({number, {rule, {}}});
    for (const bool remarked_too : {false, true})
        for (auto step = kept.begin(); kept.size() > most && step != std::prev(kept.end(), 3);)
            step = remarked_too || step->second.second.empty() ? kept.erase(step) : std::next(step);
    return kept;
}

/// A column of such steps.
Drawing outline(const Problem& problem, Runs runs, const Settings& settings,
                const Milestones& milestones) {
    const std::size_t most = std::max<std::size_t>(2 * settings.cut_nodes / 3 / runs.size(), 4);
    Diagram column{.look = {{"rankdir", "TB"}, {"ranksep", "0.02"}}};
    column.add(role_node(spell(problem, runs.front()->start), {.start = true}, settings.words));
    Integer before;  // the steps of earlier runs
    Integer shown;   // the number of the last step in the column
    const auto append = [&](diagram::Node node, const Integer& skipped) {
        const auto last = make_id<diagram::NodeId>(column.nodes.size() - 1);
        column.add({last, column.add(std::move(node)),
                    skipped == 0 ? "" : "  " + counted_briefly(skipped, settings.words.step),
                    skipped == 0 ? diagram::Look{} : stroke(grey, 1, "dashed")});
    };
    for (std::size_t at = 0; at < runs.size(); before += runs[at++]->length()) {
        for (const auto& [own, step] : steps_to_keep(problem, *runs[at], milestones, most)) {
            const Integer number = before + own;
            const auto& [rule, remark] = step;
            const Rule sides = problem.rule(rule);
            std::string text = fmt::format("({}) {}", shortened(number.to_string(), true, 7),
                                           rule_text(problem, rule, settings));
            if (sides.from != sides.to) text += ", to " + shortened(problem.states[sides.to]);
            diagram::Look look =
                stroke(at == 0 ? blue : vermilion, 1, at == 0 ? "filled" : "dashed");
            look.insert(look.end(),
                        {{"height", "0.3"}, {"fillcolor", remark.empty() ? white : highlight}});
            append({text + remark, look}, number + -(std::exchange(shown, number) + 1));
        }
    }
    const std::string end = spell(problem, runs.front()->end(problem, 6));
    if (runs.size() == 1) append(role_node(end, {.target = true}, settings.words), 0);
    return {{column},
            {fmt::format("showing {} of {}", column.nodes.size() - 3 + runs.size(),
                         counted_briefly(before, settings.words.step))}};
}

Drawing draw_runs(const Problem& problem, Runs runs, std::string caption, const Settings& settings,
                  const Milestones& milestones = {}) {
    const Integer length = report::length_of(runs);
    const bool is_short = length <= static_cast<std::int64_t>(settings.max_steps);
    const std::vector<Leg> legs =
        is_short ? numbered_path(problem, runs, nodes_for(problem, settings), milestones)
                 : program_path(problem, runs);
    const auto path =
        is_short || milestones.empty() ? draw_path(problem, legs, settings) : std::nullopt;
    Drawing drawing = path ? path->drawing : outline(problem, runs, settings, milestones);
    Diagram& picture = drawing.frames.front();
    picture = place(std::move(picture));
    picture.caption = std::move(caption);
    Diagram panel = chart_stack(problem, runs, settings);
    if (path ? !is_short : length > 1'000'000) {
        const std::size_t most = std::max<std::size_t>(settings.max_nodes / 3, 2);
        std::string text = listing(problem, *runs.front(), runs.size() == 1 ? "run" : "stem", most);
        if (runs.size() > 1) text += listing(problem, *runs.back(), "loop", most);
        if (text.find("…\n") != std::string::npos)
            drawing.notes.emplace_back("the program is abridged");
        text.resize(text.size() - 1);
        const diagram::Rect chart = panel.bounds();
        const double drop = 16 + (diagram::text_size(text, diagram::edge_font_size).y / 2);
        panel.add_text(text, {chart.top_left().x, chart.bottom_right().y + drop}, 1);
    }
    const diagram::Rect graph = picture.bounds();
    const bool is_tall = path && graph.size.y > 2 * graph.size.x;
    const diagram::Point offset =
        is_tall ? diagram::Point{graph.size.x + 30, 0} : diagram::Point{0, graph.size.y + 20};
    picture.add(panel, graph.top_left() + offset - panel.bounds().top_left());
    return drawing;
}

}  // namespace

Drawing draw_measured(const Problem& problem, const Witness& run, std::string claim,
                      const Settings& settings, const Milestones& milestones) {
    claim += " in " + counted_briefly(run.length(), settings.words.step);
    if (problem.weights().size() > 1)
        claim += ", of weight " + shortened(run.weight(problem).to_string(problem.weight_width()));
    if (!milestones.empty()) claim += ". ⇒ marks a move of the monitor";
    return draw_runs(problem, std::array{&run}, std::move(claim), settings, milestones);
}

Drawing draw_run(const Problem& problem, const Answer& answer, const Settings& settings) {
    if (answer.reason) throw Stopped{*answer.reason};
    if (!answer.witness)
        return draw_failure(problem, "unreachable, so there is no run to draw", settings);
    const std::string claim = fmt::format("From the start to the {}", settings.words.target);
    Drawing drawing = draw_measured(problem, *answer.witness, claim, settings);
    if (answer.unbounded) drawing.frames.front().caption += ".\nNo run has least weight";
    return drawing;
}

Drawing draw_violation(const Problem& problem, const Problem& monitor, const MonitorAnswer& answer,
                       const Settings& settings) {
    if (answer.reason) throw Stopped{*answer.reason};
    if (!answer.witness) return draw_failure(problem, holds, settings);
    Milestones milestones;
    for (const MonitoredStep& step : answer.brief_steps({10 * settings.max_nodes, true})) {
        const std::optional<StateId> to = step.moves_monitor_to;
        milestones[step.number] = {step.rule, to ? " ⇒ " + shortened(monitor.states[*to]) : ""};
    }
    return draw_measured(problem, *answer.witness, "Violated", settings, milestones);
}

Drawing draw_violation(const Problem& problem, const TemporalAnswer& answer,
                       const Settings& settings) {
    if (answer.reason) throw Stopped{*answer.reason};
    if (!answer.counterexample) return draw_failure(problem, holds, settings);
    const Lasso& lasso = *answer.counterexample;
    const std::string stem = counted_briefly(lasso.stem.length(), settings.words.step);
    const Integer loop = lasso.loop.length();
    std::string caption =
        loop == 0
            ? fmt::format("Violated: after {} no rule applies, and the run stays there", stem)
            : fmt::format("Violated: a stem of {} (solid), then for ever a loop of {} (dashed)",
                          stem, counted_briefly(loop, settings.words.step));
    if (lasso.broken_after)
        caption += ".\nThe property breaks at step " + shortened(lasso.broken_after->to_string());
    return draw_runs(problem, std::array{&lasso.stem, &lasso.loop}, std::move(caption), settings);
}

}  // namespace pds::draw
