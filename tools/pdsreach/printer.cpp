#include "pdsreach/printer.hpp"

#include <algorithm>

#include "common/console.hpp"
#include "common/limits.hpp"
#include "strings/visible.hpp"

namespace pds::reach {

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

void Printer::split_next(const std::vector<Subject>& parts) {
    const cli::ConsoleLock console;
    owed_.insert(owed_.begin() + 1, parts.begin(), parts.end());
    owed_.pop_front();
}

void Printer::render(const Subject& subject, const Report& report, const Problem& problem,
                     const Sink& sink) const {
    if (request_.quiet)
        write_statistics(report, problem, sink);
    else
        (request_.json ? write_json : write_text)(subject, report, problem, request_.max_steps,
                                                  sink);
}

void Printer::print(const Report& report, const Problem& problem) {
    cli::set_phase("");
    render(next(), report, problem, output_.sink());
    print("", exit_code(report.result));
}

void Printer::print(std::string_view rendered, cli::Exit code) {
    const cli::ConsoleLock console;
    output_.write(rendered);
    output_.flush();
    owed_.pop_front();
    highest_code_ = std::max(highest_code_, code);
}

void Printer::print(const Error& error) {
    if (dynamic_cast<const InputError*>(&error) != nullptr)
        cli::report_error(error);
    else
        cli::write_message(strings::visible(next().file + ": error: " + error.what()));
    print("", cli::Exit::error);
}

}  // namespace pds::reach
