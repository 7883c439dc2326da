// An answer for a person: the verdict, then each step with the configuration that it leads to.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/console.hpp"
#include "pdsreach/report.hpp"
#include "strings/counted.hpp"
#include "strings/visible.hpp"

namespace pds::reach {
namespace {

using cli::Colour;
using strings::counted;
using strings::visible;

constexpr std::size_t most_names_shown = 12;
constexpr std::size_t widest_move_column = 32;

std::string name_text(std::string_view name) {
    return visible(quote_name(name));
}

/// The first few of `count` names, which `name(position)` gives.
template <typename Name>
std::string abridged(std::size_t count, std::string_view separator, Name name) {
    const std::size_t shown = count <= most_names_shown ? count : most_names_shown - 2;
    std::string text;
    for (std::size_t position = 0; position < shown; ++position)
        text.append(position > 0 ? separator : "").append(name_text(name(position)));
    if (shown < count) text += fmt::format("{}… {} more", separator, count - shown);
    return text;
}

Colour colour_of(Result result) {
    constexpr std::array by_code{Colour::green, Colour::red, Colour::red, Colour::yellow};
    return by_code.at(index(exit_code(result)));
}

/// A list of steps that is being printed.
struct Table {
    Replay at;
    std::size_t digits = 0;
    std::size_t move_width = 0;
    std::size_t steps = 0;
};

class TextReport {
public:
    TextReport(const Problem& problem, std::uint32_t max_steps, const Sink& sink)
        : problem_(problem), max_steps_(max_steps), sink_(sink) {}

    void write(const Subject& subject, const Report& report) {
        if (!subject.title.empty()) print("{}: ", cli::paint(visible(subject.title), Colour::bold));
        if (report.result != Result::classes)
            sink_(cli::paint(to_string(report.result), colour_of(report.result)));
        if (report.reason)
            print(": {}\n", to_string(*report.reason));
        else if (report.folding)
            write_classes(*report.folding);
        else if (report.witness)
            write_witness(*report.witness, report.unbounded);
        else if (report.rejection)
            write_rejection(*report.rejection);
        else if (report.counterexample)
            write_lasso(*report.counterexample);
        else
            sink_("\n");
    }

private:
    template <typename... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) {
        sink_(fmt::format(format, std::forward<Values>(values)...));
    }

    void write_witness(const Witness& witness, std::string_view unbounded) {
        const Integer length = witness.length();
        if (!unbounded.empty()) print(", with no bound on the weight ({}); for example", unbounded);
        print(" in {}", counted(length, "step"));
        if (problem_.weights().size() > 1)
            print(", weight {}", weight_text(witness, length, problem_));
        sink_("\n");
        if (length > max_steps_) {
            write_start(witness);
            write_program(witness, "run");
        } else {
            Table table = begin_table({&witness}, length);
            write_steps(witness, table);
        }
    }

    void write_lasso(const Lasso& lasso) {
        const Integer stem = lasso.stem.length();
        const Integer loop = lasso.loop.length();
        print(" by a run of {} and then {}\n", counted(stem, "step"),
              loop == 0 ? "no more, as no rule applies" : "a loop of " + loop.to_string());
        if (stem + loop > max_steps_) {
            write_start(lasso.stem);
            write_program(lasso.stem, "stem");
            write_program(lasso.loop, "loop");
            return;
        }
        Table table = begin_table({&lasso.stem, &lasso.loop}, stem + loop);
        write_steps(lasso.stem, table);
        if (loop > 0) sink_("  and for ever:\n");
        write_steps(lasso.loop, table);
    }

    /// Prints the first row of a table for `runs`, which follow each other.
    Table begin_table(const std::vector<const Witness*>& runs, const Integer& length) {
        constexpr std::string_view start = "start";
        Table table{Replay{runs.front()->start}, length.to_string().size(), start.size()};
        for (const Witness* run : runs)
            for (const Step& step : run->steps())
                table.move_width =
                    std::clamp(move_text(step.rule).size(), table.move_width, widest_move_column);
        print("  {:{}}  {:{}}  {}\n", "", table.digits, start, table.move_width,
              configuration_text(table.at));
        return table;
    }

    void write_steps(const Witness& run, Table& table) {
        for (const Step& step : run.steps()) {
            take_step(table.at, step, problem_);
            print("  {}  {}  {}\n",
                  cli::paint(fmt::format("{:{}}", ++table.steps, table.digits), Colour::faint),
                  cli::paint(fmt::format("{:{}}", move_text(step.rule), table.move_width),
                             Colour::cyan),
                  configuration_text(table.at));
        }
    }

    void write_start(const Witness& run) {
        print("  start {}\n", configuration_text(Replay{run.start}));
    }

    /// A rule goes by its label. One with no label gets a number, defined before its first use.
    void write_program(const Witness& run, std::string_view name) {
        std::vector<bool> defined(2 * problem_.rule_count());
        for (std::size_t part = 0; part < run.part_count(); ++part) {
            std::string line = part + 1 < run.part_count() ? fmt::format("  ${} =", part)
                                                           : fmt::format("  {} =", name);
            for (const Witness::Item item : run.part(make_id<PartId>(part))) {
                line += ' ';
                line += item.is_part() ? '$' + std::to_string(index(item.part()))
                                       : program_name(item.rule(), defined);
            }
            sink_(line += '\n');
        }
    }

    std::string program_name(RuleId rule, std::vector<bool>& defined) {
        std::string name = label_text(rule);
        if (!name.empty()) return name;
        name = (is_mirrored(rule) ? "~#" : "#") + std::to_string(position_of(rule));
        if (!defined[index(rule)]) print("  {} = {}\n", name, visible(problem_.describe(rule)));
        defined[index(rule)] = true;
        return name;
    }

    [[nodiscard]] std::string label_text(RuleId rule) const {
        const std::string label = problem_.label(rule);
        return visible(label.find_first_of(" \t\"$#") == std::string::npos ? label
                                                                           : quote_label(label));
    }

    [[nodiscard]] std::string move_text(RuleId rule) const {
        if (std::string label = label_text(rule); !label.empty()) return label;
        const std::string_view mirror = is_mirrored(rule) ? "~" : "";
        if (problem_.line(rule) > 0) return fmt::format("{}line {}", mirror, problem_.line(rule));
        return fmt::format("{}rule {}", mirror, position_of(rule));
    }

    [[nodiscard]] std::string configuration_text(const Replay& at) const {
        const auto symbol = [&](std::size_t below) { return problem_.symbols[at.symbol(below)]; };
        return fmt::format("{} <{}>", name_text(problem_.states[at.state()]),
                           abridged(at.depth(), " ", symbol));
    }

    void write_rejection(const Rejection& rejection) {
        const auto& [word, read, states] = rejection;
        if (read < word.size())
            print(": no run reads letter {} of {}, {}\n", read + 1, word.size(),
                  visible(quote_label(word[read])));
        else
            sink_(": no run that reads the whole word ends in a target\n");
        if (states.empty()) return;
        const auto state = [&](std::size_t at) { return problem_.states[rejection.stuck_in[at]]; };
        print("  after {}, a run can be in {}\n", counted(read, "letter"),
              abridged(states.size(), ", ", state));
    }

    void write_classes(const Folding& folding) {
        print("{}\n", counted(folding.class_count(), "class", "classes"));
        constexpr std::size_t enough = 1U << 12U;  // bytes
        std::string lines;
        folding.for_each_class([&](std::span<const StateId> members) {
            lines += ' ';
            for (const StateId state : members) (lines += ' ') += name_text(problem_.states[state]);
            lines += '\n';
            if (lines.size() < enough) return;
            sink_(lines);
            lines.clear();
        });
        sink_(lines);
    }

    const Problem& problem_;
    Integer max_steps_;
    const Sink& sink_;
};

}  // namespace

void write_text(const Subject& subject, const Report& report, const Problem& problem,
                std::uint32_t max_steps, const Sink& sink) {
    TextReport{problem, max_steps, sink}.write(subject, report);
    write_statistics(report, problem, sink);
}

void write_statistics(const Report& report, const Problem& problem, const Sink& sink) {
    if (!report.traits) return;
    sink(fmt::format("system: {}, {}, {}; {}reversible, {}deterministic\n",
                     counted(problem.states.size(), "state"),
                     counted(problem.symbols.size(), "symbol"),
                     counted(problem.rule_count(), "rule"), report.traits->reversible ? "" : "not ",
                     report.traits->deterministic ? "" : "not "));
    if (report.engine) sink(fmt::format("engine: {}\n", to_string(*report.engine)));
    for (const Phase& phase : report.phases) {
        const std::chrono::duration<double, std::milli> time = phase.time;
        sink(fmt::format("  {:12}{:10.3f} ms{}\n", phase.name, time.count(),
                         phase.work > 0 ? fmt::format("{:13} units of work", phase.work) : ""));
    }
}

}  // namespace pds::reach
