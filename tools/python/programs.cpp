// Programs with variables.
#include "pds/program/questions.hpp"
#include "pds/program/report.hpp"
#include "python/answer.hpp"
#include "python/iterate.hpp"
#include "python/parts.hpp"
#include "python/run_property.hpp"

namespace pds::python {
namespace {

using program::ProgramFile;
using program::Route;
using FilePointer = std::shared_ptr<const ProgramFile>;

struct SharedProgram {
    FilePointer file;
};

struct ProgramAnswer {
    FilePointer file;
    std::shared_ptr<const program::ProgramReport> report;
    bool wanted_run = true;

    [[nodiscard]] const std::optional<program::Run>& run() const { return report->finding.run; }
};

const std::string& name_of(const ProgramFile& file) {
    return file.program.source->name();
}

SharedProgram read(const Source& source, const OptionalText& format, const OptionalText& target,
                   const OptionalText& where, const std::optional<program::Constants>& define) {
    program::ReadProgramOptions options{to_format(format), define.value_or(program::Constants{})};
    if (target) options.to = Source{"target", *target};
    if (where) options.where = Source{"where", *where};
    return {search([&](const Job& job) {
        options.on_warning = job.warn;
        return std::make_shared<ProgramFile>(program::read_program(source, options));
    })};
}

ProgramAnswer wrap(FilePointer file, program::Finding finding, bool is_temporal,
                   bool wanted_run = true) {
    if (finding.reason) throw Stopped{*finding.reason};
    return {std::move(file),
            std::make_shared<program::ProgramReport>(
                program::ProgramReport{std::move(finding), is_temporal}),
            wanted_run};
}

ProgramAnswer reach(const SharedProgram& self, bool shortest, std::string_view engine, bool run) {
    const ProgramFile& file = *self.file;
    const auto route = make_id<Route>(choose("engine", engine, {"auto", "bdd", "explicit"}));
    return search([&](const Job& job) {
        if (file.target && file.target->cases.empty())
            job.warn(
                {{.file = name_of(file), .message = "the target is empty; name one to load()"}});
        const program::SolveOptions solving{.route = route, .want_run = run, .budget = job.budget};
        return wrap(self.file, reach_target(file, {.solving = solving, .shortest = shortest}),
                    false, run);
    });
}

ProgramAnswer check_runs(const SharedProgram& self, const RunProperty& property) {
    return search([&](const Job& job) {
        const auto file = std::make_shared<ProgramFile>(*self.file);  // it gains expressions
        program::PropertyFinding finding =
            check_never(*file, property.bad_runs(vocabulary_of(*file), job.budget),
                        {.infinite_runs_only = property.infinite_runs_only, .budget = job.budget});
        if (finding.vacuous) job.warn(vacuity(name_of(*file)));
        return wrap(file, std::move(static_cast<program::Finding&>(finding)), true);
    });
}

SystemPointer to_system(const SharedProgram& self) {
    return search([&](const Job& job) {
        return std::make_shared<System>(lower(*self.file, {.budget = job.budget}).reduction.problem,
                                        name_of(*self.file));
    });
}

std::string certificate(const ProgramAnswer& self) {
    if (self.report->is_temporal) throw Error{"a temporal property has no certificate"};
    return search([&](const Job& job) {
        return written([&](const Sink& sink) {
            if (self.run() && !self.file->stacks)
                write_certificate(*self.run(), sink);
            else
                reach_target(*self.file, {.solving = {.budget = job.budget}, .certificate = sink});
        });
    });
}

py::object check(const SharedProgram& self, std::string_view text) {
    return to_python(search([&, proof = Source{"certificate", text}](const Job& job) {
        return check_certificate(*self.file, proof, job.budget);
    }));
}

/// Sets the scope's variables, which hide any of the same name.
void add_values(const program::Terms& terms, program::ScopeId scope, std::string_view valuation,
                const py::dict& values) {
    for (const program::VariableId id : terms[scope].variables) {
        const program::Variable& variable = terms[id];
        if (variable.is_hidden) continue;
        py::list cells;
        for (std::uint32_t cell = 0; cell < variable.type.cells(); ++cell) {
            const std::uint64_t value = value_in(valuation, variable, cell);
            cells.append(variable.type.width ? py::cast(value) : py::cast(value == 1));
        }
        values[py::str{variable.name}] = variable.type.length ? cells : py::object{cells[0]};
    }
}

py::dict values_at(const ProgramAnswer& self, program::ValuationId globals,
                   std::optional<program::Cell> top) {
    const program::Program& program = self.file->program;
    const program::Valuations& valuations = self.run()->valuations;
    const py::dict values;
    add_values(program.terms, program::global_scope, valuations[globals], values);
    if (top)
        add_values(program.terms, program.scope_of(top->symbol), valuations[top->locals], values);
    return values;
}

py::object steps_of(const ProgramAnswer& self, const Witness& steps) {
    return iterate_steps(steps, [self](RuleId rule) {
        const program::Program& program = self.file->program;
        const program::Firing& firing = (*self.run())[rule];
        const program::Command& command = program[firing.command];
        return support("ProgramStep")(
            line_or_none(command.place.line), program.text(command.place), command.label,
            program.states[command.from], program.symbols()[command.top],
            values_at(self, firing.globals, program::Cell{command.top, firing.locals}));
    });
}

py::object final_values(const ProgramAnswer& self) {
    if (!self.run()) return py::none{};
    const program::Snapshot end = end_of(self.file->program, *self.run(), 1);
    return values_at(self, end.globals,
                     end.stack.empty() ? std::nullopt : std::optional{end.stack.front()});
}

void write_answer(const ProgramAnswer& self, ReportStyle style, bool as_json, const Sink& sink) {
    if (!self.wanted_run) style.trace = Trace::none;
    const Subject subject{name_of(*self.file)};
    (as_json ? program::write_json : program::write_text)(subject, *self.report, self.file->program,
                                                          sink, style);
}

/// The getter of the verdict that only one kind of question has.
auto verdict(bool is_temporal, const char* name) {
    return [=](const ProgramAnswer& self) {
        if (self.report->is_temporal != is_temporal)
            throw py::attribute_error{fmt::format("the result is '{}', so there is no '{}'",
                                                  to_string(self.report->result()), name)};
        return is_positive(self.report->result());
    };
}

void add_program_answers(py::module_& module) {
    using Self = ProgramAnswer;
    auto added =
        add_class<Self>(module, "ProgramAnswer", "It is true if the result is reachable or holds.");
    def_reports(added, write_answer);
    added.def("__bool__", [](const Self& self) { return is_positive(self.report->result()); })
        .def_property_readonly("result",
                               [](const Self& self) { return to_string(self.report->result()); })
        .def_property_readonly("reachable", verdict(false, "reachable"))
        .def_property_readonly("holds", verdict(true, "holds"))
        .def_property_readonly(
            "engine", [](const Self& self) { return to_string(self.report->finding.route); })
        .def_property_readonly("length",
                               [](const Self& self) {
                                   return self.run() ? to_python(self.run()->steps.length())
                                                     : py::none{};
                               })
        .def(
            "steps",
            [](const Self& self) {
                return steps_of(self, self.run() ? self.run()->steps : Witness{});
            },
            "Iterates over the run, if there is one.")
        .def(
            "loop_steps",
            [](const Self& self) {
                return steps_of(self,
                                self.run() ? self.run()->loop.value_or(Witness{}) : Witness{});
            },
            "Iterates over what an endless run then repeats.")
        .def("final_values", final_values, "The variables in scope after steps(), or None.")
        .def("certificate", certificate, "A proof of the result. With no run, it solves again.");
}

}  // namespace

py::object read_program(const Source& source, const OptionalText& format,
                        const OptionalText& target, const OptionalText& where,
                        const std::optional<program::Constants>& define) {
    return py::cast(read(source, format, target, where, define));
}

void add_programs(py::module_& module) {
    const py::none none;
    add_program_answers(module);
    auto added = add_class<SharedProgram>(module, "Program",
                                          "A Boolean program, or Moped's rules with variables.");
    def_readers(added, read, py::kw_only{}, "format"_a = none, "target"_a = none, "where"_a = none,
                "define"_a = none);
    def_run_properties(added, check_runs);
    added
        .def("solve", reach, "Does some run reach the target? The engine is 'bdd' or 'explicit'.",
             py::kw_only{}, "shortest"_a = false, "engine"_a = "auto", "run"_a = true)
        .def("to_system", to_system, "Spells out the reachable valuations.")
        .def("check_certificate", check, "Does the text prove its claim?", "certificate"_a)
        .def("__repr__", [](const SharedProgram& self) {
            const program::Program& program = self.file->program;
            return fmt::format("<Program of {} and {}>", counted(program.commands().size(), "rule"),
                               counted(program.terms.variable_count(), "variable"));
        });
}

}  // namespace pds::python
