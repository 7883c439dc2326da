#include "common/messages.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <set>
#include <utility>

#include "common/console.hpp"
#include "common/output.hpp"
#include "pds/ltl.hpp"
#include "pds/read_ctl.hpp"
#include "pds/report.hpp"

namespace pds::cli {
namespace {

/// Changed only under the ConsoleLock.
struct Messages {
    std::set<std::string> shown;
    std::vector<Warning> pending;
    std::optional<std::string> json_subject;
};

Messages& messages() {
    static Messages shared;
    return shared;
}

}  // namespace

void warn(const Warning& warning) {
    const ConsoleLock console;
    if (messages().shown.insert(warning.text()).second) write_message(warning.text());
    messages().pending.push_back(warning);
}

std::vector<Warning> take_warnings() {
    const ConsoleLock console;
    return std::exchange(messages().pending, {});
}

Diagnostic diagnose(const std::exception& error, const std::string& file) {
    const auto* placed = dynamic_cast<const InputError*>(&error);
    if (placed == nullptr) return {.file = file, .message = error.what()};
    Diagnostic diagnostic = placed->diagnostic();
    std::ranges::replace(diagnostic.option, '_', '-');
    if (!diagnostic.option.empty()) diagnostic.excerpt += "See --" + diagnostic.option + '.';
    if (dynamic_cast<const NotLtl*>(placed) != nullptr) diagnostic.message += "; use --ctl";
    if (dynamic_cast<const ctl::NotCtl*>(placed) != nullptr) diagnostic.message += "; use --ltl";
    return diagnostic;
}

void report_error(const Diagnostic& error) {
    write_message(InputError{error}.what());
}

void answer_errors_in_json(const std::string& file) {
    const ConsoleLock console;
    messages().json_subject = file;
}

void report_last_error(const std::exception& error) {
    report_error(diagnose(error, program_invocation_short_name));
    if (!messages().json_subject || dynamic_cast<const WriteError*>(&error) != nullptr) return;
    const Subject subject{.file = *messages().json_subject, .warnings = take_warnings()};
    try {
        Output output;
        output.end_open_line();
        write_json(subject, {.result = Result::error, .error = diagnose(error, subject.file)},
                   Problem{}, output.sink());
        output.commit();
    } catch (const WriteError&) {  // NOLINT(bugprone-empty-catch): standard error has had it
    }
}

}  // namespace pds::cli
