#include <algorithm>
#include <chrono>

#include "pds/program/report.hpp"
#include "report/parts.hpp"

namespace pds::program {
namespace {

class JsonRun {
public:
    JsonRun(const Program& program, const Run& run, text::JsonWriter& json)
        : program_(program),
          run_(run),
          json_(json),
          stack_{{*program.start().callee, run.locals}} {}

    void write(const ReportStyle& style) {
        const std::string stem = run_.steps.length().to_string();
        if (run_.loop) {
            json_.key("stem_length").string(stem);
            json_.key("loop_length").string(run_.loop->length().to_string());
        } else {
            json_.key("length").string(stem).key("weight").string(stem);
        }
        if (style.trace == Trace::none) return;
        json_.key("start").begin_object();
        write_configuration(program_.start().to, run_.globals);
        json_.end_object();
        report::write_runs(
            json_, run_.stem_and_loop(), style.max_steps,
            [this](RuleId rule) { write_step(run_[rule]); },
            [this](RuleId rule) { write_changes(run_[rule]); });
    }

private:
    /// The variables of `owner` but those that `hiding` has too; with `old`, only those that
    /// differ.
    void write_variables(ScopeId owner, ValuationId id, ScopeId hiding,
                         std::optional<ValuationId> old = std::nullopt) {
        if (old == id) return;
        const Terms& terms = program_.terms;
        for (const VariableId each : terms[owner].variables) {
            const Variable& variable = terms[each];
            const auto bits = [&](ValuationId in) {
                return run_.valuations[in].substr(variable.offset, variable.type.bits());
            };
            const auto hides = [&](VariableId local) { return terms[local].name == variable.name; };
            if (variable.is_hidden || (old && bits(*old) == bits(id)) ||
                std::ranges::any_of(terms[hiding].variables, hides))
                continue;
            json_.key(variable.name);
            if (variable.type.length) json_.begin_array();
            for (std::uint32_t cell = 0; cell < variable.type.cells(); ++cell) {
                const std::uint64_t value = value_in(run_.valuations[id], variable, cell);
                variable.type.width ? json_.number(value) : json_.boolean(value == 1);
            }
            if (variable.type.length) json_.end_array();
        }
    }

    void write_configuration(StateId state, ValuationId globals) {
        json_.key("state").string(program_.states[state]).key("stack").begin_array();
        for (std::size_t at = stack_.size(); at-- > 0;)
            json_.string(program_.symbols()[stack_[at].symbol]);
        json_.end_array().key("values").begin_object();
        const ScopeId scope =
            stack_.empty() ? empty_scope : program_.scope_of(stack_.back().symbol);
        write_variables(global_scope, globals, scope);
        if (!stack_.empty()) write_variables(scope, stack_.back().locals, empty_scope);
        json_.end_object();
    }

    const Command& write_command(const Firing& firing) {
        const Command& command = program_[firing.command];
        json_.key("rule").number(index(firing.command));
        if (command.place.line > 0)
            json_.key("line")
                .number(command.place.line)
                .key("text")
                .string(program_.text(command.place));
        if (!command.label.empty()) json_.key("label").string(command.label);
        if (command.branch) json_.key("branch").boolean(*command.branch);
        return command;
    }

    void write_step(const Firing& firing) {
        const Command& command = write_command(firing);
        stack_.pop_back();
        if (command.next) stack_.push_back({*command.next, firing.new_locals});
        if (command.callee) stack_.push_back({*command.callee, firing.passed});
        write_configuration(command.to, firing.new_globals);
    }

    /// A part has no one stack under it, so its steps give only the values that they set.
    void write_changes(const Firing& firing) {
        const Command& command = write_command(firing);
        const ScopeId scope = program_.scope_of(command.callee ? command.callee : command.next);
        const bool is_same_cell = !command.callee && scope == program_.scope_of(command.top);
        json_.key("values").begin_object();
        write_variables(global_scope, firing.new_globals, scope, firing.globals);
        write_variables(scope, command.callee ? firing.passed : firing.new_locals, empty_scope,
                        is_same_cell ? std::optional{firing.locals} : std::nullopt);
        json_.end_object();
    }

    const Program& program_;
    const Run& run_;
    text::JsonWriter& json_;
    std::vector<Cell> stack_;  // top last
};

void write_statistics(const Finding& finding, const Program& program, text::JsonWriter& json) {
    json.key("stats").begin_object().key("states").number(program.states.size());
    json.key("symbols").number(program.symbols().size());
    json.key("rules").number(program.commands().size());
    json.key("variables").number(program.terms.variable_count());
    report::write_phases(json, finding.phases);
    json.end_object();
}

}  // namespace

void write_json(const Subject& subject, const ProgramReport& report, const Program& program,
                const Sink& sink, const ReportStyle& style) {
    const Finding& finding = report.finding;
    report::write_json_line(sink, subject, [&](text::JsonWriter& json) {
        json.key("result").string(to_string(report.result()));
        if (finding.reason)
            json.key("reason").string(to_string(*finding.reason));
        else
            json.key("engine").string(to_string(finding.route));
        if (finding.run) JsonRun{program, *finding.run, json}.write(style);
        if (report.has_statistics) write_statistics(finding, program, json);
    });
}

}  // namespace pds::program
