// What all reports share, be they about a system, a program, a graph or two mazes.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "pds/report.hpp"
#include "text/json_writer.hpp"

namespace pds::report {

/// One run, or a stem and its loop.
using Runs = std::span<const Witness* const>;

Integer length_of(Runs runs);

/// The subject's title, the result, and the limit that was met.
void write_headline(text::Output& out, const Subject& subject, const Report& report,
                    const ReportStyle& style);
/// As in " in 3 steps", or " by a run of 3 steps and then a loop of 2".
std::string lengths_text(Runs runs);
void write_phases(const Sink& sink, std::span<const Phase> phases);

/// One line: the subject, the members that `write_members` adds, and the subject's warnings.
void write_json_line(const Sink& sink, const Subject& subject,
                     const std::function<void(text::JsonWriter&)>& write_members);
void write_warnings(text::JsonWriter& json, std::span<const Warning> warnings);
void write_phases(text::JsonWriter& json, std::span<const Phase> phases);
/// Writes "steps", or "stem" and "loop". Past `max_steps` each is a "program" instead. The two
/// functions give the members for a step of a list, and for a rule in a part.
void write_runs(text::JsonWriter& json, Runs runs, std::size_t max_steps,
                const std::function<void(RuleId)>& write_step,
                const std::function<void(RuleId)>& write_rule);

}  // namespace pds::report
