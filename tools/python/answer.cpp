#include "python/answer.hpp"

#include <limits>

#include "python/parts.hpp"

namespace pds::python {
namespace {

std::optional<Run> run(const AnyAnswer& self) {
    const Report& report = self.report;
    return run_of(self.system,
                  report.counterexample ? report.counterexample->stem : report.witness);
}

py::object length(const AnyAnswer& self) {
    const std::optional<Run> found = run(self);
    return found ? to_python(found->witness.length()) : py::none{};
}

py::object weight(const AnyAnswer& self) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (!self.report.unbounded.empty())
        return py::float_{self.report.unbounded == "inf" ? infinity : -infinity};
    const std::optional<Run> found = run(self);
    return found ? to_python(found->witness.weight(*self.system), *self.system) : py::none{};
}

Picture draw_answer(const AnyAnswer& self, MaxNodes max_nodes) {
    return paint(self.system.settings(), max_nodes, self.painter);
}

void write_answer(const AnyAnswer& self, const ReportStyle& style, bool as_json, const Sink& sink) {
    const Subject subject{self.system.origin->name()};
    (as_json ? write_json : write_text)(subject, self.report, *self.system, sink, style);
}

}  // namespace

AnyAnswer::AnyAnswer(Snapshot asked, Report found, Painter view)
    : system(std::move(asked)), report(std::move(found)), painter(std::move(view)) {
    if (report.reason) throw Stopped{*report.reason};
}

Objective to_objective(bool shortest, bool longest) {
    if (shortest && longest) throw Error{"shortest and longest exclude each other"};
    if (longest) return Objective::longest;
    return shortest ? Objective::shortest : Objective::any;
}

Engine to_engine(std::string_view typed) {
    return make_id<Engine>(
        choose("engine", typed, {"auto", "fold", "post", "pre", "dual", "grammar", "bfs"}));
}

ReportStyle to_style(std::string_view trace, std::uint32_t max_steps) {
    return {make_id<Trace>(choose("trace", trace, {"none", "brief", "full"})), max_steps};
}

void add_answers(py::module_& module) {
    auto added = add_class<AnyAnswer>(module, "Answer",
                                      "It is true if the result is reachable, accepted or holds.");
    def_reports(added, write_answer);
    def_draw(added, draw_answer, "The run on the system's graph, and the stack along it.");
    added.def("__bool__", [](const AnyAnswer& self) { return is_positive(self.report); })
        .def_property_readonly("result",
                               [](const AnyAnswer& self) { return to_string(self.report.result); })
        .def_property_readonly("run", run, "The run that shows the result, or None.")
        .def_property_readonly("length", length, "Of the run.")
        .def_property_readonly("weight", weight, "Of the run; infinite if no run is the best.");
}

}  // namespace pds::python
