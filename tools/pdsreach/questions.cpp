#include "pdsreach/questions.hpp"

#include <algorithm>

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/output.hpp"
#include "pds/certificate.hpp"
#include "pds/program/questions.hpp"
#include "pds/read_ctl.hpp"
#include "text/utf8.hpp"

namespace pds::reach {
namespace {

using Clock = std::chrono::steady_clock;

Answer solve_and_certify(const Solver& solver, const Problem& problem, const Request& request) {
    cli::Output file{request.certificate};  // first, so that a wrong path wastes no time
    Options options = request.solving_options();
    options.want_witness = options.want_invariant = true;
    Answer answer = solver.solve(options);
    if (answer.verdict == Verdict::unknown) return answer;

    const Clock::time_point began = Clock::now();
    cli::set_phase("certify");
    write_certificate(problem, answer, file.sink());
    file.commit();
    answer.phases.push_back({"certify", Clock::now() - began});
    return answer;
}

/// Whether the run spells a word that is not plain from its steps: one of single characters.
bool reads_characters(const Problem& problem, const Witness& run) {
    std::size_t longest = 0;
    for (const RuleId rule : run.rules_used())
        longest = std::max(longest, text::count_characters(problem.label(rule)));
    return problem.conventions.labels_are_strings || longest == 1;
}

program::Finding reach_in_program(const program::ProgramFile& file, const Request& request,
                                  const program::SolveOptions& solving) {
    if (!file.target) throw Error{"there is no target: pass --to, --where or --ltl"};
    if (file.target->cases.empty() && file.program.language == program::Language::boolean_program)
        cli::warn(
            {{.file = file.program.source->name(),
              .message =
                  "the program has no 'assert' and no label SLIC_ERROR; name a target with --to"}});
    std::optional<cli::Output> proof;
    if (request.certificate) proof.emplace(request.certificate);
    program::Finding finding =
        reach_target(file, {.solving = solving,
                            .engine = request.engine,
                            .shortest = request.objective == Objective::shortest,
                            .certificate = proof ? proof->sink() : Sink{}});
    if (proof) proof->commit();
    if (!request.wants_run()) finding.run.reset();
    return finding;
}

}  // namespace

program::ProgramReport ask_program(program::ProgramFile& file, const Request& request) {
    const program::SolveOptions solving{.route = request.route,
                                        .want_run = request.wants_run(),
                                        .infinite_runs_only = request.property.infinite_runs_only,
                                        .budget = cli::budget()};
    if (!request.property.given())
        return {.finding = reach_in_program(file, request, solving),
                .has_statistics = request.stats};
    program::PropertyFinding finding =
        check_never(file, load_bad_runs(request.property, vocabulary_of(file)), solving);
    if (finding.vacuous) warn_of_vacuity(request, file.program.source->name());
    return {.finding = std::move(finding), .is_temporal = true, .has_statistics = request.stats};
}

void warn_of_vacuity(const Request& request, const std::string& file) {
    std::string cause = "the start is empty";
    if (request.property.infinite_runs_only) cause = "no run is infinite";
    if (request.problem.to) cause = "no run ends in the set of --to";
    cli::warn({{.file = file, .message = "the property holds only because " + cause}});
}

void Asker::answer(const Phase& reading) {
    require_sets();
    if (request_.queries) {
        answer_queries();
    } else if (request_.all) {
        answer_all();
    } else if (request_.ctl && request_.ctl->starts_with('@')) {
        answer_formulas();
    } else if (request_.words) {
        answer_words();
    } else if (request_.exporter) {
        export_problem();
        printer_.settle();
    } else {
        Report report = ask();
        report.phases.insert(report.phases.begin(), reading);
        find_traits();
        printer_.print(finished(std::move(report)), problem_);
    }
}

Report Asker::ask() {
    if (request_.classes) return ask_classes();
    if (request_.list) return ask_list();
    if (request_.compare) return ask_comparison();
    if (request_.ctl) return ask_ctl();
    if (request_.property.given()) return ask_property();
    if (request_.problem.monitor) return ask_monitor();
    return request_.problem.word ? ask_word() : ask_reachability();
}

Report Asker::ask_reachability() {
    Report report = to_report(request_.certificate ? solve_and_certify(solver(), problem_, request_)
                                                   : solver().solve(request_.solving_options()),
                              request_.objective);
    const std::optional<Witness>& run = report.witness;
    if (run && request_.shows_runs() && run->length() <= request_.style.max_steps &&
        reads_characters(problem_, *run))
        report.word = Alphabet{problem_}.spell(word_of(problem_, *run));
    return report;
}

Report Asker::ask_word() const {
    const Word word = cli::read_word(problem_, *request_.problem.word);
    const Options options = request_.solving_options();
    if (!request_.certificate)
        return to_report(accepts(problem_, word, options), word, request_.objective);
    const Reduction product = restrict_to_word(problem_, word, options.budget);
    return to_report(
        lift_word_answer(product,
                         solve_and_certify(Solver{product.problem}, product.problem, request_),
                         options),
        word, request_.objective);
}

Report Asker::ask_monitor() const {
    const cli::Monitored monitored{problem_, request_.problem};
    const MonitoredSystem& product = monitored.product;
    const auto certify = [&](const Problem& derived) {
        return product.lift(solve_and_certify(Solver{derived}, derived, request_), cli::budget());
    };
    const MonitorAnswer answer = request_.certificate ? certify(product.problem(cli::budget()))
                                                      : product.check(request_.solving_options());
    if (answer.vacuous) warn_of_vacuity(request_, file_);
    return to_report(answer, monitored.monitor, request_.objective);
}

Report Asker::ask_property() const {
    const Clock::time_point began = Clock::now();
    const Buchi bad = load_bad_runs(request_.property, problem_);
    const Phase translation{"translate", Clock::now() - began};
    TemporalAnswer answer = check_never(
        problem_, bad,
        {.infinite_runs_only = request_.property.infinite_runs_only, .budget = cli::budget()});
    if (answer.vacuous) warn_of_vacuity(request_, file_);
    answer.phases.insert(answer.phases.begin(), translation);
    return to_report(answer, problem_, bad.propositions);
}

Report Asker::ask_ctl() const {
    const ctl::Formula formula = ctl::read_formula({"--ctl", *request_.ctl}, problem_);
    return to_report(ctl::check(problem_, formula,
                                {.want_evidence = request_.shows_runs(), .budget = cli::budget()}),
                     formula, problem_);
}

Report Asker::ask_classes() const {
    const Clock::time_point began = Clock::now();
    Report report{.result = Result::listed, .classes = Folding{problem_, cli::budget()}};
    report.phases.push_back({"fold", Clock::now() - began});
    return report;
}

Report Asker::ask_comparison() const {
    const std::string& path = *request_.compare;
    const Language ours{problem_};
    const Language& theirs = shared_.reference.value();
    const std::optional<Language::Difference> difference =
        ours.first_difference(theirs, *request_.max_length, cli::budget());
    if (!difference)
        return {.result = Result::same,
                .remark = fmt::format("up to length {}", *request_.max_length)};
    const std::string word =
        (difference->is_in_this ? ours : theirs).alphabet().spell(difference->word);
    return {.result = Result::different,
            .remark = fmt::format("{} {}, which {} {}",
                                  difference->is_in_this ? "accepts" : "rejects", quote_label(word),
                                  path, difference->is_in_this ? "rejects" : "accepts"),
            .word = word};
}

void Asker::export_problem() const {
    std::optional<Problem> product;
    if (request_.problem.word || request_.problem.monitor)
        product = cli::derived_problem(problem_, request_.problem);
    cli::write_output(
        {}, [&](const Sink& sink) { request_.exporter(product ? *product : problem_, sink); });
}

void Asker::require_sets() const {
    if (request_.queries || request_.classes || request_.list == ListKind::pairs) return;
    if (request_.exporter && !request_.problem.word && !request_.problem.monitor) return;
    cli::require_initial(problem_, file_);
    const bool has_no_target = request_.property.given() || request_.ctl ||
                               request_.problem.monitor ||
                               (request_.list && request_.list != ListKind::words);
    if (!has_no_target) cli::require_target(problem_, file_);
}

Solver& Asker::solver() {
    return solver_ ? *solver_ : solver_.emplace(problem_);
}

void Asker::find_traits() {
    if (request_.stats)
        traits_ = {.reversible = !solver().one_way_rule(), .clash = find_clash(problem_)};
}

Report Asker::finished(Report report) const {
    report.traits = traits_;
    if (!request_.wants_run()) report.witness.reset();
    return report;
}

}  // namespace pds::reach
