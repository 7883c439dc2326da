// A property of infinite runs, as systems and programs both take it.
#pragma once

#include "pds/ltl.hpp"
#include "python/binding.hpp"

namespace pds::python {

struct RunProperty {
    Source text;
    bool is_formula = true;  ///< or else it is an automaton in HOA
    bool infinite_runs_only = false;

    [[nodiscard]] Buchi bad_runs(const Vocabulary& vocabulary, const Budget& budget) const {
        return is_formula ? translate_negation(text, vocabulary, budget) : read_hoa(text);
    }
};

inline Warning vacuity(const std::string& file) {
    return {{.file = file, .message = "the property holds only because there is no run to check"}};
}

/// Adds `check_ltl` and `check_never`, given `check(self, RunProperty)`.
template <typename Class, typename Check>
void def_run_properties(Class& added, Check check) {
    const auto def = [&](const char* name, const char* argument, bool is_formula, const char* doc) {
        added.def(
            name,
            [=](const typename Class::type& self, std::string_view text, bool infinite_runs_only) {
                return check(self, RunProperty{{argument, text}, is_formula, infinite_runs_only});
            },
            doc, py::arg{argument}, py::kw_only{}, "infinite_runs_only"_a = false);
    };
    def("check_ltl", "formula", true,
        "Does every run satisfy it? Spot's ltl2tgba must be on PATH.");
    def("check_never", "automaton", false, "Does this automaton, as a text in HOA, accept no run?");
}

}  // namespace pds::python
