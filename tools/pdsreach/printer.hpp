// Prints answers in the form that was asked for, and knows which are still owed, so that each of
// them is reported as unknown if a limit ends the process.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "common/output.hpp"
#include "pdsreach/report.hpp"
#include "pdsreach/request.hpp"

namespace pds::reach {

class Printer {
public:
    /// At first one answer is owed for each file. The request must outlive the printer.
    explicit Printer(const Request& request);
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    ~Printer();

    /// The subject of the next answer.
    [[nodiscard]] const Subject& next() const { return owed_.front(); }
    /// Owes answers about `parts` in place of the next one.
    void split_next(const std::vector<Subject>& parts);

    /// May be called from any thread.
    void render(const Subject& subject, const Report& report, const Problem& problem,
                const Sink& sink) const;
    /// Prints the next answer.
    void print(const Report& report, const Problem& problem);
    /// The same, for a report that has been rendered.
    void print(std::string_view rendered, cli::Exit code);
    /// Reports `error` in place of the next answer.
    void print(const Error& error);

    [[nodiscard]] cli::Exit highest_code() const { return highest_code_; }

private:
    const Request& request_;
    cli::Output output_;
    std::deque<Subject> owed_;  // changed only under the ConsoleLock
    cli::Exit highest_code_ = cli::Exit::yes;
};

}  // namespace pds::reach
