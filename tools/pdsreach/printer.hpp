// Prints answers in the form that was asked for, and knows which are still owed, so that each of
// them is reported as unknown if a limit ends the process.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "common/output.hpp"
#include "common/run.hpp"
#include "pds/program/report.hpp"
#include "pdsreach/request.hpp"

namespace pds::reach {

/// What `ask` gives, or else the report on its error about `file`, or on the limit that it met.
Report attempt(const std::string& file, const std::function<Report()>& ask);

class Printer {
public:
    /// At first one answer is owed for each file. The request must outlive the printer.
    explicit Printer(const Request& request);
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    ~Printer();

    /// The subject of the next answer.
    [[nodiscard]] const Subject& next() const { return owed_.front(); }
    /// Gives that subject the warnings so far.
    void collect_warnings() { split_next({next()}); }
    /// Owes answers about `parts` in place of the next one. Each has the warnings so far.
    void split_next(std::vector<Subject> parts);

    /// Prints the next answer.
    void print(const Report& report, const Problem& problem);
    void print(const program::ProgramReport& report, const program::Program& program);
    /// Prints an answer for each of `parts` in place of the next one, in order. `ask` is given a
    /// position in `parts`, on any thread, and may replace the problem that its report is about.
    void print_each(std::vector<Subject> parts, const Problem& problem,
                    const std::function<Report(std::size_t, std::optional<Problem>&)>& ask);
    /// Prints one of several answers that stand for the next one, when their number is not known.
    void print_part(const Subject::Detail& detail, std::string_view shown, const Report& report,
                    const Problem& problem);
    /// For an answer in a form of its own.
    [[nodiscard]] Sink sink() { return output_.sink(); }
    /// Counts the next answer as given, by one of those two.
    void settle(cli::Exit code = cli::Exit::yes);

    [[nodiscard]] cli::Exit highest_code() const { return highest_code_; }

private:
    void write(const Subject& subject, const Report& report, const Problem& problem);
    void render(const Subject& subject, const Report& report, const Problem& problem,
                const Sink& sink) const;

    const Request& request_;
    cli::Output output_;
    std::deque<Subject> owed_;  // changed only under the ConsoleLock
    cli::Exit highest_code_ = cli::Exit::yes;
};

}  // namespace pds::reach
