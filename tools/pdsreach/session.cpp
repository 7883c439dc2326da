#include "pdsreach/session.hpp"

#include "common/limits.hpp"
#include "pdsreach/in_order.hpp"
#include "pdsreach/questions.hpp"

namespace pds::reach {
namespace {

Subject with_title(Subject subject, const std::string& addition) {
    subject.title += (subject.title.empty() ? "" : ": ") + addition;
    return subject;
}

/// Like run_to_limit(), but does not begin `step` once a limit has been met.
std::optional<StopReason> within_limits(const std::function<void()>& step) {
    return run_to_limit([&step] {
        cli::throw_if_stopped();
        step();
    });
}

}  // namespace

cli::Exit Session::run() {
    if (request_.queries) queries_ = Source::open(*request_.queries);
    for (const std::string& file : request_.files) {
        problems_.clear();
        attempt([&] { load(file); });
        for (NamedProblem& named : problems_) attempt([&] { answer(named.problem); });
    }
    return printer_.highest_code();
}

/// If `step` fails, its failure is the next answer.
void Session::attempt(const std::function<void()>& step) {
    try {
        if (const std::optional<StopReason> reason = within_limits(step))
            printer_.print(Report{.reason = reason}, Problem{});
    } catch (const Error& error) {
        printer_.print(error);
    }
}

void Session::load(const std::string& file) {
    const auto began = std::chrono::steady_clock::now();
    std::vector<NamedProblem> problems;
    if (request_.certificate || request_.export_form)
        problems.push_back({"", load_problem(Source::open(file), request_.problem)});
    else
        problems = load_problems(Source::open(file), request_.problem);
    reading_ = {"read", std::chrono::steady_clock::now() - began};

    std::vector<Subject> subjects;
    for (const NamedProblem& named : problems) {
        const Subject& whole = printer_.next();
        subjects.push_back(problems.size() > 1 ? with_title(whole, named.name) : whole);
        subjects.back().maze = named.name;
    }
    printer_.split_next(subjects);
    problems_ = std::move(problems);
}

void Session::answer(Problem& problem) {
    if (queries_) {
        answer_queries(problem);
    } else if (request_.export_form) {
        export_problem(problem, request_);
        printer_.print("", cli::Exit::yes);
    } else {
        Report report = ask(problem);
        report.phases.insert(report.phases.begin(), reading_);
        report.traits = traits_if_wanted(problem);
        printer_.print(report, problem);
    }
}

Report Session::ask(const Problem& problem) {
    if (request_.classes) return ask_classes(problem);
    cli::require_initial(problem, printer_.next().file);
    if (request_.property.given()) return ask_property(problem, request_);
    cli::require_target(problem, printer_.next().file);
    return ask_reachability(problem, request_);
}

void Session::answer_queries(Problem& problem) {
    const std::vector<WrittenQuery> queries = read_queries(*queries_, problem);
    const std::optional<SystemTraits> traits = traits_if_wanted(problem);
    const Solver solver{problem};
    std::vector<Subject> subjects;
    for (const WrittenQuery& query : queries) {
        subjects.push_back(with_title(printer_.next(), query.text));
        subjects.back().query = query.text;
    }
    struct Outcome {
        std::string text;
        cli::Exit code = cli::Exit::unknown;
        std::optional<Error> error;
    };
    std::vector<Outcome> outcomes(queries.size());
    printer_.split_next(subjects);

    const auto work = [&](std::size_t at) {
        Report report;
        try {
            const std::optional<StopReason> reason =
                within_limits([&] { report = ask_query(problem, solver, queries[at], request_); });
            if (reason) report.reason = reason;
            report.traits = traits;
            printer_.render(subjects[at], report, problem, string_sink(outcomes[at].text));
            outcomes[at].code = exit_code(report.result);
        } catch (const Error& error) {
            outcomes[at].error = error;
        } catch (const std::bad_alloc&) {
            cli::exit_unknown(StopReason::out_of_memory);
        }
    };
    run_in_order(queries.size(), work, [&](std::size_t at) {
        const Outcome outcome = std::move(outcomes[at]);
        if (outcome.error)
            printer_.print(*outcome.error);
        else
            printer_.print(outcome.text, outcome.code);
    });
}

std::optional<SystemTraits> Session::traits_if_wanted(const Problem& problem) const {
    if (!request_.stats) return std::nullopt;
    return SystemTraits{.reversible = !find_one_way_rule(problem),
                        .deterministic = is_deterministic(problem)};
}

}  // namespace pds::reach
