#include "pdsreach/printer.hpp"

#include <algorithm>
#include <iterator>

#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/messages.hpp"
#include "pds/word_list.hpp"
#include "support/parallel.hpp"

namespace pds::reach {
namespace {

cli::Exit exit_code(const Report& report) {
    if (report.result == Result::error) return cli::Exit::error;
    if (report.result == Result::unknown) return cli::Exit::unknown;
    return is_positive(report) ? cli::Exit::yes : cli::Exit::no;
}

}  // namespace

Report attempt(const std::string& file, const std::function<Report()>& ask) {
    Report report;
    try {
        const std::optional<StopReason> reason = run_to_limit([&] {
            cli::throw_if_stopped();
            report = ask();
        });
        if (reason) report.reason = reason;
    } catch (const Error& error) {
        report = {.result = Result::error, .error = cli::diagnose(error, file)};
    }
    return report;
}

Printer::Printer(const Request& request) : request_(request) {
    for (const std::string& file : request.files)
        owed_.push_back({.file = file, .title = request.files.size() > 1 ? file : ""});
    cli::on_unknown([this](StopReason reason) {
        std::string text;
        const Problem none;
        for (const Subject& subject : owed_)
            render(subject, {.reason = reason}, none, string_sink(text));
        return text;
    });
}

Printer::~Printer() {
    cli::on_unknown(nullptr);
}

void Printer::split_next(std::vector<Subject> parts) {
    const cli::ConsoleLock console;
    const std::vector<Warning> warnings = cli::take_warnings();
    for (Subject& part : parts)
        part.warnings.insert(part.warnings.end(), warnings.begin(), warnings.end());
    owed_.pop_front();
    owed_.insert(owed_.begin(), std::move_iterator{parts.begin()}, std::move_iterator{parts.end()});
}

void Printer::render(const Subject& subject, const Report& report, const Problem& problem,
                     const Sink& sink) const {
    if (request_.quiet)
        write_statistics(report, problem, sink);
    else if (request_.wants_table())
        WordList::write_empty_row(subject.file, to_string(report.result), sink);
    else
        (request_.json ? write_json : write_text)(subject, report, problem, sink, request_.style);
}

void Printer::write(const Subject& subject, const Report& report, const Problem& problem) {
    cli::set_phase("");
    output_.end_open_line();
    if (report.error) {
        output_.flush();
        cli::report_error(*report.error);
    }
    render(subject, report, problem, sink());
    highest_code_ = std::max(highest_code_, exit_code(report));
}

void Printer::print(const Report& report, const Problem& problem) {
    collect_warnings();
    write(next(), report, problem);
    settle();
}

void Printer::print(const program::ProgramReport& report, const program::Program& program) {
    cli::set_phase("");
    collect_warnings();
    output_.end_open_line();
    if (request_.quiet)
        program::write_statistics(report, program, sink());
    else
        (request_.json ? program::write_json : program::write_text)(next(), report, program, sink(),
                                                                    request_.style);
    settle(exit_code({.result = report.result()}));
}

void Printer::print_part(const Subject::Detail& detail, std::string_view shown,
                         const Report& report, const Problem& problem) {
    collect_warnings();
    write(next().part(detail, shown), report, problem);
}

void Printer::print_each(std::vector<Subject> parts, const Problem& problem,
                         const std::function<Report(std::size_t, std::optional<Problem>&)>& ask) {
    struct Outcome {
        std::string text;
        std::optional<Diagnostic> error;
        cli::Exit code = cli::Exit::unknown;
    };
    std::vector<Outcome> outcomes(parts.size());
    split_next(std::move(parts));
    const std::vector<Subject> subjects{owed_.begin(), owed_.begin() + std::ssize(outcomes)};

    const auto work = [&](std::size_t at) {
        std::optional<Problem> replaced;
        const Report report = attempt(subjects[at].file, [&] { return ask(at, replaced); });
        try {
            render(subjects[at], report, replaced ? *replaced : problem,
                   string_sink(outcomes[at].text));
        } catch (const std::bad_alloc&) {
            cli::exit_unknown(StopReason::out_of_memory);
        }
        outcomes[at].error = report.error;
        outcomes[at].code = exit_code(report);
    };
    detail::run_in_order(outcomes.size(), work, [&](std::size_t at) {
        const Outcome outcome = std::move(outcomes[at]);
        const cli::ConsoleLock console;
        if (outcome.error) cli::report_error(*outcome.error);
        output_.write(outcome.text);
        settle(outcome.code);
    });
}

void Printer::settle(cli::Exit code) {
    const cli::ConsoleLock console;
    output_.flush();
    owed_.pop_front();
    highest_code_ = std::max(highest_code_, code);
}

}  // namespace pds::reach
