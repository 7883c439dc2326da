// All pairs of states that a run joins, from the empty stack to the empty stack.
#include "pds/pairs.hpp"

#include "python/answer.hpp"
#include "python/parts.hpp"
#include "python/relation.hpp"

namespace pds::python {
namespace {

struct StatePairs {
    using Id = StateId;

    Snapshot system;
    Pairs relation;

    [[nodiscard]] const Names<Id>& names() const { return system->states; }
};

StatePairs pairs(const System& self, const py::object& sources, const py::object& targets) {
    const Snapshot system = self.snapshot();
    PairOptions options{ids_named(system->states, sources), ids_named(system->states, targets)};
    return search([&](const Job& job) {
        options.budget = job.budget;
        return StatePairs{system, Pairs{*system, options}};
    });
}

std::optional<Run> run(const StatePairs& self, const std::string& source,
                       const std::string& target) {
    return search([&](const Job& job) {
        return run_of(self.system,
                      self.relation.witness(id_named(self.names(), source),
                                            id_named(self.names(), target), job.budget));
    });
}

}  // namespace

void add_pairs(py::module_& module, SystemClass& system) {
    add_relation<StatePairs>(module, "StatePairs", "The pairs p, q with a run from p <> to q <>.")
        .def("run", run, "A run that joins the pair, or None.", "source"_a, "target"_a);
    system.def("pairs", pairs, "The pairs among these states; by default, among all.",
               py::kw_only{}, "sources"_a = py::none{}, "targets"_a = py::none{});
}

}  // namespace pds::python
