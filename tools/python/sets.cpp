// Regular sets of configurations, with the operators of Python's sets.
#include "pds/sets.hpp"

#include "pds/spell.hpp"
#include "python/parts.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

using Member = std::optional<ConfigSet> Problem::*;

void def_own_set(SystemClass& added, const char* name, Member member) {
    const auto get = [member](const System& self) -> std::optional<Set> {
        const Snapshot system = self.snapshot();
        if (!(*system.*member)) return std::nullopt;
        return Set{system.origin, *(*system.*member)};
    };
    const auto set = [member, name](System& self, const py::object& value) {
        std::optional<ConfigSet> members = to_set_or_none(value, self.snapshot(), name);
        self.change().*member = std::move(members);
    };
    added.def_property(name, get, set);
}

/// `operate(problem, self, other, budget)` as a search. The snapshot is taken first, so it has
/// every name in either set.
template <typename Operate>
auto with_other(const Set& self, const py::object& other, Operate operate) {
    const Snapshot system = self.system->snapshot();
    const ConfigSet members = to_set(other, system);
    return search(
        [&](const Job& job) { return operate(*system, self.members, members, job.budget); });
}

Set unite(const Set& self, const py::object& other) {
    Set both = self;
    both.members.add(to_set(other, self.system->snapshot()));
    return both;
}

Set intersect(const Set& self, const py::object& other) {
    return {self.system,
            with_other(self, other,
                       [](const Problem&, const ConfigSet& a, const ConfigSet& b,
                          const Budget& budget) { return intersection(a, b, budget); })};
}

Set subtract(const Set& self, const py::object& other) {
    return {self.system, with_other(self, other, difference)};
}

Set invert(const Set& self) {
    return subtract({self.system, ConfigSet::everything()}, py::cast(self));
}

bool is_superset(const Set& self, const py::object& other) {
    return with_other(self, other, includes);
}

bool is_subset(const Set& self, const py::object& other) {
    return with_other(self, other,
                      [](const Problem& problem, const ConfigSet& a, const ConfigSet& b,
                         const Budget& budget) { return includes(problem, b, a, budget); });
}

bool is_equal(const Set& self, const Set& other) {
    const py::object same = py::cast(other);
    return self.system == other.system && is_subset(self, same) && is_superset(self, same);
}

bool contains(const Set& self, const py::object& configuration) {
    return self.members.contains(to_configuration(configuration, *self.system->snapshot()));
}

py::object some_member(const Set& self) {
    const Snapshot system = self.system->snapshot();
    return to_python(example(*system, self.members), *system);
}

std::string export_automaton(const Set& self) {
    return search([&self, system = self.system->snapshot()](const Job&) {
        return written([&](const Sink& sink) { write_p_automaton(*system, self.members, sink); });
    });
}

std::string describe(const Set& self) {
    const Snapshot system = self.system->snapshot();
    const std::optional<Configuration> member = example(*system, self.members);
    return member ? "<ConfigSet that holds " + spell_configuration(*system, *member) + ">"
                  : "<ConfigSet that is empty>";
}

}  // namespace

Configuration to_configuration(py::handle pair, const Problem& problem) {
    if (!py::isinstance<py::tuple>(pair) || py::len(pair) != 2)
        fail_on_type("a tuple (state, stack)", pair);
    const auto fields = py::reinterpret_borrow<py::tuple>(pair);
    const std::vector<std::string> stack = to_names(fields[1]);
    return problem.configuration_named(to_name(fields[0]), {stack.begin(), stack.end()});
}

ConfigSet to_set(py::handle set, const Snapshot& system, const std::string& argument) {
    if (py::isinstance<py::str>(set)) return read_known_set(to_name(set), *system, argument, issue);
    if (py::isinstance<py::tuple>(set)) return ConfigSet::of(to_configuration(set, *system));
    if (!py::isinstance<Set>(set)) fail_on_type("a ConfigSet, a str or (state, stack)", set);
    const auto& [owner, members] = set.cast<const Set&>();
    if (owner != system.origin) throw Error{"the set belongs to another system"};
    try {
        system->validate(members);
    } catch (const Error&) {
        throw Error{"the set has a name that the system gained after this was computed"};
    }
    return members;
}

std::optional<ConfigSet> to_set_or_none(py::handle set, const Snapshot& system,
                                        const std::string& argument) {
    return set.is_none() ? std::nullopt : std::optional{to_set(set, system, argument)};
}

Problem Ends::put_in(Problem problem) const {
    if (initial) problem.initial = initial;
    if (target) problem.target = target;
    return problem;
}

void add_sets(py::module_& module, SystemClass& system) {
    add_class<Set>(module, "ConfigSet", "A regular set of one system's configurations.")
        .def("__or__", unite)
        .def("__and__", intersect)
        .def("__sub__", subtract)
        .def("__invert__", invert)
        .def("__le__", is_subset)
        .def("__ge__", is_superset)
        .def("__eq__", is_equal, py::is_operator{})
        .def("__contains__", contains)
        .def("__bool__",
             [](const Set& self) { return !is_empty(*self.system->snapshot(), self.members); })
        .def("example", some_member, "A member with the shortest stack, or None.")
        .def("export", export_automaton, "The set as a P-automaton in JSON.")
        .def("__repr__", describe);
    def_own_set(system, "initial", &Problem::initial);
    def_own_set(system, "target", &Problem::target);
    system.def(
        "configurations",
        [](const System& self, const py::object& set) {
            return Set{self.shared_from_this(), to_set(set, self.snapshot())};
        },
        "The set that a text such as 'p <a .*>', or one (state, stack), stands for.", "set"_a);
}

}  // namespace pds::python
