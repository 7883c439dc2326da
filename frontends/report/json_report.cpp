// An answer as one line of JSON.
#include <array>

#include "pds/report.hpp"
#include "report/runs.hpp"

namespace pds {
namespace report {
namespace {

class JsonReport {
public:
    JsonReport(const Problem& problem, const ReportStyle& style, text::JsonWriter& json)
        : problem_(problem), style_(style), json_(json) {}

    void write(const Subject& subject, const Report& report) {
        if (report.result == Result::listed)
            write_list(report);
        else
            write_verdict(subject, report);
        if (report.traits) write_statistics(*report.traits, report.phases);
    }

private:
    void write_verdict(const Subject& subject, const Report& report) {
        json_.key("result").string(to_string(report.result));
        if (report.error) write_error(*report.error, subject.file);
        if (report.reason) json_.key("reason").string(to_string(*report.reason));
        if (report.engine) json_.key("engine").string(to_string(*report.engine));
        if (report.expected) json_.key("expected").string(to_string(*report.expected));
        if (!report.remark.empty()) json_.key("remark").string(report.remark);
        if (report.word) json_.key("word").string(*report.word);
        if (report.witness) write_totals(*report.witness, report.unbounded);
        if (style_.trace == Trace::none) return;
        if (report.rejection) write_rejection(*report.rejection);
        if (report.counterexample) {
            json_.key("stem_length").string(report.counterexample->stem.length().to_string());
            json_.key("loop_length").string(report.counterexample->loop.length().to_string());
        }
        if (report.breaking_step)
            json_.key("breaking_step").string(report.breaking_step->to_string());
        if (report.subformula) {
            json_.key("subformula").string(report.subformula->text);
            json_.key("subformula_holds").boolean(report.subformula->holds);
        }
        if (report.witness || report.counterexample) write_run(report);
    }

    void write_rejection(const Rejection& rejection) {
        json_.key("letters_read").number(rejection.letters_read).key("stuck_in");
        write_states(rejection.states);
        if (rejection.run)
            write_configuration("stops_in", rejection.run->end(problem_, style_.max_steps));
    }

    void write_error(const Diagnostic& error, std::string_view file) {
        json_.key("message").string(error.message);
        if (!error.file.empty() && error.file != file) json_.key("source").string(error.file);
        if (error.line > 0)
            json_.key("line").number(error.line).key("column").number(error.column);
        else
            json_.key("line").null().key("column").null();
    }

    void write_totals(const Witness& witness, std::string_view unbounded) {
        const Integer length = witness.length();
        json_.key("length").string(length.to_string()).key("weight");
        json_.string(unbounded.empty() ? weight_text(witness, length, problem_) : unbounded);
    }

    void write_run(const Report& report) {
        const std::vector<const Witness*> runs = runs_of(report);
        write_configuration("start", runs.front()->start);
        if (style_.trace == Trace::brief) {
            write_brief(brief_trace(report, problem_, style_.max_steps));
            return;
        }
        Replay at{runs.front()->start};
        std::vector<std::string> monitor;
        std::size_t number = 0;
        const auto write_step = [&](RuleId rule) {
            if (number++ == 0) monitor = monitor_states(report);
            take_step(at, rule, problem_);
            write_rule(rule);
            json_.key("weight").string(problem_.weight(rule).to_string(problem_.weight_width()));
            write_configuration(at);
            if (number < monitor.size()) write_monitor(monitor[number]);
        };
        write_runs(json_, runs, style_.max_steps, write_step,
                   [this](RuleId rule) { write_rule(rule); });
    }

    void write_brief(const BriefTrace& trace) {
        json_.key("steps").begin_array();
        for (const TracedStep& step : trace.steps) {
            json_.begin_object().key("number").string(step.number.to_string());
            write_rule(step.rule);
            json_.key("state").string(problem_.states[problem_.rule(step.rule).to]);
            write_monitor(step.monitor_state);
            json_.end_object();
        }
        json_.end_array().key("backtrace").begin_array();
        for (const StackEntry& entry : trace.backtrace) {
            json_.begin_object().key("symbol").string(problem_.symbols[entry.symbol]);
            if (entry.written_by) write_location(*entry.written_by);
            json_.end_object();
        }
        json_.end_array();
    }

    void write_monitor(std::string_view state) {
        if (!state.empty()) json_.key("monitor").string(state);
    }

    void write_rule(RuleId rule) {
        json_.key("rule").number(position_of(rule));
        if (is_mirrored(rule)) json_.key("mirrored").boolean(true);
        if (problem_.line(rule) > 0) json_.key("line").number(problem_.line(rule));
        json_.key("label").string(problem_.label(rule));
        write_location(rule);
    }

    void write_location(RuleId rule) {
        if (!problem_.location(rule).empty()) json_.key("at").string(problem_.location(rule));
    }

    void write_rules(std::string_view key, std::span<const RuleId> rules) {
        json_.key(key).begin_array();
        for (const RuleId rule : rules) {
            json_.begin_object();
            write_rule(rule);
            json_.end_object();
        }
        json_.end_array();
    }

    void write_configuration(std::string_view key, const Configuration& configuration) {
        json_.key(key).begin_object();
        write_configuration(Replay{configuration});
        json_.end_object();
    }

    void write_configuration(const Replay& at) {
        json_.key("state").string(problem_.states[at.state()]).key("stack").begin_array();
        for (std::size_t below = 0; below < at.depth(); ++below)
            json_.string(problem_.symbols[at.symbol(below)]);
        json_.end_array();
    }

    void write_states(std::span<const StateId> states) {
        json_.begin_array();
        for (const StateId state : states) json_.string(problem_.states[state]);
        json_.end_array();
    }

    void write_list(const Report& report) {
        if (report.count) json_.key("count").number(*report.count);
        if (report.classes) write_classes(*report.classes);
        if (report.listing) write_rows(*report.listing);
        if (report.dead_rules) write_rules("dead", *report.dead_rules);
    }

    void write_rows(const Listing& listing) {
        json_.key(listing.key).begin_array();
        listing.for_each([&](std::span<const std::string_view> row) {
            if (!listing.separator.empty()) json_.begin_array();
            for (const std::string_view name : row) json_.string(name);
            if (!listing.separator.empty()) json_.end_array();
        });
        json_.end_array();
    }

    void write_classes(const Folding& folding) {
        json_.key("classes").begin_array();
        folding.for_each_class([this](std::span<const StateId> members) { write_states(members); });
        json_.end_array();
    }

    void write_statistics(SystemTraits traits, const std::vector<Phase>& phases) {
        json_.key("stats").begin_object();
        json_.key("states").number(problem_.states.size());
        json_.key("symbols").number(problem_.symbols.size());
        json_.key("rules").number(problem_.rule_count());
        json_.key("reversible").boolean(traits.reversible);
        json_.key("deterministic").boolean(!traits.clash);
        if (traits.clash)
            write_rules("clash", std::array{traits.clash->first, traits.clash->second});
        write_phases(json_, phases);
        json_.end_object();
    }

    const Problem& problem_;
    const ReportStyle& style_;
    text::JsonWriter& json_;
};

void write_program(text::JsonWriter& json, const Witness& run,
                   const std::function<void(RuleId)>& write_rule) {
    json.key("program").begin_array();
    for (std::size_t part = 0; part < run.part_count(); ++part) {
        json.begin_array();
        for (const Witness::Item item : run.part(make_id<PartId>(part))) {
            json.begin_object();
            if (item.is_part())
                json.key("part").number(index(item.part()));
            else
                write_rule(item.rule());
            json.end_object();
        }
        json.end_array();
    }
    json.end_array();
}

}  // namespace

void write_json_line(const Sink& sink, const Subject& subject,
                     const std::function<void(text::JsonWriter&)>& write_members) {
    text::Output out{sink};
    text::JsonWriter json{out};
    json.begin_object().key("file").string(subject.file);
    for (const auto& [key, text] : subject.details) json.key(key).string(text);
    write_members(json);
    write_warnings(json, subject.warnings);
    json.end_object().end_line();
    out.flush();
}

void write_warnings(text::JsonWriter& json, std::span<const Warning> warnings) {
    if (warnings.empty()) return;
    json.key("warnings").begin_array();
    for (const Warning& warning : warnings) json.string(warning.text());
    json.end_array();
}

void write_phases(text::JsonWriter& json, std::span<const Phase> phases) {
    json.key("phases").begin_array();
    for (const Phase& phase : phases) {
        json.begin_object().key("name").string(phase.name);
        json.key("seconds").decimal(std::chrono::duration<double>{phase.time}.count());
        json.key("work").number(phase.work).end_object();
    }
    json.end_array();
}

void write_runs(text::JsonWriter& json, Runs runs, std::size_t max_steps,
                const std::function<void(RuleId)>& write_step,
                const std::function<void(RuleId)>& write_rule) {
    const bool is_long = length_of(runs) > static_cast<std::int64_t>(max_steps);
    if (is_long && runs.size() == 1) {
        write_program(json, *runs.front(), write_rule);
        return;
    }
    for (const Witness* run : runs) {
        const char* part_of_lasso = run == runs.front() ? "stem" : "loop";
        json.key(runs.size() == 1 ? "steps" : part_of_lasso);
        if (is_long) {
            write_program(json.begin_object(), *run, write_rule);
            json.end_object();
            continue;
        }
        json.begin_array();
        for (const Step& step : run->steps()) {
            json.begin_object();
            write_step(step.rule);
            json.end_object();
        }
        json.end_array();
    }
}

}  // namespace report

void write_json(const Subject& subject, const Report& report, const Problem& problem,
                const Sink& sink, const ReportStyle& style) {
    report::write_json_line(sink, subject, [&](text::JsonWriter& json) {
        report::JsonReport{problem, style, json}.write(subject, report);
    });
}

}  // namespace pds
