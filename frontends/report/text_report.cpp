// An answer for a person: the verdict on one line, and then what shows it.
#include "pds/report.hpp"
#include "report/colour.hpp"
#include "report/runs.hpp"
#include "report/text_run.hpp"
#include "text/messages.hpp"
#include "text/utf8.hpp"

namespace pds {
namespace report {
namespace {

using text::counted;
using text::visible;

/// As `.pds` has it, with its line in a comment.
std::string rule_text(const Problem& problem, RuleId rule) {
    std::string line = spell_rule(problem, problem.rule(rule));
    if (const std::string label = problem.label(rule); !label.empty())
        line += ' ' + quote_label(label);
    if (!problem.location(rule).empty()) line += " at " + quote_label(problem.location(rule));
    if (problem.line(rule) > 0)
        line += fmt::format("  # {}line {} of the model", is_mirrored(rule) ? "mirrors " : "",
                            problem.line(rule));
    return visible(line);
}

class TextReport {
public:
    TextReport(const Problem& problem, const ReportStyle& style, text::Output& out)
        : problem_(problem), style_(style), out_(out) {}

    void write(const Subject& subject, const Report& report) {
        write_headline(out_, subject, report, style_);
        if (report.result == Result::listed)
            write_list(report);
        else
            write_verdict(report);
    }

private:
    void write_verdict(const Report& report) {
        const bool explains = style_.trace != Trace::none;
        const bool has_run = report.witness || (report.counterexample && explains);
        if (has_run) write_lengths(report);
        if (report.expected && !report.reason && !is_positive(report))
            out_ << ", but should be " << to_string(*report.expected);
        if (!report.remark.empty()) out_ << ": " << visible(report.remark);
        if (report.rejection && explains)
            write_rejection(*report.rejection, report.rejected_word);
        else
            out_ << '\n';
        if (has_run) write_run(report, problem_, style_, out_);
        if (report.subformula && explains)
            out_.print("  {}, {} {}\n", report.counterexample ? "all along" : "at its end",
                       visible(report.subformula->text),
                       report.subformula->holds ? "holds" : "fails");
        if (has_run && report.word && explains) out_ << "  word: " << visible(*report.word) << '\n';
    }

    void write_lengths(const Report& report) {
        if (!report.unbounded.empty())
            out_.print(", with no bound on the weight ({}); for example", report.unbounded);
        out_ << lengths_text(runs_of(report));
        if (report.witness && problem_.weights().size() > 1)
            out_ << ", weight " << weight_text(*report.witness, report.witness->length(), problem_);
    }

    void write_rejection(const Rejection& rejection, const Word& word) {
        const std::size_t read = rejection.letters_read;
        if (read < word.size())
            out_.print(": no run reads letter {} of {}, {}\n", read + 1, word.size(),
                       visible(quote_label(word[read])));
        else
            out_ << ": no run that reads the whole word ends in a target\n";
        if (!rejection.run) return;
        const auto state = [&](std::size_t at) {
            return name_text(problem_.states[rejection.states[at]]);
        };
        out_.print("  after {}, a run can be in {}\n", counted(read, "letter"),
                   abridged(rejection.states.size(), ", ", state));
        Configuration end = rejection.run->end(problem_, most_names_shown + 1);
        const bool is_deep = end.stack.size() > most_names_shown;
        if (is_deep) end.stack.pop_back();
        out_.print("  one stops in {} <{}{}>\n", name_text(problem_.states[end.state]),
                   visible(spell_stack(problem_, end.stack)), is_deep ? " …" : "");
    }

    void write_list(const Report& report) {
        if (report.count) out_ << *report.count << '\n';
        if (report.classes) write_classes(*report.classes);
        if (report.listing) write_rows(*report.listing);
        if (report.dead_rules)
            for (const RuleId rule : *report.dead_rules) out_ << rule_text(problem_, rule) << '\n';
    }

    void write_classes(const Folding& folding) {
        out_ << counted(folding.class_count(), "class", "classes") << '\n';
        folding.for_each_class([&](std::span<const StateId> members) {
            out_ << ' ';
            for (const StateId state : members) out_ << ' ' << name_text(problem_.states[state]);
            out_ << '\n';
        });
    }

    void write_rows(const Listing& listing) {
        listing.for_each([&](std::span<const std::string_view> row) {
            std::string_view separator;
            for (const std::string_view name : row)
                out_ << std::exchange(separator, listing.separator)
                     << (listing.quotes_names ? name_text(name) : visible(name));
            out_ << '\n';
        });
    }

    const Problem& problem_;
    const ReportStyle& style_;
    text::Output& out_;
};

}  // namespace

void write_headline(text::Output& out, const Subject& subject, const Report& report,
                    const ReportStyle& style) {
    if (!subject.title.empty())
        out << paint(visible(subject.title), Colour::bold, style.colour)
            << (report.listing || report.dead_rules ? ":\n" : ": ");
    if (report.result == Result::listed) return;
    Colour colour = is_positive(report) ? Colour::green : Colour::red;
    if (report.result == Result::unknown) colour = Colour::yellow;
    out << paint(to_string(report.result), colour, style.colour);
    if (report.reason) out << ": " << to_string(*report.reason);
}

std::string lengths_text(Runs runs) {
    const std::string stem = counted(runs.front()->length(), "step");
    if (runs.size() == 1) return " in " + stem;
    const Integer loop = runs.back()->length();
    return fmt::format(" by a run of {} and then {}", stem,
                       loop == 0 ? "no more, as no rule applies" : "a loop of " + loop.to_string());
}

void write_phases(const Sink& sink, std::span<const Phase> phases) {
    for (const Phase& phase : phases) {
        const std::chrono::duration<double, std::milli> time = phase.time;
        sink(fmt::format("  {:12}{:10.3f} ms{}\n", phase.name, time.count(),
                         phase.work > 0 ? fmt::format("{:13} units of work", phase.work) : ""));
    }
}

}  // namespace report

void write_text(const Subject& subject, const Report& report, const Problem& problem,
                const Sink& sink, const ReportStyle& style) {
    if (report.error) return;
    text::Output out{sink};
    report::TextReport{problem, style, out}.write(subject, report);
    out.flush();
    write_statistics(report, problem, sink);
}

void write_statistics(const Report& report, const Problem& problem, const Sink& sink) {
    using text::counted;
    if (!report.traits) return;
    sink(fmt::format("system: {}, {}, {}; {}reversible, {}deterministic\n",
                     counted(problem.states.size(), "state"),
                     counted(problem.symbols.size(), "symbol"),
                     counted(problem.rule_count(), "rule"), report.traits->reversible ? "" : "not ",
                     report.traits->clash ? "not " : ""));
    if (const auto& clash = report.traits->clash)
        sink(fmt::format("these rules clash:\n  {}\n  {}\n",
                         report::rule_text(problem, clash->first),
                         report::rule_text(problem, clash->second)));
    if (report.engine) sink(fmt::format("engine: {}\n", to_string(*report.engine)));
    report::write_phases(sink, report.phases);
}

}  // namespace pds
