#include "report/runs.hpp"

#include <algorithm>
#include <stdexcept>

namespace pds::report {
namespace {

/// The first `count` steps of the run `stem loop loop …`, still compressed.
Witness prefix_of(const Lasso& lasso, Integer count) {
    Witness prefix = lasso.stem;
    const std::size_t loop_parts_from = prefix.part_count();
    for (std::size_t part = 0; part < lasso.loop.part_count(); ++part) {
        std::vector<Witness::Item> items;
        for (const Witness::Item item : lasso.loop.part(make_id<PartId>(part)))
            items.push_back(item.is_part() ? make_id<PartId>(loop_parts_from + index(item.part()))
                                           : item);
        prefix.add_part(items);
    }
    const std::vector<Integer> lengths =
        prefix.fold_parts(Integer{0}, [](RuleId) { return Integer{1}; }, std::plus{});

    std::vector<Witness::Item> kept;
    std::vector<Witness::Item> pending;  // the next is last
    if (loop_parts_from > 0) pending.emplace_back(make_id<PartId>(loop_parts_from - 1));
    while (count > 0 && (!pending.empty() || lasso.loop.length() > 0)) {
        if (pending.empty()) pending.emplace_back(make_id<PartId>(prefix.part_count() - 1));
        const Witness::Item item = pending.back();
        pending.pop_back();
        const Integer length = item.is_part() ? lengths[index(item.part())] : Integer{1};
        if (length <= count) {
            kept.push_back(item);
            count += -length;
        } else {
            const std::span<const Witness::Item> items = prefix.part(item.part());
            pending.insert(pending.end(), items.rbegin(), items.rend());
        }
    }
    prefix.add_part(kept);
    return prefix;
}

/// Adds steps of a run that begins after `offset` steps.
void append(const std::vector<NumberedStep>& steps, const Integer& offset, BriefTrace& trace) {
    for (const NumberedStep& step : steps)
        trace.steps.push_back({{offset + step.number, step.rule}});
}

void append_brief(const Witness& run, const Integer& offset, const Report& report,
                  const Problem& problem, Excerpt excerpt, BriefTrace& trace) {
    if (!report.monitored_steps) append(brief_steps(problem, run, excerpt), offset, trace);
    if (report.is_notable) append(steps_where(run, report.is_notable, excerpt), offset, trace);
    append(numbered_steps(run, {.limit = 1, .from_end = true}), offset, trace);
}

}  // namespace

Integer length_of(Runs runs) {
    Integer length;
    for (const Witness* run : runs) length += run->length();
    return length;
}

void take_step(Replay& at, RuleId rule, const Problem& problem) {
    if (!at.apply(problem.rule(rule)))
        throw std::logic_error{"a fault in pdsreach: its run cannot take " +
                               problem.describe(rule)};
}

std::string weight_text(const Witness& run, const Integer& length, const Problem& problem) {
    if (problem.weights().size() == 1) return length.to_string();
    return run.weight(problem).to_string(problem.weight_width());
}

std::vector<const Witness*> runs_of(const Report& report) {
    if (report.counterexample) return {&report.counterexample->stem, &report.counterexample->loop};
    return {&report.witness.value()};
}

BriefTrace brief_trace(const Report& report, const Problem& problem, std::size_t max_steps) {
    const Excerpt excerpt{.limit = max_steps + 1, .from_end = true};
    const std::optional<Lasso>& lasso = report.counterexample;
    const Witness run = lasso && report.breaking_step ? prefix_of(*lasso, *report.breaking_step)
                                                      : *runs_of(report).front();
    BriefTrace trace{.backtrace = backtrace(problem, run, deepest_backtrace)};
    if (report.monitored_steps) trace.steps = report.monitored_steps(Trace::brief, excerpt);
    append_brief(run, 0, report, problem, excerpt, trace);
    if (lasso && !report.breaking_step) {
        trace.loop_after = run.length();
        append_brief(lasso->loop, *trace.loop_after, report, problem, excerpt, trace);
    }
    // Of a step that is there twice, the one that moves the monitor stays.
    std::ranges::sort(trace.steps, {}, [](const TracedStep& step) {
        return std::pair{step.number, step.monitor_state.empty()};
    });
    trace.steps.erase(std::ranges::unique(trace.steps, {}, &TracedStep::number).begin(),
                      trace.steps.end());
    trace.is_cut = trace.steps.size() > max_steps;
    if (trace.is_cut)
        trace.steps.erase(trace.steps.begin(),
                          trace.steps.end() - static_cast<std::ptrdiff_t>(max_steps));
    return trace;
}

std::vector<std::string> monitor_states(const Report& report) {
    std::vector<std::string> states(1);
    if (report.monitored_steps)
        for (TracedStep& step : report.monitored_steps(Trace::full, {}))
            states.push_back(std::move(step.monitor_state));
    return states;
}

}  // namespace pds::report
