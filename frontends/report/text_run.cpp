#include "report/text_run.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "report/colour.hpp"
#include "report/runs.hpp"
#include "text/utf8.hpp"

namespace pds::report {
namespace {

using text::visible;

constexpr std::size_t widest_column = 32;
constexpr std::string_view start = "start";
constexpr std::string_view loop_heading = "  and for ever:\n";

void widen(std::size_t& width, std::string_view cell) {
    width = std::max(width, std::min(text::count_characters(cell), widest_column));
}

/// For a rule with no label, in a straight-line program.
std::string numbered(RuleId rule) {
    return fmt::format("{}#{}", is_mirrored(rule) ? "~" : "", position_of(rule));
}

class RunWriter {
public:
    RunWriter(const Report& report, const Problem& problem, const ReportStyle& style,
              text::Output& out)
        : report_(report), problem_(problem), style_(style), out_(out), runs_(runs_of(report)) {}

    void write() {
        if (style_.trace == Trace::brief)
            write_brief(brief_trace(report_, problem_, style_.max_steps));
        else if (length_ > style_.max_steps)
            write_programs();
        else
            write_table();
    }

private:
    void write_table() {
        std::vector<RuleId> rules;
        for (const Witness* run : runs_)
            std::ranges::copy(run->rules_used(), std::back_inserter(rules));
        begin_table(rules);
        const std::vector<std::string> monitor = monitor_states(report_);
        Replay at{runs_.front()->start};
        std::size_t number = 0;
        for (const Witness* run : runs_) {
            if (run != runs_.front() && run->length() > 0) out_ << loop_heading;
            for (const Step& step : run->steps()) {
                take_step(at, step.rule, problem_);
                TracedStep traced{{static_cast<std::int64_t>(++number), step.rule}};
                if (number < monitor.size()) traced.monitor_state = monitor[number];
                write_step(traced, configuration_text(problem_, at));
            }
        }
        if (report_.breaking_step > length_) write_breaking_step();
    }

    void write_brief(const BriefTrace& trace) {
        std::vector<RuleId> rules;
        rules.reserve(trace.steps.size());
        for (const TracedStep& step : trace.steps) rules.push_back(step.rule);
        begin_table(rules);
        if (trace.is_cut) out_ << "  …\n";
        bool loops = false;
        for (const TracedStep& step : trace.steps) {
            if (trace.loop_after && step.number > *trace.loop_after && !std::exchange(loops, true))
                out_ << loop_heading;
            write_step(step, head_text(problem_.rule(step.rule)));
        }
        write_backtrace(trace.backtrace, loops ? " where the loop begins" : "");
        if (trace.backtrace.size() == deepest_backtrace) out_ << "    …\n";
    }

    /// As much of the configuration after a step as its rule tells.
    [[nodiscard]] std::string head_text(const Rule& rule) const {
        return fmt::format(
            "{} <{}…>", name_text(problem_.states[rule.to]),
            rule.right.empty() ? "" : name_text(problem_.symbols[rule.right[0]]) + ' ');
    }

    void write_backtrace(const std::vector<StackEntry>& stack, std::string_view place) {
        out_.print("  the stack{}{}\n", place, stack.empty() ? " is empty" : ", top first:");
        std::size_t width = 0;
        for (const StackEntry& entry : stack)
            widen(width, name_text(problem_.symbols[entry.symbol]));
        for (const StackEntry& entry : stack) {
            const std::string symbol = name_text(problem_.symbols[entry.symbol]);
            const std::string location = entry.written_by ? location_text(*entry.written_by) : "";
            out_.print("    {:{}}{}\n", symbol, location.empty() ? 1 : width + 2,
                       paint(location, Colour::blue, style_.colour && !location.empty()));
        }
    }

    /// Prints the first row of a table in which `rules` occur.
    void begin_table(const std::vector<RuleId>& rules) {
        number_width_ = length_.to_string().size();
        for (const RuleId rule : rules) widen(location_width_, location_text(rule));
        for (const RuleId rule : rules) widen(move_width_, move_text(rule));
        write_cells("", "", start);
        out_ << configuration_text(problem_, Replay{runs_.front()->start});
        end_row(0, "");
    }

    void write_step(const TracedStep& step, std::string_view outcome) {
        write_cells(step.number.to_string(), location_text(step.rule), move_text(step.rule));
        out_ << outcome;
        end_row(step.number, step.monitor_state);
    }

    void write_cells(std::string_view number, std::string_view location, std::string_view move) {
        const auto cell = [this](const std::string& padded, Colour colour) {
            out_ << paint(padded, colour, style_.colour) << "  ";
        };
        out_ << "  ";
        cell(fmt::format("{:>{}}", number, number_width_), Colour::faint);
        if (location_width_ > 0)
            cell(fmt::format("{:{}}", location, location_width_), Colour::blue);
        cell(fmt::format("{:{}}", move, move_width_), Colour::cyan);
    }

    void end_row(const Integer& number, std::string_view monitor_state) {
        if (!monitor_state.empty())
            out_ << "  "
                 << paint("monitor: " + name_text(monitor_state), Colour::yellow, style_.colour);
        if (report_.breaking_step == number)
            out_ << "  " << paint("← the property breaks here", Colour::red, style_.colour);
        out_ << '\n';
    }

    void write_breaking_step() {
        out_.print("  the property breaks at step {}\n", report_.breaking_step->to_string());
    }

    void write_programs() {
        out_.print("  {} {}\n", start, configuration_text(problem_, Replay{runs_.front()->start}));
        write_program(*runs_.front(), runs_.size() > 1 ? "stem" : "run");
        if (runs_.size() > 1) write_program(*runs_.back(), "loop");
        if (report_.breaking_step) write_breaking_step();
    }

    /// A rule goes by its label. One with no label gets a number, defined before its first use.
    void write_program(const Witness& run, std::string_view name) {
        std::vector<bool> defined(problem_.rule_id_count());
        const auto rule_text = [&](RuleId rule) {
            if (std::string label = label_text(rule); !label.empty()) return label;
            if (!defined[index(rule)])
                out_.print("  {} = {}\n", numbered(rule), visible(problem_.describe(rule)));
            defined[index(rule)] = true;
            return numbered(rule);
        };
        for (std::size_t part = 0; part < run.part_count(); ++part) {
            std::string line = part + 1 < run.part_count() ? fmt::format("  ${} =", part)
                                                           : fmt::format("  {} =", name);
            for (const Witness::Item item : run.part(make_id<PartId>(part))) {
                line += ' ';
                line += item.is_part() ? '$' + std::to_string(index(item.part()))
                                       : rule_text(item.rule());
            }
            out_ << line << '\n';
        }
    }

    [[nodiscard]] std::string location_text(RuleId rule) const {
        return visible(problem_.location(rule));
    }

    [[nodiscard]] std::string label_text(RuleId rule) const {
        const std::string label = problem_.label(rule);
        return visible(label.find_first_of(" \t\"$#") == std::string::npos ? label
                                                                           : quote_label(label));
    }

    /// A rule's label, or else where it was written, unless its location says enough.
    [[nodiscard]] std::string move_text(RuleId rule) const {
        if (std::string label = label_text(rule); !label.empty()) return label;
        const std::string_view mirror = is_mirrored(rule) ? "~" : "";
        if (!problem_.location(rule).empty()) return std::string{mirror};
        if (problem_.line(rule) == 0) return fmt::format("{}rule {}", mirror, position_of(rule));
        // Beside locations, a bare "line 79" would read as a line of the program.
        return fmt::format("{}{}line {}", mirror, location_width_ > 0 ? "model " : "",
                           problem_.line(rule));
    }

    const Report& report_;
    const Problem& problem_;
    const ReportStyle& style_;
    text::Output& out_;
    std::vector<const Witness*> runs_;
    Integer length_ = length_of(runs_);
    std::size_t number_width_ = 0;
    std::size_t location_width_ = 0;  // 0 if no step has a location
    std::size_t move_width_ = start.size();
};

}  // namespace

std::string name_text(std::string_view name) {
    return visible(quote_name(name));
}

std::string abridged(std::size_t count, std::string_view separator,
                     const std::function<std::string(std::size_t)>& text) {
    const std::size_t shown = count <= most_names_shown ? count : most_names_shown - 2;
    std::string joined;
    for (std::size_t position = 0; position < shown; ++position)
        joined.append(position > 0 ? separator : "").append(text(position));
    if (shown < count) joined += fmt::format("{}… {} more", separator, count - shown);
    return joined;
}

std::string configuration_text(const Problem& problem, const Replay& at) {
    const auto symbol = [&](std::size_t below) {
        return name_text(problem.symbols[at.symbol(below)]);
    };
    return fmt::format("{} <{}>", name_text(problem.states[at.state()]),
                       abridged(at.depth(), " ", symbol));
}

void write_run(const Report& report, const Problem& problem, const ReportStyle& style,
               text::Output& out) {
    if (style.trace != Trace::none) RunWriter{report, problem, style, out}.write();
}

}  // namespace pds::report
