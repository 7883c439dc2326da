// A run as a table: for each step where it is, what it says, and what it does.
#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/ranges.h>

#include "pds/program/report.hpp"
#include "report/colour.hpp"
#include "report/parts.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"
#include "text/utf8.hpp"

namespace pds::program {
namespace {

using report::Colour;
using report::paint;
using text::counted;
using text::visible;

constexpr std::size_t widest_text = 48;
constexpr std::size_t most_values = 24;
constexpr std::size_t most_callers = 10;
constexpr std::size_t deepest_indent = 8;
/// To fill the table, it looks through so many steps for each row.
constexpr std::size_t steps_per_row = 1000;

/// On one line, and clipped.
std::string one_line(std::string_view text) {
    std::string line;
    for (std::size_t size = 0; !text.empty();
         text.remove_prefix(text::first_character(text).size())) {
        const bool is_space = text[0] == ' ' || text[0] == '\t' || text::is_line_break(text[0]);
        if (is_space && line.ends_with(' ')) continue;
        if (++size == widest_text) return visible(line) + "…";
        line += is_space ? " " : text::first_character(text);
    }
    return visible(line);
}

class RunTable {
public:
    RunTable(const Program& program, const Run& run, const ReportStyle& style)
        : program_(program),
          run_(run),
          style_(style),
          is_boolean_(program.language == Language::boolean_program) {}

    void write(text::Output& out) {
        Words values;
        add_values(values, global_scope, run_.globals);
        add_values(values, program_.scope_of(program_.start().callee), run_.locals);
        rows_.push_back({"", "", "start", joined(values)});
        const Integer length = report::length_of(run_.stem_and_loop());
        is_brief_ = style_.trace == Trace::brief || length > style_.max_steps;
        add_steps(run_.steps);
        if (run_.loop && run_.loop->length() > 0) {
            rows_.push_back({"", "", "and for ever:", ""});
            add_steps(*run_.loop);
        } else {
            add_end();
        }
        print(out);
    }

private:
    using Row = std::array<std::string, 4>;
    using Words = std::vector<std::string>;

    static std::string joined(Words words) {
        if (const std::size_t count = words.size(); count > most_values) {
            words.resize(most_values - 2);
            words.push_back(fmt::format("… {} more", count - words.size()));
        }
        return fmt::to_string(fmt::join(words, " "));
    }

    /// The cells of `scope`, or with `old` those that differ from it.
    void add_values(Words& words, ScopeId scope, ValuationId id,
                    std::optional<ValuationId> old = std::nullopt) const {
        if (old == id) return;
        for (const VariableId each : program_.terms[scope].variables) {
            const Variable& variable = program_.terms[each];
            for (std::uint32_t cell = 0; cell < variable.type.cells() && !variable.is_hidden;
                 ++cell) {
                const std::uint64_t value = value_in(run_.valuations[id], variable, cell);
                if (old && value == value_in(run_.valuations[*old], variable, cell)) continue;
                const std::string position =
                    variable.type.length ? fmt::format("[{}]", variable.type.first + cell) : "";
                words.push_back(
                    variable.type.width
                        ? fmt::format("{}{}={}", visible(variable.name), position, value)
                        : fmt::format("{}{}={}", visible(variable.name), position,
                                      value == 1 ? 'T' : 'F'));
            }
        }
    }

    [[nodiscard]] Words changes(const Firing& firing) const {
        const Command& command = program_[firing.command];
        const ScopeId scope = program_.scope_of(command.next);
        Words words;
        add_values(words, global_scope, firing.new_globals, firing.globals);
        add_values(
            words, scope, firing.new_locals,
            scope == program_.scope_of(command.top) ? std::optional{firing.locals} : std::nullopt);
        return words;
    }

    [[nodiscard]] std::string effects(const Firing& firing, Words changed) const {
        const Command& command = program_[firing.command];
        Words parts;
        if (command.branch) parts.emplace_back(*command.branch ? "true" : "false");
        if (!changed.empty()) parts.push_back(joined(std::move(changed)));
        if (command.callee) {
            Words passed;
            add_values(passed, program_.scope_of(command.callee), firing.passed);
            parts.push_back(passed.empty() ? "call" : "call with " + joined(passed));
        } else if (!command.next) {
            Words results{"return"};
            for (const Assignment& each : command.assignments)
                if (const Variable& result = program_.terms[each.variable]; result.is_hidden)
                    results.emplace_back(
                        value_in(run_.valuations[firing.new_globals], result) == 1 ? "T" : "F");
            parts.push_back(joined(results));
        }
        return fmt::to_string(fmt::join(parts, "; "));
    }

    [[nodiscard]] std::string position(SymbolId top, Place place) const {
        if (place.line == 0) return "";
        if (!is_boolean_) return fmt::format("line {}", place.line);
        return fmt::format("{}:{}", visible(program_.terms[program_.scope_of(top)].name),
                           place.line);
    }

    [[nodiscard]] std::string wording(const Command& command) const {
        if (!is_boolean_ && !command.label.empty()) return one_line(command.label);
        if (command.place.size > 0) return one_line(program_.text(command.place));
        return one_line(program_.symbols()[command.top]);
    }

    void add_steps(const Witness& steps) {
        const Integer end = number_ + steps.length();
        std::size_t rows = 0;
        std::size_t seen = 0;
        for (const Step& step : steps.steps()) {
            if (rows == style_.max_steps || seen++ == steps_per_row * style_.max_steps) break;
            number_ += 1;
            const Firing& firing = run_[step.rule];
            const Command& command = program_[firing.command];
            Words changed = changes(firing);
            if (!is_brief_ || !changed.empty() || command.callee || !command.next ||
                command.from != command.to) {
                ++rows;
                rows_.push_back(
                    {number_.to_string(), position(command.top, command.place),
                     std::string(2 * std::min(depth_, deepest_indent), ' ') + wording(command),
                     effects(firing, std::move(changed))});
            }
            if (command.callee) ++depth_;
            if (!command.next && depth_ > 0) --depth_;
        }
        if (number_ != end)
            rows_.push_back({"", "", "… " + counted(end + -number_, "more step"), ""});
        number_ = end;
    }

    /// The last configuration, as a backtrace.
    void add_end() {
        const Snapshot end = end_of(program_, run_, most_callers + 2);
        Words values;
        add_values(values, global_scope, end.globals);
        if (end.stack.empty())
            rows_.push_back(
                {"at", "",
                 is_boolean_ ? "the end of main" : one_line(program_.states[end.state]) + " <>",
                 joined(values)});
        for (std::size_t at = 0; at < end.stack.size(); ++at) {
            const auto& [symbol, locals] = end.stack[at];
            const Place place = program_.place_of(symbol);
            add_values(values, program_.scope_of(symbol), locals);
            std::string what =
                one_line(is_boolean_ ? program_.text(place) : program_.symbols()[symbol]);
            if (at == 0 && !is_boolean_)
                what = fmt::format("{} <{}>", one_line(program_.states[end.state]), what);
            rows_.push_back({at == 0 ? "at" : "then", position(symbol, place), what,
                             joined(std::exchange(values, {}))});
            if (at > most_callers) rows_.back() = {"", "", "…", ""};
        }
    }

    void print(text::Output& out) const {
        std::array<std::size_t, 3> widths{};
        for (const Row& row : rows_)
            for (std::size_t at = 0; at < widths.size(); ++at)
                widths[at] = std::max(widths[at], text::count_characters(row[at]));
        const auto padding = [&](const Row& row, std::size_t at) {
            return std::string(widths[at] - text::count_characters(row[at]), ' ');
        };
        for (const Row& row : rows_) {
            out << "  " << padding(row, 0) << paint(row[0], Colour::faint, style_.colour) << "  ";
            if (widths[1] > 0)
                out << paint(row[1], Colour::blue, style_.colour) << padding(row, 1) << "  ";
            out << paint(row[2], Colour::cyan, style_.colour);
            if (!row[3].empty()) out << padding(row, 2) << "  " << row[3];
            out << '\n';
        }
    }

    const Program& program_;
    const Run& run_;
    const ReportStyle& style_;
    bool is_boolean_;
    bool is_brief_ = false;
    std::vector<Row> rows_;
    Integer number_;
    std::size_t depth_ = 0;
};

}  // namespace

void write_text(const Subject& subject, const ProgramReport& report, const Program& program,
                const Sink& sink, const ReportStyle& style) {
    const Finding& finding = report.finding;
    text::Output out{sink};
    report::write_headline(out, subject, {.result = report.result(), .reason = finding.reason},
                           style);
    if (finding.run && (style.trace != Trace::none || !finding.run->loop))
        out << report::lengths_text(finding.run->stem_and_loop());
    else if (finding.verdict == Verdict::reachable && style.trace != Trace::none)
        out << " by a run that is too long to build";
    out << '\n';
    if (finding.run && style.trace != Trace::none)
        RunTable{program, *finding.run, style}.write(out);
    out.flush();
    write_statistics(report, program, sink);
}

void write_statistics(const ProgramReport& report, const Program& program, const Sink& sink) {
    if (!report.has_statistics) return;
    sink(fmt::format(
        "program: {}, {}, {}, {}\nengine: {}\n", counted(program.states.size(), "state"),
        counted(program.symbols().size(), "symbol"), counted(program.commands().size(), "rule"),
        counted(program.terms.variable_count(), "variable"), to_string(report.finding.route)));
    report::write_phases(sink, report.finding.phases);
}

}  // namespace pds::program
