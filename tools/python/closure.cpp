// post* and pre*, kept for many questions.
#include "pds/closure.hpp"

#include "python/answer.hpp"
#include "python/parts.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

struct KeptClosure {
    Snapshot system;
    Direction direction;
    ConfigSet seed;
    Closure closure;
};

template <Direction Way>
KeptClosure close(const System& self, const py::object& seed, bool costs) {
    const Snapshot system = self.snapshot();
    std::optional<ConfigSet> set = to_set_or_none(seed, system, "seed");
    if (!set) set = Way == Direction::forward ? system->initial_set() : system->target_set();
    return search([&](const Job& job) {
        return KeptClosure{system, Way, *set, {*system, *set, {Way, costs, job.budget}}};
    });
}

/// `(closure.*question)(set, budget)` as a search.
template <typename Result>
Result ask(const KeptClosure& self, const py::object& set,
           Result (Closure::*question)(const ConfigSet&, const Budget&) const) {
    const ConfigSet members = to_set(set, self.system);
    return search([&](const Job& job) { return (self.closure.*question)(members, job.budget); });
}

bool contains(const KeptClosure& self, const py::object& configuration) {
    return self.closure.contains(to_configuration(configuration, *self.system));
}

bool intersects(const KeptClosure& self, const py::object& set) {
    return ask(self, set, &Closure::intersects);
}

std::optional<Run> run(const KeptClosure& self, const py::object& set) {
    return run_of(self.system, ask(self, set, &Closure::witness_to));
}

py::object cost(const KeptClosure& self, const py::object& set) {
    return to_python(ask(self, set, &Closure::cost_of), *self.system);
}

py::list states(const KeptClosure& self) {
    const std::vector<bool> reached = search([&](const Job&) { return self.closure.states(); });
    py::list names;
    for (std::size_t state = 0; state < reached.size(); ++state)
        if (reached[state]) names.append(self.system->states[make_id<StateId>(state)]);
    return names;
}

py::list heads(const KeptClosure& self, const py::object& within) {
    const std::vector<Head> found =
        within.is_none() ? search([&](const Job& job) { return self.closure.heads(job.budget); })
                         : ask(self, within, &Closure::heads);
    return list_of(found, [&](Head head) { return to_python(head, *self.system); });
}

Set as_set(const KeptClosure& self) {
    return {self.system.origin,
            search([&](const Job& job) { return self.closure.automaton(job.budget).to_set(); })};
}

Picture draw_closure(const KeptClosure& self, MaxNodes max_nodes) {
    Ends ends;
    (self.direction == Direction::forward ? ends.initial : ends.target) = self.seed;
    return paint(self.system.settings(), max_nodes, [&](const draw::Settings& settings) {
        return draw_automaton(ends.put_in(*self.system), self.direction, settings);
    });
}

}  // namespace

void add_closures(py::module_& module, SystemClass& system) {
    const py::none none;
    auto added = add_class<KeptClosure>(
        module, "Closure", "All that a seed reaches (post*), or all that reaches it (pre*).");
    def_draw(added, draw_closure, "Its automaton.");
    added.def("__contains__", contains)
        .def("intersects", intersects, "set"_a)
        .def("run", run, "A run between the seed and the set, or None. With costs, a cheapest one.",
             "set"_a)
        .def("cost", cost, "The least weight of such a run, or None.", "set"_a)
        .def("states", states)
        .def("heads", heads, "Of its configurations, or of those that are in a set too.",
             "within"_a = none)
        .def("to_set", as_set)
        .def("__repr__", [](const KeptClosure& self) {
            return fmt::format("<Closure {} under {}>",
                               self.direction == Direction::forward ? "post*" : "pre*",
                               counted(self.system->rule_count(), "rule"));
        });
    system
        .def("post_star", close<Direction::forward>,
             "All that runs from the seed reach. By default that is the initial set.",
             "seed"_a = none, py::kw_only{}, "costs"_a = false)
        .def("pre_star", close<Direction::backward>,
             "All from which a run reaches the seed. By default that is the target.",
             "seed"_a = none, py::kw_only{}, "costs"_a = false);
}

}  // namespace pds::python
