#include "pdsreach/questions.hpp"

#include <algorithm>

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/output.hpp"
#include "pds/certificate.hpp"
#include "pds/read_ctl.hpp"
#include "pdsreach/lists.hpp"
#include "text/utf8.hpp"

namespace pds::reach {
namespace {

using Clock = std::chrono::steady_clock;

Answer solve_and_certify(const Problem& problem, const Request& request) {
    cli::Output file{request.certificate};  // first, so that a wrong path wastes no time
    Options options = request.solving_options();
    options.want_witness = options.want_invariant = true;
    Answer answer = solve(problem, options);
    if (answer.verdict == Verdict::unknown) return answer;
    const Clock::time_point began = Clock::now();
    cli::set_phase("certify");
    write_certificate(problem, answer, file.sink());
    file.commit();
    answer.phases.push_back({"certify", Clock::now() - began});
    if (!request.shows_runs() && request.objective == Objective::any) answer.witness.reset();
    return answer;
}

Report ask_word(const Problem& problem, const Request& request) {
    const Word word = cli::read_word(problem, *request.problem.word);
    const Options options = request.solving_options();
    if (!request.certificate)
        return to_report(accepts(problem, word, options), word, request.objective);
    const Reduction product = restrict_to_word(problem, word, options.budget);
    return to_report(
        lift_word_answer(product, solve_and_certify(product.problem, request), options), word,
        request.objective);
}

Report ask_monitor(const Problem& problem, const Request& request, const std::string& file) {
    const cli::Monitored monitored{problem, request.problem};
    const MonitoredSystem& product = monitored.product;
    const MonitorAnswer answer =
        request.certificate
            ? product.lift(solve_and_certify(product.problem(cli::budget()), request),
                           cli::budget())
            : product.check(request.solving_options());
    if (answer.vacuous) warn_of_vacuity(request, file);
    return to_report(answer, monitored.monitor, request.objective);
}

Report ask_property(const Problem& problem, const Request& request, const std::string& file) {
    const Clock::time_point began = Clock::now();
    const Buchi bad = load_bad_runs(request.property, problem);
    const Phase translation{"translate", Clock::now() - began};
    TemporalAnswer answer = check_never(
        problem, bad,
        {.infinite_runs_only = request.property.infinite_runs_only, .budget = cli::budget()});
    if (answer.vacuous) warn_of_vacuity(request, file);
    answer.phases.insert(answer.phases.begin(), translation);
    return to_report(answer, problem, bad.propositions);
}

Report ask_ctl(const Problem& problem, const Request& request) {
    const ctl::Formula formula = ctl::read_formula({"--ctl", *request.ctl}, problem);
    return to_report(ctl::check(problem, formula,
                                {.want_evidence = request.shows_runs(), .budget = cli::budget()}),
                     formula, problem);
}

Report ask_classes(const Problem& problem) {
    const Clock::time_point began = Clock::now();
    Report report{.result = Result::listed, .classes = Folding{problem, cli::budget()}};
    report.phases.push_back({"fold", Clock::now() - began});
    return report;
}

Report ask_comparison(const Problem& problem, const Request& request) {
    const std::string& path = *request.compare;
    const Problem reference = read_problem(cli::shared_input(path), {.on_warning = cli::warn});
    cli::require_initial(reference, path);
    cli::require_target(reference, path);
    const Language ours{problem};
    const Language theirs{reference};
    const std::optional<Language::Difference> difference =
        ours.first_difference(theirs, *request.max_length, cli::budget());
    if (!difference)
        return {.result = Result::same,
                .remark = fmt::format("up to length {}", *request.max_length)};
    const std::string word =
        (difference->is_in_this ? ours : theirs).alphabet().spell(difference->word);
    return {.result = Result::different,
            .remark = fmt::format("{} {}, which {} {}",
                                  difference->is_in_this ? "accepts" : "rejects", quote_label(word),
                                  path, difference->is_in_this ? "rejects" : "accepts"),
            .word = word};
}

Report dispatch(const Problem& problem, const Solver& solver, const Request& request,
                const std::string& file) {
    if (request.classes) return ask_classes(problem);
    if (request.list) return ask_list(problem, request);
    if (request.compare) return ask_comparison(problem, request);
    if (request.ctl) return ask_ctl(problem, request);
    if (request.property.given()) return ask_property(problem, request, file);
    if (request.problem.monitor) return ask_monitor(problem, request, file);
    if (request.problem.word) return ask_word(problem, request);
    return report_on(request.certificate ? solve_and_certify(problem, request)
                                         : solver.solve(request.solving_options()),
                     problem, request);
}

/// Whether the run spells a word that is not plain from its steps: one of single characters.
bool reads_characters(const Problem& problem, const Witness& run) {
    std::size_t longest = 0;
    for (const RuleId rule : run.rules_used())
        longest = std::max(longest, text::count_characters(problem.label(rule)));
    return problem.conventions.labels_are_strings || longest == 1;
}

void write_form(const Problem& problem, ExportForm form, const Sink& sink) {
    const auto write_closure = [&](Direction direction) {
        write_p_automaton(problem, saturate(problem, direction, cli::budget()).to_set(), sink);
    };
    switch (form) {
        case ExportForm::pds:
            write_pds(problem, sink);
            break;
        case ExportForm::pdaaal:
            write_pdaaal(problem, sink);
            break;
        case ExportForm::moped:
            write_moped(problem, sink);
            break;
        case ExportForm::grammar:
            write_grammar(problem, sink);
            break;
        case ExportForm::post:
            write_closure(Direction::forward);
            break;
        case ExportForm::pre:
            write_closure(Direction::backward);
            break;
    }
}

}  // namespace

void require_sets(const Problem& problem, const Request& request, const std::string& file) {
    if (request.queries || request.classes || request.list == ListKind::pairs) return;
    const bool is_plain_export =
        request.export_form && !request.problem.word && !request.problem.monitor;
    if (is_plain_export) return;
    cli::require_initial(problem, file);
    const bool has_no_target = request.property.given() || request.ctl || request.problem.monitor ||
                               (request.list && request.list != ListKind::words);
    if (!has_no_target) cli::require_target(problem, file);
}

Report ask(const Problem& problem, const Request& request, const std::string& file) {
    const Solver solver{problem};
    Report report = dispatch(problem, solver, request, file);
    report.traits = traits_of(problem, solver, request);
    return report;
}

Report report_on(const Answer& answer, const Problem& problem, const Request& request) {
    Report report = to_report(answer, request.objective);
    const std::optional<Witness>& run = report.witness;
    if (run && request.shows_runs() && run->length() <= request.style.max_steps &&
        reads_characters(problem, *run))
        report.word = Alphabet{problem}.spell(word_of(problem, *run));
    return report;
}

std::optional<SystemTraits> traits_of(const Problem& problem, const Solver& solver,
                                      const Request& request) {
    if (!request.stats) return std::nullopt;
    return SystemTraits{.reversible = !solver.one_way_rule(), .clash = find_clash(problem)};
}

void warn_of_vacuity(const Request& request, const std::string& file) {
    std::string cause = "the start is empty";
    if (request.property.infinite_runs_only) cause = "no run is infinite";
    if (request.problem.to) cause = "no run ends in the set of --to";
    cli::warn_of_vacuity(file, cause);
}

void export_problem(const Problem& problem, const Request& request) {
    cli::Output output;
    if (request.problem.word || request.problem.monitor)
        write_form(cli::derived_problem(problem, request.problem), *request.export_form,
                   output.sink());
    else
        write_form(problem, *request.export_form, output.sink());
    output.commit();
}

}  // namespace pds::reach
