// One call of pdsreach: every file, every maze in it, and every question about that.
#include <chrono>

#include "common/messages.hpp"
#include "pdsreach/questions.hpp"

namespace pds::reach {
namespace {

/// The last problem stays until the session ends, so that a process that exits before then spends
/// no time on freeing it.
class Session {
public:
    explicit Session(Request request) : request_(std::move(request)), printer_(request_) {}

    /// Prints every answer, and gives the highest exit code. A fault in one file does not stop the
    /// others.
    cli::Exit run() {
        for (const std::string& file : request_.files) {
            problems_.clear();
            program_.reset();
            or_print_failure([&] { load(file); });
            for (const NamedProblem& named : problems_)
                or_print_failure(
                    [&] { Asker{named.problem, request_, shared_, printer_}.answer(reading_); });
        }
        return printer_.highest_code();
    }

private:
    using Clock = std::chrono::steady_clock;

    /// If `step` fails, its failure is the next answer.
    void or_print_failure(const std::function<void()>& step) {
        const Report failure = attempt(std::string{printer_.next().file}, [&step] {
            step();
            return Report{};
        });
        if (failure.error || failure.reason) printer_.print(failure, Problem{});
    }

    void load(const std::string& file) {
        // These come first, so that a wrong path wastes no time.
        if (request_.queries) cli::shared_input(*request_.queries);
        if (request_.words && !shared_.words) load_words();
        if (request_.compare && !shared_.reference) load_reference(*request_.compare);
        const Clock::time_point began = Clock::now();
        const Source source = Source::open(file);
        if (program::is_program(source, request_.problem.read.format) &&
            !request_.needs_problem()) {
            answer_program(source, began);
            return;
        }
        if (request_.route == program::Route::symbolic)
            source.fail(
                "--engine bdd is for a program with variables, and this file declares none");
        std::vector<NamedProblem> problems;
        if (request_.certificate || request_.exporter)
            problems.push_back({"", load_problem(source, request_.problem)});
        else
            problems = load_problems(source, request_.problem);
        reading_ = {"read", Clock::now() - began};

        std::vector<Subject> subjects;
        subjects.reserve(problems.size());
        for (const NamedProblem& named : problems)
            subjects.push_back(named.name.empty()
                                   ? printer_.next()
                                   : printer_.next().part({"maze", named.name},
                                                          problems.size() > 1 ? named.name : ""));
        printer_.split_next(std::move(subjects));
        problems_ = std::move(problems);
    }

    void answer_program(const Source& source, Clock::time_point began) {
        program_ = load_program(source, request_.problem);
        reading_ = {"read", Clock::now() - began};
        program::ProgramReport report = ask_program(*program_, request_);
        report.finding.phases.insert(report.finding.phases.begin(), reading_);
        printer_.print(report, program_->program);
    }

    void load_words() {
        const WordList& words =
            shared_.words.emplace(cli::shared_input(*request_.words), cli::warn);
        if (!request_.wants_table()) return;
        words.write_heading(printer_.sink());
        for (const WordList::Entry& entry : words.entries())
            if (entry.error) cli::report_error(entry.error->diagnostic());
    }

    void load_reference(const std::string& path) {
        const Problem reference = read_problem(cli::shared_input(path), {.on_warning = cli::warn});
        cli::require_initial(reference, path);
        cli::require_target(reference, path);
        shared_.reference.emplace(reference);
    }

    Request request_;
    Printer printer_;
    SharedInputs shared_;
    std::vector<NamedProblem> problems_;  // of the current file
    std::optional<program::ProgramFile> program_;
    Phase reading_;
};

}  // namespace
}  // namespace pds::reach

int main(int argc, char** argv) {
    pds::cli::run([&]() -> pds::cli::Exit {
        pds::reach::Session session{pds::reach::parse_request(argc, argv)};
        pds::cli::exit_now(session.run());
    });
}
