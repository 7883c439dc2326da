// Runs, and what the answers to all questions of yes or no share.
#pragma once

#include <optional>

#include "pds/report.hpp"
#include "python/picture.hpp"
#include "python/system.hpp"

namespace pds::python {

struct Run {
    Snapshot system;
    Witness witness;
};

std::optional<Run> run_of(const Snapshot& system, std::optional<Witness> witness);
/// The last configuration. Throws Error if the stack is too deep to spell out.
Configuration end_of(const Run& run);
/// A run that answers no question, so the picture marks no target.
draw::Drawing draw_any_run(const Problem& problem, const Witness& run,
                           const draw::Settings& settings);

struct AnyAnswer {
    /// Throws Stopped if the report is of a limit.
    AnyAnswer(Snapshot asked, Report found, Painter view);

    Snapshot system;
    Report report;
    Painter painter;  ///< it also keeps alive whatever else the report refers to
};

Objective to_objective(bool shortest, bool longest = false);
Engine to_engine(std::string_view typed);
ReportStyle to_style(std::string_view trace, std::uint32_t max_steps);

/// Adds `text`, `json`, `str()` and `repr()`, given `write(self, style, as_json, sink)`.
template <typename Class, typename Write>
void def_reports(Class& added, Write write) {
    using Self = typename Class::type;
    const auto report = [write](const Self& self, const ReportStyle& style, bool as_json) {
        std::string text = written([&](const Sink& sink) { write(self, style, as_json, sink); });
        if (text.ends_with('\n')) text.pop_back();
        return text;
    };
    for (const bool as_json : {false, true})
        added.def(
            as_json ? "json" : "text",
            [=](const Self& self, std::string_view trace, std::uint32_t max_steps) {
                return report(self, to_style(trace, max_steps), as_json);
            },
            "As the command prints it, with a trace that is 'none', 'brief' or 'full'.",
            py::kw_only{}, "trace"_a = "full", "max_steps"_a = ReportStyle{}.max_steps);
    added.def("__str__", [report](const Self& self) { return report(self, {}, false); });
    added.def("__repr__", [report](const Self& self) {
        const std::string text = report(self, {.max_steps = 0}, false);
        return "<" + text.substr(0, text.find('\n')) + ">";
    });
}

}  // namespace pds::python
