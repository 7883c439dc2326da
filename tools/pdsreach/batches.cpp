// The questions that have many answers.
#include <algorithm>

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "pds/lists.hpp"
#include "pds/read_ctl.hpp"
#include "pdsreach/questions.hpp"

namespace pds::reach {
namespace {

/// A rule goes by its location and its label, or else by its text.
std::string describe_step(const Problem& problem, RuleId rule) {
    const std::string_view location = problem.location(rule);
    const std::string label = problem.label(rule);
    if (location.empty())
        return problem.describe(rule) + (label.empty() ? "" : ' ' + quote_label(label));
    return label.empty() ? std::string{location} : fmt::format("{} at {}", label, location);
}

Report failure(const InputError& error) {
    return {.result = Result::error, .error = cli::diagnose(error, "")};
}

cli::Exit print_row(const WordList& words, const std::vector<WordList::Outcome>& outcomes,
                    Printer& printer) {
    cli::Exit code = cli::Exit::yes;
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
        const WordList::Entry& entry = words.entries()[at];
        if (outcomes[at].error && !entry.error) cli::report_error(outcomes[at].error->diagnostic());
        if (outcomes[at].error) code = cli::Exit::error;
        if (outcomes[at].accepted != entry.should_accept) code = std::max(code, cli::Exit::no);
    }
    words.write_row(printer.next().file, outcomes, printer.sink());
    return code;
}

}  // namespace

void Asker::answer_queries() {
    const std::vector<WrittenQuery> queries =
        read_query_lines(cli::shared_input(*request_.queries), problem_);
    std::optional<Word> word;
    if (request_.problem.word) word = cli::read_word(problem_, *request_.problem.word);
    printer_.collect_warnings();

    std::vector<Subject> subjects;
    std::vector<Question> questions;
    for (const WrittenQuery& query : queries) {
        subjects.push_back(printer_.next().part({"query", query.text}, query.text));
        for (const Warning& warning : query.warnings) cli::warn(warning);
        for (Warning& warning : cli::take_warnings())
            subjects.back().warnings.push_back(std::move(warning));
        if (!query.error && query.new_names.empty())
            questions.push_back({&query.initial, &query.target});
    }
    Solver& shared_solver = solver();
    if (!word) shared_solver.expect(questions);
    find_traits();

    const auto ask_query = [&](std::size_t at, std::optional<Problem>& copy) {
        const WrittenQuery& query = queries[at];
        if (query.error) return failure(*query.error);
        if (!query.new_names.empty()) query.new_names.declare_in(copy.emplace(problem_));
        const Problem& asked = copy ? *copy : problem_;
        const Options options = request_.solving_options();
        if (word)
            return finished(to_report(accepts(asked, query.initial, query.target, *word, options),
                                      *word, request_.objective));
        const Solver own = copy ? Solver{asked} : shared_solver;
        return finished(
            to_report(own.solve(query.initial, query.target, options), request_.objective));
    };
    printer_.print_each(std::move(subjects), problem_, ask_query);
}

void Asker::answer_all() {
    find_traits();
    bool found = false;
    const auto print = [&](const std::string& key, const std::string& about, Report report) {
        found = true;
        printer_.print_part({key, about}, about, finished(std::move(report)), problem_);
    };
    if (request_.problem.monitor) {
        const cli::Monitored monitored{problem_, request_.problem};
        const auto visit = [&](const MonitorAnswer& answer) {
            print("site",
                  answer.breaking_step ? describe_step(problem_, answer.breaking_step->rule)
                                       : "the start",
                  to_report(answer, monitored.monitor, request_.objective));
        };
        monitored.product.for_each_violation(visit, request_.solving_options());
        if (!found && monitored.product.check(request_.solving_options()).vacuous)
            warn_of_vacuity(request_, file_);
    } else {
        const auto visit = [&](Head head, const Answer& answer) {
            print("head", spell_head(problem_, head), to_report(answer, request_.objective));
        };
        for_each_target(problem_, visit, request_.solving_options());
    }
    if (found)
        printer_.settle();
    else
        printer_.print(
            finished({.result = request_.problem.monitor ? Result::holds : Result::unreachable}),
            problem_);
}

void Asker::answer_formulas() {
    std::vector<ctl::WrittenFormula> lines =
        ctl::read_formulas(cli::shared_input(request_.ctl->substr(1)), problem_, cli::warn);
    std::vector<Subject> subjects;
    std::vector<ctl::Formula> formulas;
    for (ctl::WrittenFormula& line : lines) {
        subjects.push_back(printer_.next().part({"formula", line.text}, line.text));
        if (!line.error) formulas.push_back(std::move(line.formula));
    }
    const std::vector<ctl::Answer> answers = ctl::check_all(
        problem_, formulas, {.want_evidence = request_.shows_runs(), .budget = cli::budget()});
    find_traits();

    printer_.split_next(std::move(subjects));
    std::size_t checked = 0;
    for (const ctl::WrittenFormula& line : lines) {
        if (line.error) {
            printer_.print(line.is_ltl ? failure(ctl::NotCtl{*line.error}) : failure(*line.error),
                           problem_);
            continue;
        }
        printer_.print(finished(to_report(answers[checked], formulas[checked], problem_)),
                       problem_);
        ++checked;
    }
}

void Asker::answer_words() {
    const WordList& words = shared_.words.value();
    const std::vector<WordList::Outcome> outcomes = words.test(problem_, cli::budget(), cli::warn);
    if (request_.wants_table()) {
        printer_.settle(print_row(words, outcomes, printer_));
        return;
    }
    find_traits();
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
        const WordList::Entry& entry = words.entries()[at];
        const WordList::Outcome& outcome = outcomes[at];
        Report report{.result = outcome.accepted ? Result::accepted : Result::rejected};
        if (outcome.error)
            report = failure(*outcome.error);
        else if (request_.shows_runs())
            report = to_report(accepts(problem_, outcome.word, request_.solving_options()),
                               outcome.word);
        if (!outcome.error)
            report.expected = entry.should_accept ? Result::accepted : Result::rejected;
        const std::string text{entry.text};
        printer_.print_part({"word", text}, text.empty() ? "ε" : text, finished(report), problem_);
    }
    printer_.settle();
}

}  // namespace pds::reach
