// An automaton reading a word: a frame for each step, with the tape and the stack.
#include <fmt/format.h>

#include "draw/system/runs.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;
using diagram::Point;
using diagram::Rect;

constexpr double font_size = 15;
constexpr double cell_size = 26;

/// From `at` to the right. The head stands before the next letter.
void add_tape(Diagram& frame, Point at, const Word& word, std::size_t read) {
    constexpr std::size_t most = 24;
    const std::size_t first = read - (read % most);
    frame.add_text(first > 0 ? "input …" : "input", at - Point{8, 0}, -1, 13, stroke(grey));
    for (std::size_t letter = first; letter <= std::min(word.size(), first + most); ++letter) {
        const Point head = at + Point{0, cell_size / 2};
        if (letter == read)
            frame.shapes.push_back({{head, head + Point{6, 10}, head + Point{-6, 10}}, blue});
        if (letter == word.size()) break;
        const std::string text = letter == first + most ? "…" : spell_letter(word[letter]);
        const Point size{std::max(cell_size, diagram::text_size(text, font_size).x + 10),
                         cell_size};
        frame.add(cell(text, {at + Point{size.x / 2, 0}, size},
                       letter < read ? Shades{grey, "#dddddd"} : Shades{ink, white}, font_size));
        at.x += size.x;
    }
}

Drawing draw_steps(const Problem& problem, const Word& word, const Witness& run,
                   const Settings& settings) {
    Settings by_states = settings;
    by_states.nodes = NodeKind::states;
    std::vector<Leg> path;
    for (const RuleId rule : run.rules_used()) path.push_back({rule});
    std::optional<PathPicture> picture = draw_path(problem, path, by_states);
    if (!picture || run.length() > static_cast<std::int64_t>(settings.max_steps))
        return draw_measured(problem, run, "The run", settings);

    const Diagram graph = place(picture->drawing.frames.front());
    const Rect bounds = graph.bounds();
    Drawing drawing{.notes = picture->drawing.notes};
    Replay now{run.start};
    const Alphabet alphabet{problem};
    std::size_t read = 0;
    const auto add_frame = [&](std::string caption) -> Diagram& {
        Diagram& frame = drawing.frames.emplace_back(graph);
        frame.caption = std::move(caption);
        if (const auto node = picture->node_of.find(now.state()); node != picture->node_of.end())
            frame.nodes[index(node->second)].look.emplace_back("fillcolor", highlight);
        add_tape(frame, {bounds.top_left().x + 50, bounds.bottom_right().y + 36}, word, read);
        add_stack(frame, problem, now, bounds.bottom_right() + Point{24, -14}, 32, font_size);
        frame.add_text("stack", bounds.bottom_right() + Point{24, -2}, 1, 13, stroke(grey));
        return frame;
    };
    add_frame("The start");
    for (const Step& step : run.steps()) {
        now.apply(problem.rule(step.rule));
        read += alphabet.letters_of(problem.label(step.rule)).size();
        const std::string rule = rule_text(problem, step.rule, settings);
        Diagram& frame = add_frame(fmt::format("Step {}: {}", drawing.frames.size(), rule));
        frame.edges[picture->edge_of.at(step.rule)].look = stroke(vermilion, 2.4);
    }
    return drawing;
}

}  // namespace

Drawing draw_word(const Problem& problem, const Word& word, const WordAnswer& answer,
                  const Settings& settings) {
    if (answer.reason) throw Stopped{*answer.reason};
    const Rejection rejection = answer.rejection.value_or(Rejection{});
    const std::optional<Witness> run = answer.witness ? answer.witness : rejection.run;
    std::string verdict =
        "rejected: no run reads more than " + counted(rejection.letters_read, "letter");
    if (rejection.letters_read == word.size())
        verdict = "rejected: no run that reads all of it accepts";
    if (!run) return draw_failure(problem, verdict, settings);
    Drawing drawing = draw_steps(problem, word, *run, settings);
    if (!answer.witness) drawing.failure = verdict;
    drawing.frames.back().caption += "\nThe word is " + drawing.failure.value_or("accepted");
    return drawing;
}

}  // namespace pds::draw
