// Reachability, and its certificates.
#include "pds/lists.hpp"
#include "python/answer.hpp"
#include "python/parts.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

/// An answer that was asked for with no run is solved again.
draw::Drawing draw_reach(const Problem& problem, const Answer& answer,
                         const draw::Settings& settings) {
    const bool lacks_run = answer.verdict == Verdict::reachable && !answer.witness;
    return draw_run(problem, lacks_run ? solve(problem, {.budget = settings.budget}) : answer,
                    settings);
}

struct ReachAnswer : AnyAnswer {
    ReachAnswer(const Snapshot& asked, const Ends& sets, const Answer& answer, Objective objective)
        : AnyAnswer(asked, to_report(answer, objective),
                    [asked, sets, answer](const draw::Settings& settings) {
                        return draw_reach(sets.put_in(*asked), answer, settings);
                    }),
          ends(sets) {}

    Ends ends;
};

struct KeptSolver {
    Snapshot system;
    Solver solver;
};

Ends to_ends(const Snapshot& system, const py::object& initial, const py::object& target) {
    return {to_set_or_none(initial, system, "initial"), to_set_or_none(target, system, "target")};
}

KeptSolver make_solver(const System& self) {
    return search(
        [system = self.snapshot()](const Job&) { return KeptSolver{system, Solver{*system}}; });
}

ReachAnswer ask(const KeptSolver& self, const py::object& initial, const py::object& target,
                bool shortest, bool longest, std::string_view engine, bool run) {
    const Snapshot& system = self.system;
    const Ends ends = to_ends(system, initial, target);
    Options options{to_engine(engine), to_objective(shortest, longest), run};
    return search([&](const Job& job) {
        options.budget = job.budget;
        const Answer answer =
            self.solver.solve(ends.initial ? *ends.initial : system->initial_set(),
                              ends.target ? *ends.target : system->target_set(), options);
        return ReachAnswer{system, ends, answer, options.objective};
    });
}

ReachAnswer ask_once(const System& self, const py::object& initial, const py::object& target,
                     bool shortest, bool longest, std::string_view engine, bool run) {
    return ask(make_solver(self), initial, target, shortest, longest, engine, run);
}

template <typename Class, typename Ask>
void def_solve(Class& added, Ask ask) {
    added.def("solve", ask,
              "Does some run lead from the initial set to the target? By default they are the "
              "system's own. With `run=False`, no run is built unless a best one is asked for.",
              "initial"_a = py::none{}, "target"_a = py::none{}, py::kw_only{},
              "shortest"_a = false, "longest"_a = false, "engine"_a = "auto", "run"_a = true);
}

py::dict solve_all(const System& self, bool shortest, bool longest) {
    const Snapshot system = self.snapshot();
    Options options{.objective = to_objective(shortest, longest)};
    std::vector<std::pair<Head, Answer>> found;
    run_search([&](const Job& job) {
        options.budget = job.budget;
        const auto keep = [&](Head head, Answer answer) {
            found.emplace_back(head, std::move(answer));
        };
        for_each_target(*system, keep, options);
    });
    py::dict answers;
    for (const auto& [head, answer] : found)
        answers[to_python(head, *system)] = ReachAnswer{system, {}, answer, options.objective};
    return answers;
}

py::list list_dead(const System& self) {
    const Snapshot system = self.snapshot();
    return list_of(search([&](const Job& job) { return dead_rules(*system, job.budget); }),
                   [&](RuleId rule) { return to_python(rule, *system); });
}

std::string certificate(const ReachAnswer& self) {
    return search([&](const Job& job) {
        const Problem problem = self.ends.put_in(*self.system);
        const Answer answer =
            self.report.witness
                ? Answer{.verdict = Verdict::reachable, .witness = self.report.witness}
                : solve(problem, {.want_invariant = true, .budget = job.budget}).or_throw();
        return written([&](const Sink& sink) { write_certificate(problem, answer, sink); });
    });
}

py::object check(const System& self, std::string_view text, const py::object& initial,
                 const py::object& target) {
    const Source certificate{"certificate", text};
    const Snapshot system = self.snapshot();
    const Ends ends = to_ends(system, initial, target);
    return to_python(search([&](const Job& job) {
        return check_certificate(ends.put_in(*system), certificate, job.budget);
    }));
}

}  // namespace

void add_reachability(py::module_& module, SystemClass& system) {
    const py::none none;
    add_class<ReachAnswer, AnyAnswer>(module, "ReachAnswer", "Whether a target is reachable.")
        .def_property_readonly("reachable",
                               [](const ReachAnswer& self) { return is_positive(self.report); })
        .def_property_readonly(
            "engine", [](const ReachAnswer& self) { return to_string(self.report.engine.value()); },
            "The one that decided.")
        .def("certificate", certificate, "A proof of the result. With no run, it solves again.");

    auto solver = add_class<KeptSolver>(
        module, "Solver", "A system that is prepared once for many questions, from any thread.");
    def_solve(solver, ask);
    solver.def("__repr__", [](const KeptSolver& self) {
        return "<Solver for " + counted(self.system->rule_count(), "rule") + ">";
    });

    def_solve(system, ask_once);
    system.def("solver", make_solver, "Prepares the system as it is now for many questions.")
        .def("solve_all", solve_all, "An answer for each Head of a reachable target.",
             py::kw_only{}, "shortest"_a = false, "longest"_a = false)
        .def("dead_rules", list_dead, "The rules that no run from the initial set fires.")
        .def("check_certificate", check,
             "Does the text prove its claim? This calls nothing of the solver.", "certificate"_a,
             "initial"_a = none, "target"_a = none);
}

}  // namespace pds::python
