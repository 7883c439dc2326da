// The classes of states that the reversible rules merge.
#include "pds/folding.hpp"

#include "python/iterate.hpp"
#include "python/parts.hpp"
#include "python/picture.hpp"

namespace pds::python {
namespace {

struct KeptFolding {
    Snapshot system;
    Folding folding;
};

KeptFolding fold(const System& self) {
    return search([system = self.snapshot()](const Job& job) {
        return KeptFolding{system, Folding{*system, job.budget}};
    });
}

bool is_reversible(const System& self) {
    return search([system = self.snapshot()](const Job&) { return !find_one_way_rule(*system); });
}

py::list classes(const KeptFolding& self) {
    return list_of(search([&](const Job&) { return self.folding.classes(); }),
                   [&](const std::vector<StateId>& members) {
                       return names_of(members, self.system->states);
                   });
}

py::object merges(const KeptFolding& self) {
    return iterate_numbers(self.folding.merge_count(), [self](std::size_t number) {
        const Problem& problem = *self.system;
        const Merge merge = self.folding.merge(number);
        return support("Merge")(
            to_python(merge.left, problem), to_python(merge.right, problem),
            merge.wormhole ? py::cast(problem.symbols[merge.wormhole->symbol]) : py::none{});
    });
}

Picture draw_merges(const KeptFolding& self, MaxNodes max_nodes, std::optional<bool> rounds) {
    draw::Settings settings = self.system.settings();
    if (!rounds) settings.max_fold_frames = draw::most_on_a_sheet;
    if (rounds == true) settings.max_fold_frames = 0;
    return paint(settings, max_nodes,
                 [&](const draw::Settings& chosen) { return draw_folding(*self.system, chosen); });
}

}  // namespace

void add_folding(py::module_& module, SystemClass& system) {
    auto added = add_class<KeptFolding>(
        module, "Folding", "The states that reach each other and leave the stack as it was.");
    def_draw(added, draw_merges,
             "Merge by merge or round by round; by default, the first if it fits a page. The "
             "system must be reversible.",
             "rounds"_a = py::none{});
    added.def("classes", classes, "Every state once, in lists.")
        .def("merges", merges, "Iterates over the engine's merges in order.")
        .def("__repr__", [](const KeptFolding& self) {
            return fmt::format("<Folding of {} into {}>",
                               counted(self.system->states.size(), "state"),
                               self.folding.class_count());
        });
    system.def("fold", fold, "Folds the reversible rules.")
        .def("is_reversible", is_reversible, "Whether the mirror of each rule is a rule too.");
}

}  // namespace pds::python
