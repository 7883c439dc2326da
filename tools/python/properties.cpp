// Monitors, LTL and CTL.
#include "pds/ltl.hpp"
#include "pds/read_ctl.hpp"
#include "python/answer.hpp"
#include "python/iterate.hpp"
#include "python/parts.hpp"
#include "python/run_property.hpp"

namespace pds::python {
namespace {

struct PropertyAnswer : AnyAnswer {
    using AnyAnswer::AnyAnswer;
};

std::optional<Run> loop(const PropertyAnswer& self) {
    const std::optional<Lasso>& lasso = self.report.counterexample;
    if (!lasso) return std::nullopt;
    Run repeated{self.system, lasso->loop};
    repeated.witness.start = end_of({self.system, lasso->stem});
    return repeated;
}

/// The arguments that every question about a monitor has.
class Watch {
public:
    Watch(const System& system, const System& monitor, const py::object& end)
        : system_(system.snapshot()),
          monitor_(monitor.snapshot()),
          end_(to_set_or_none(end, system_, "end")) {}

    [[nodiscard]] MonitoredSystem product(const Job& job) const {
        try {
            MonitoredSystem both{*system_, *monitor_, end_};
            const std::vector<MonitoredSystem::NearMiss> misses = both.near_misses();
            if (!misses.empty())
                job.warn({about(misses[0].rule, misses[0].warning), misses.size()});
            return both;
        } catch (const BadMonitor& bad) {
            throw InputError{about(bad.rule, bad.what())};
        }
    }

    [[nodiscard]] PropertyAnswer wrap(const MonitorAnswer& answer, Objective objective) const {
        return {system_, to_report(answer, *monitor_, objective),
                [answer, watch = *this](const draw::Settings& settings) {
                    Problem shown = *watch.system_;
                    shown.target = watch.end_;
                    return draw_violation(shown, *watch.monitor_, answer, settings);
                }};
    }

private:
    [[nodiscard]] Diagnostic about(std::optional<RuleId> rule, std::string message) const {
        const std::size_t line = rule ? monitor_->line(*rule) : 0;
        return {monitor_.origin->name(), line, line > 0 ? 1U : 0U, std::move(message)};
    }

    Snapshot system_;
    Snapshot monitor_;
    std::optional<ConfigSet> end_;
};

PropertyAnswer check_monitor(const System& self, const System& monitor, const py::object& end,
                             bool shortest) {
    const Watch watch{self, monitor, end};
    return search([&](const Job& job) {
        const Options options{.objective = to_objective(shortest), .budget = job.budget};
        const MonitorAnswer answer = watch.product(job).check(options);
        if (answer.vacuous) job.warn(vacuity(self.name()));
        return watch.wrap(answer, options.objective);
    });
}

std::vector<PropertyAnswer> violations(const System& self, const System& monitor,
                                       const py::object& end, bool shortest) {
    const Watch watch{self, monitor, end};
    return search([&](const Job& job) {
        const Options options{.objective = to_objective(shortest), .budget = job.budget};
        const MonitoredSystem product = watch.product(job);
        std::vector<PropertyAnswer> all;
        const auto keep = [&](const MonitorAnswer& answer) {
            all.push_back(watch.wrap(answer, options.objective));
        };
        product.for_each_violation(keep, options);
        if (all.empty() && product.check(options).vacuous) job.warn(vacuity(self.name()));
        return all;
    });
}

SystemPointer monitored(const System& self, const System& monitor, const py::object& end) {
    const Watch watch{self, monitor, end};
    return search([&](const Job& job) {
        return std::make_shared<System>(watch.product(job).problem(job.budget), self.name());
    });
}

PropertyAnswer check_runs(const System& self, const RunProperty& property) {
    return search([&property, system = self.snapshot()](const Job& job) {
        const Buchi bad = property.bad_runs(vocabulary_of(*system), job.budget);
        warn_of_ambiguous_names(property.text, bad.propositions, *system, job.warn);
        const TemporalAnswer answer =
            check_never(*system, bad, {property.infinite_runs_only, job.budget});
        if (answer.vacuous) job.warn(vacuity(system.origin->name()));
        return PropertyAnswer{system, to_report(answer, *system, bad.propositions),
                              [system, answer](const draw::Settings& settings) {
                                  return draw_violation(Ends{.target = ConfigSet{}}.put_in(*system),
                                                        answer, settings);
                              }};
    });
}

draw::Drawing draw_evidence(const Problem& problem, const std::optional<ctl::Evidence>& evidence,
                            const draw::Settings& settings) {
    const Problem shown = Ends{.target = ConfigSet{}}.put_in(problem);
    if (!evidence) return draw_system(shown, settings);
    if (!evidence->is_endless) return draw_any_run(shown, evidence->lasso.stem, settings);
    const TemporalAnswer endless{{.verdict = Verdict::reachable}, evidence->lasso};
    return draw_violation(shown, endless, settings);
}

PropertyAnswer wrap(const Snapshot& system, const ctl::Answer& answer,
                    const ctl::Formula& formula) {
    const std::string title =
        formula.text(formula.whole()) + (answer.holds() ? " holds" : " is violated");
    return {system, to_report(answer, formula, *system),
            [system, title, evidence = answer.evidence](const draw::Settings& settings) {
                draw::Drawing drawing = draw_evidence(*system, evidence, settings);
                drawing.title = title;
                return drawing;
            }};
}

PropertyAnswer check_ctl(const System& self, std::string_view text) {
    return search([source = Source{"formula", text}, system = self.snapshot()](const Job& job) {
        const ctl::Formula formula = ctl::read_formula(source, *system);
        return wrap(system, ctl::check(*system, formula, {.budget = job.budget}), formula);
    });
}

/// As a stream, so that this thread is free to notice Ctrl-C while any of the others works.
py::list check_each_ctl(const System& self, const std::vector<std::string>& texts) {
    const auto produce = [texts, system = self.snapshot()](const Stream<PropertyAnswer>::Emit& emit,
                                                           const Budget& budget) {
        std::vector<ctl::Formula> formulas;
        formulas.reserve(texts.size());
        for (const std::string& text : texts)
            formulas.push_back(
                ctl::read_formula({fmt::format("formulas[{}]", formulas.size()), text}, *system));
        const std::vector<ctl::Answer> answers =
            ctl::check_all(*system, formulas, {.budget = budget});
        for (std::size_t at = 0; at < answers.size(); ++at)
            emit(wrap(system, answers[at], formulas[at]));
    };
    return iterate_stream<PropertyAnswer>(produce, [](PropertyAnswer answer) { return answer; });
}

Set satisfying(const System& self, std::string_view text) {
    return search([source = Source{"formula", text}, system = self.snapshot()](const Job& job) {
        return Set{system.origin,
                   ctl::satisfying(*system, ctl::read_formula(source, *system), job.budget)};
    });
}

}  // namespace

void add_properties(py::module_& module, SystemClass& system) {
    const py::none none;
    add_class<PropertyAnswer, AnyAnswer>(module, "PropertyAnswer", "Whether a property holds.")
        .def_property_readonly("holds",
                               [](const PropertyAnswer& self) { return is_positive(self.report); })
        .def_property_readonly("loop", loop,
                               "What an endless run repeats after `run`; no steps if it is stuck.")
        .def_property_readonly(
            "breaking_step",
            [](const PropertyAnswer& self) { return to_python(self.report.breaking_step); },
            "The number of the step that breaks a monitor or a safety formula, or None.");

    def_run_properties(system, check_runs);
    system
        .def("check_monitor", check_monitor,
             "Does no run, or none that ends in `end`, drive the monitor to its target?",
             "monitor"_a, py::kw_only{}, "end"_a = none, "shortest"_a = false)
        .def("violations", violations, "An answer for each rule that can break the monitor.",
             "monitor"_a, py::kw_only{}, "end"_a = none, "shortest"_a = false)
        .def("monitored_by", monitored, "The product, as a system whose target is the violations.",
             "monitor"_a, py::kw_only{}, "end"_a = none)
        .def("check_ctl", check_ctl, "Does the formula hold in every initial configuration?",
             "formula"_a)
        .def("check_each_ctl", check_each_ctl, "The same for many formulas, which share work.",
             "formulas"_a)
        .def("satisfying", satisfying, "All configurations in which a CTL formula holds.",
             "formula"_a);
}

}  // namespace pds::python
