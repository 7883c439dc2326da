// Weights from a semiring that is written in Python. All of this holds the GIL.
#include "pds/semiring.hpp"

#include "python/answer.hpp"
#include "python/parts.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

class PythonSemiring {
public:
    struct Value {
        py::object object;

        bool operator==(const Value& other) const { return object.equal(other.object); }
    };

    explicit PythonSemiring(const py::object& semiring)
        : zero_{semiring.attr("zero")},
          one_{semiring.attr("one")},
          combine_(semiring.attr("combine")),
          extend_(semiring.attr("extend")) {}

    [[nodiscard]] Value zero() const { return zero_; }
    [[nodiscard]] Value one() const { return one_; }
    [[nodiscard]] Value combine(const Value& a, const Value& b) const {
        return {combine_(a.object, b.object)};
    }
    [[nodiscard]] Value extend(const Value& a, const Value& b) const {
        return {extend_(a.object, b.object)};
    }

private:
    Value zero_;
    Value one_;
    py::object combine_;
    py::object extend_;
};

struct Weighted {
    Snapshot system;
    WeightedReach<PythonSemiring> reach;
};

Weighted weigh(const System& self, const py::object& semiring, const py::function& rule_weight,
               bool backward) {
    const Snapshot system = self.snapshot();
    const auto value_of = [&](RuleId rule) {
        return PythonSemiring::Value{rule_weight(to_python(rule, *system))};
    };
    return {system,
            {*system, PythonSemiring{semiring}, value_of,
             backward ? Direction::backward : Direction::forward, limits_with_gil()}};
}

py::object weight(const Weighted& self, const py::object& set) {
    return self.reach.weight_of(to_set(set, self.system), limits_with_gil()).object;
}

std::optional<Run> run(const Weighted& self, const py::object& set) {
    return run_of(self.system, self.reach.witness_of(to_set(set, self.system), limits_with_gil()));
}

}  // namespace

void add_semirings(py::module_& module, SystemClass& system) {
    auto added = add_class<Weighted>(module, "WeightedReach",
                                     "A system that is saturated with a semiring's weights.");
    added.attr("__class_getitem__") =
        py::module_::import("builtins")
            .attr("classmethod")(py::module_::import("types").attr("GenericAlias"));
    added
        .def("weight", weight,
             "Combines all runs from the initial set to this set; backward, from it to the target.",
             "set"_a)
        .def("run", run,
             "A run that has that weight, or None if there is no run. Raises Error if the weight "
             "is no single run's.",
             "set"_a)
        .def("__repr__", [](const Weighted& self) {
            return "<WeightedReach under " + counted(self.system->rule_count(), "rule") + ">";
        });
    system.def("weigh", weigh, "Saturates once, with `rule_weight(Rule)` as each rule's value.",
               "semiring"_a, "rule_weight"_a, py::kw_only{}, "backward"_a = false);
}

}  // namespace pds::python
