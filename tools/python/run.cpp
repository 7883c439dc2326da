// A run stays compressed, whatever is asked of it.
#include <unordered_map>

#include "pds/brief.hpp"
#include "pds/spell.hpp"
#include "python/answer.hpp"
#include "python/iterate.hpp"
#include "python/parts.hpp"

namespace pds::python {
namespace {

/// Of symbols, letters or steps in one list. A short compressed run can stand for any number.
constexpr std::size_t most_listed = 10'000'000;
using Count = std::optional<std::size_t>;

/// `list(n)` gives the first n items. With no `count`, all are wanted.
template <typename List>
auto bounded(Count count, std::string_view items, List list) {
    auto listed = search([&](const Job&) {
        return list(std::min(count.value_or(most_listed + 1), most_listed + 1));
    });
    if (listed.size() > most_listed)
        throw Error{fmt::format("more than {} {} are too many to list", most_listed, items)};
    return listed;
}

/// Makes each distinct Rule once.
class Rules {
public:
    explicit Rules(Snapshot system) : system_(std::move(system)) {}

    py::object operator()(RuleId rule) {
        py::object& made = made_[rule];
        if (!made) made = to_python(rule, *system_);
        return made;
    }

private:
    Snapshot system_;
    std::unordered_map<RuleId, py::object> made_;
};

template <typename List>
py::list steps(const Run& self, Count count, List list) {
    Rules rules{self.system};
    const py::object make = support("Step");
    return list_of(bounded(count, "steps", list), [&](const NumberedStep& step) {
        return make(to_python(step.number), rules(step.rule));
    });
}

py::list last(const Run& self, std::size_t count) {
    return steps(self, count,
                 [&](std::size_t limit) { return numbered_steps(self.witness, {limit, true}); });
}

py::list brief(const Run& self, Count count) {
    return steps(self, count, [&](std::size_t limit) {
        return brief_steps(*self.system, self.witness, {limit, true});
    });
}

std::vector<StackEntry> last_stack(const Run& self, Count depth) {
    return bounded(depth, "symbols",
                   [&](std::size_t limit) { return backtrace(*self.system, self.witness, limit); });
}

py::list list_backtrace(const Run& self, Count depth) {
    Rules rules{self.system};
    const py::object make = support("StackEntry");
    return list_of(last_stack(self, depth), [&](const StackEntry& entry) {
        return make(self.system->symbols[entry.symbol],
                    entry.written_by ? rules(*entry.written_by) : py::none{});
    });
}

Configuration end(const Run& self, Count depth) {
    return self.witness.end(*self.system, last_stack(self, depth).size());
}

py::tuple word(const Run& self, Count count) {
    return to_python(bounded(count, "letters", [&](std::size_t limit) {
        return word_of(*self.system, self.witness, limit);
    }));
}

py::object configurations(const Run& self) {
    return iterate_steps(self.witness, [system = self.system,
                                        replay = Replay{self.witness.start}](RuleId rule) mutable {
        replay.apply(system->rule(rule));
        return to_python(replay.configuration(), *system);
    });
}

py::list rules_used(const Run& self) {
    return list_of(self.witness.rules_used(), Rules{self.system});
}

Picture draw_alone(const Run& self, MaxNodes max_nodes) {
    return paint(self.system.settings(), max_nodes, [&](const draw::Settings& settings) {
        return draw_any_run(*self.system, self.witness, settings);
    });
}

std::string describe(const Run& self) {
    return fmt::format("<Run of {} from {}>", counted(self.witness.length(), "step"),
                       spell_configuration(*self.system, self.witness.start));
}

}  // namespace

std::optional<Run> run_of(const Snapshot& system, std::optional<Witness> witness) {
    return witness ? std::optional{Run{system, std::move(*witness)}} : std::nullopt;
}

Configuration end_of(const Run& run) {
    return end(run, std::nullopt);
}

draw::Drawing draw_any_run(const Problem& problem, const Witness& run,
                           const draw::Settings& settings) {
    const Ends ends{ConfigSet::of(run.start), ConfigSet{}};
    draw::Drawing drawing =
        draw_run(ends.put_in(problem), {.verdict = Verdict::reachable, .witness = run}, settings);
    drawing.title = "A run of " + counted(run.length(), settings.words.step);
    return drawing;
}

void add_runs(py::module_& module) {
    const py::none none;
    auto added = add_class<Run>(module, "Run",
                                "Iterating gives the Rule of each step. It can be exponentially "
                                "long, so ask its length first.");
    def_draw(added, draw_alone, "The run on the system's graph, and the stack along it.");
    added
        .def("__iter__",
             [](const Run& self) { return iterate_steps(self.witness, Rules{self.system}); })
        .def_property_readonly("length",
                               [](const Run& self) { return to_python(self.witness.length()); })
        .def_property_readonly("weight",
                               [](const Run& self) {
                                   return to_python(self.witness.weight(*self.system),
                                                    *self.system);
                               })
        .def_property_readonly(
            "start", [](const Run& self) { return to_python(self.witness.start, *self.system); })
        .def(
            "end",
            [](const Run& self, Count depth) { return to_python(end(self, depth), *self.system); },
            "The last configuration, with its whole stack or the top `depth` symbols.",
            "depth"_a = none)
        .def("configurations", configurations, "Iterates over the configuration after each step.")
        .def("last", last, "The last steps.", "count"_a)
        .def("brief", brief,
             "The changes of state and the calls around them: all, or the last `count`.",
             "count"_a = none)
        .def("backtrace", list_backtrace, "The last stack, with the rule that wrote each symbol.",
             "depth"_a = none)
        .def("word", word, "The letters that it reads: all, or the first `count`.",
             "count"_a = none)
        .def("rules_used", rules_used, "The distinct rules, in the order of their first use.")
        .def("__repr__", describe);
}

}  // namespace pds::python
