// The stack along a run.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <functional>

#include "draw/system/runs.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;
using diagram::Point;
using diagram::Rect;

/// A number of steps or symbols, to the precision that a picture needs, up to 10^4900.
using Amount = long double;

/// What a stretch of a run does to the height of the stack, relative to where it begins.
struct Swing {
    Amount steps = 0;
    Amount change = 0;
    Amount low = 0;
    Amount high = 0;

    friend Swing operator+(const Swing& a, const Swing& b) {
        return {a.steps + b.steps, a.change + b.change, std::min(a.low, a.change + b.low),
                std::max(a.high, a.change + b.high)};
    }
};

Swing swing_of(const Rule& rule) {
    const Amount change = static_cast<Amount>(rule.right.size()) - rule.popped();
    return {1, change, std::min<Amount>(change, 0), std::max<Amount>(change, 0)};
}

/// By PartId.
std::vector<Swing> swings_of(const Problem& problem, const Witness& run) {
    return run.fold_parts(
        Swing{}, [&](RuleId rule) { return swing_of(problem.rule(rule)); }, std::plus{});
}

/// The run in stretches of about `steps` each. Parts that are no longer stay unexpanded.
std::vector<Swing> stretches(const Problem& problem, const Witness& run, Amount steps) {
    const std::vector<Swing> parts = swings_of(problem, run);
    std::vector<Swing> found(1);
    for (std::vector<Witness::Item> pending{make_id<PartId>(parts.size() - 1)}; !pending.empty();) {
        const Witness::Item item = pending.back();
        pending.pop_back();
        const Swing swing =
            item.is_part() ? parts[index(item.part())] : swing_of(problem.rule(item.rule()));
        if (item.is_part() && swing.steps > steps) {
            pending.insert(pending.end(), run.part(item.part()).rbegin(),
                           run.part(item.part()).rend());
        } else {
            if (found.back().steps >= steps) found.emplace_back();
            found.back() = found.back() + swing;
        }
    }
    return found;
}

constexpr std::array run_colours{blue, vermilion};
constexpr std::size_t highest_column = 16;

/// One column for each configuration, over its state and the number of the step that made it.
Diagram columns(const Problem& problem, Runs runs, const Words& words) {
    constexpr double font_size = 11;
    Diagram chart{.placed = true};
    for (double y = -9;
         const std::string_view row : {std::string_view{"stack"}, words.state, words.step})
        chart.add_text(std::string{row}, {-8, std::exchange(y, y + 18)}, -1, font_size,
                       stroke(grey));
    Replay now{runs.front()->start};
    double left = 0;
    std::size_t count = 0;
    const auto add_column = [&](const char* colour) {
        const std::string state = shortened(problem.states[now.state()]);
        const double width = add_stack(chart, problem, now, {left, 0},
                                       diagram::text_size(state, font_size).x + 8, font_size);
        chart.add_text(state, {left + (width / 2), 10}, 0, font_size);
        chart.add_text(std::to_string(count++), {left + (width / 2), 27}, 0, font_size,
                       stroke(colour));
        left += width + 4;
    };
    add_column(blue);
    for (std::size_t run = 0; run < runs.size(); ++run)
        for (const Step& step : runs[run]->steps())
            if (now.apply(problem.rule(step.rule))) add_column(run_colours[run]);
    return chart;
}

std::string approximately(Amount amount) {
    return amount < 1e12L ? fmt::format("{:.0f}", amount) : fmt::format("{:.3g}", amount);
}

/// Where one point of the plot stands for several steps, the line sweeps the heights among them.
Diagram plot(const Problem& problem, Runs runs, const Swing& total, const Words& words) {
    constexpr Point size{600, 110};
    Diagram chart{.placed = true};
    if (!std::isfinite(total.steps + total.high)) {
        chart.add_text("The run is too long to plot.", {}, 1);
        return chart;
    }
    const Amount top = std::max<Amount>(total.high, 1);
    Amount steps = 0;
    Amount height = runs.front()->start.stack.size();
    const auto point = [&](Amount rise) {
        return Point{static_cast<double>(steps / std::max<Amount>(total.steps, 1)) * size.x,
                     static_cast<double>((height + rise) / top) * -size.y};
    };
    chart.add_line({{0, -size.y}, {}, {size.x, 0}}, grey);
    for (std::size_t run = 0; run < runs.size(); ++run) {
        if (runs[run]->part_count() == 0) continue;
        std::vector<Point> line{point(0)};
        for (const Swing& swing : stretches(problem, *runs[run], total.steps / (size.x / 2))) {
            steps += swing.steps;
            if (swing.steps > 1) line.insert(line.end(), {point(swing.low), point(swing.high)});
            height += swing.change;
            line.push_back(point(0));
        }
        chart.add_line(line, run_colours[run], 1.4);
    }
    chart.add_text("stack height", {0, -size.y - 14}, 1, 11, stroke(grey));
    chart.add_text(approximately(top), {-5, -size.y}, -1, 11);
    chart.add_text("0", {-5, 0}, -1, 11);
    chart.add_text(fmt::format("{} {}", words.step, approximately(total.steps)), {size.x, 12}, -1,
                   11);
    return chart;
}

}  // namespace

double add_stack(Diagram& chart, const Problem& problem, const Replay& now, Point corner,
                 double width, double font_size) {
    const double height = 1.6 * font_size;
    std::vector<std::string> names;  // top first
    for (std::size_t below = 0; below < std::min(now.depth(), highest_column + 1); ++below) {
        names.push_back(below < highest_column ? spell_letter(problem.symbols[now.symbol(below)])
                                               : "…");
        width = std::max(width, diagram::text_size(names.back(), font_size).x + 8);
    }
    width = std::max(width, height);
    chart.add_line({corner + Point{0, 1}, corner + Point{width, 1}}, ink, 2);
    for (std::size_t below = names.size(); below-- > 0; corner.y -= height)
        chart.add(cell(names[below],
                       Rect::between(corner - Point{0, height}, corner + Point{width, 0}),
                       shades_of(index(now.symbol(below))), font_size));
    return width;
}

Diagram chart_stack(const Problem& problem, Runs runs, const Settings& settings) {
    const Amount first_height = runs.front()->start.stack.size();
    Swing total{0, first_height, 0, first_height};
    for (const Witness* run : runs)
        if (run->part_count() > 0) total = total + swings_of(problem, *run).back();
    const bool fits = total.steps <= settings.max_steps && total.high <= highest_column;
    return fits ? columns(problem, runs, settings.words)
                : plot(problem, runs, total, settings.words);
}

}  // namespace pds::draw
