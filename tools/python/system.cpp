// Reading, building and writing a system.
#include "python/system.hpp"

#include <array>

#include "pds/grammar.hpp"
#include "pds/jflap.hpp"
#include "pds/maze/io.hpp"
#include "python/iterate.hpp"
#include "python/long_text.hpp"
#include "python/parts.hpp"
#include "python/picture.hpp"

namespace pds::python {
namespace {

SystemPointer make_system(const py::object& states, const py::object& symbols) {
    Problem problem;
    for (const std::string& name : to_names(states)) problem.states.intern(name);
    for (const std::string& name : to_names(symbols)) problem.symbols.intern(name);
    return std::make_shared<System>(std::move(problem), "<system>");
}

SystemPointer copy(const System& system) {
    return std::make_shared<System>(*system.snapshot(), system.name(), system.settings());
}

/// The arguments of add_rule(), converted before the system is touched.
struct NewRule {
    std::string from;
    std::vector<std::string> left;
    std::string to;
    std::vector<std::string> right;
    std::string label;
    std::optional<Weight> weight;
    bool two_way = false;
    Wildcard wildcard = Wildcard::none;
    std::string location;

    /// Takes them in order, and at least the first four.
    explicit NewRule(std::span<const py::handle> fields)
        : from(to_name(fields[0])),
          left(to_names(fields[1])),
          to(to_name(fields[2])),
          right(to_names(fields[3])) {
        const auto has = [&](std::size_t at) {
            return at < fields.size() && !fields[at].is_none();
        };
        if (has(4)) label = to_name(fields[4]);
        if (has(5)) weight = to_weight(fields[5]);
        if (has(6)) two_way = py::bool_{py::reinterpret_borrow<py::object>(fields[6])};
        if (has(7))
            wildcard = choose("wildcard", to_name(fields[7]), {"drop", "keep"}) == 0
                           ? Wildcard::drop
                           : Wildcard::keep;
        if (two_way && wildcard == Wildcard::drop)
            throw Error{"a two-way rule cannot drop a wildcard"};
        if (has(8)) location = to_name(fields[8]);
    }

    void add_to(System& system) const {
        Problem& problem = system.change();
        const RuleTraits traits{.two_way = two_way,
                                .label = label,
                                .weight = weight ? problem.add_weight(*weight) : unit_weight,
                                .location = location};
        problem.add_rule(from, {left.begin(), left.end()}, to, {right.begin(), right.end()}, traits,
                         wildcard);
    }
};

void add_rule(System& system, py::handle from, py::handle left, py::handle to, py::handle right,
              py::handle label, py::handle weight, py::handle two_way, py::handle wildcard,
              py::handle location) {
    NewRule{std::array{from, left, to, right, label, weight, two_way, wildcard, location}}.add_to(
        system);
}

void add_rules(System& system, const py::iterable& rules) {
    constexpr std::size_t most_fields = 9;
    const py::object rule_class = support("Rule");
    std::vector<py::handle> fields;
    for (const py::handle rule : rules) {
        if (py::isinstance<py::str>(rule)) fail_on_type("a tuple for each rule", rule);
        const py::tuple tuple = py::reinterpret_borrow<py::object>(rule);
        if (tuple.size() < 4 || (tuple.size() > most_fields && !py::isinstance(rule, rule_class)))
            throw Error{fmt::format("a rule has 4 to 9 fields, but this has {}: {}", tuple.size(),
                                    to_name(py::repr(rule)))};
        fields.assign(tuple.begin(), tuple.end());
        NewRule{fields}.add_to(system);
        if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
    }
}

void add_atom(System& system, const py::str& symbol, const py::str& proposition) {
    const std::string name = to_name(proposition);
    const SymbolId top = system.snapshot()->symbol_named(to_name(symbol));
    Problem& problem = system.change();
    problem.atoms.push_back({top, problem.atom_names.intern(name)});
}

py::object rules(const System& self) {
    const Snapshot system = self.snapshot();
    return iterate_numbers(system->rule_count(),
                           [system](std::size_t at) { return to_python(rule_at(at), *system); });
}

std::string export_as(const System& self, std::string_view form) {
    constexpr std::array writers{write_pds, write_pdaaal, write_moped, write_grammar};
    const auto write = writers[choose("form", form, {"pds", "pdaaal", "moped", "grammar"})];
    return search([write, system = self.snapshot()](const Job& job) {
        // The construction is cubic and the writer has no budget, so it is tried first.
        if (write == write_grammar) to_grammar(*system, job.budget);
        return written_within(job.budget, [&](const Sink& sink) { write(*system, sink); });
    });
}

Picture draw_rules(const System& self, MaxNodes max_nodes, bool dual, const OptionalText& nodes,
                   const OptionalText& notation) {
    const Snapshot system = self.snapshot();
    draw::Settings settings = system.settings();
    settings.nodes = choose<draw::NodeKind>("nodes", nodes, {"states", "heads"});
    settings.notation =
        choose<draw::Notation>("notation", notation, {"rules", "textbook", "moves"});
    return paint(settings, max_nodes, [&](const draw::Settings& chosen) {
        return dual ? draw_dual(*system, chosen) : draw_system(*system, chosen);
    });
}

std::string describe(const System& self) {
    const Snapshot system = self.snapshot();
    return fmt::format("<System of {}, {} and {}>", counted(system->states.size(), "state"),
                       counted(system->symbols.size(), "symbol"),
                       counted(system->rule_count(), "rule"));
}

}  // namespace

draw::Settings Snapshot::settings() const {
    draw::Settings settings = origin->settings();
    if (settings.positions.size() != problem->states.size()) settings.positions.clear();
    return settings;
}

SystemPointer read_system(const Source& source, const OptionalText& format,
                          const OptionalText& initial, const OptionalText& target,
                          const OptionalText& maze, const OptionalText& accept_by) {
    ReadOptions options{to_format(format), maze,
                        choose<AcceptBy>("accept_by", accept_by, {"final", "empty", "both"})};
    return search([&](const Job& job) {
        options.on_warning = job.warn;
        const Format chosen = options.format ? *options.format : format_of(source.name());
        draw::Settings settings;
        Problem problem = holds_mazes(source, chosen)
                              ? problem_to_draw(maze::read_maze(source, options), true, settings)
                              : read_problem(source, options);
        if (chosen == Format::jff)
            for (const auto [x, y] : read_jflap_positions(source))
                settings.positions.push_back({x, y});
        replace_sets(problem, {initial, target}, job.warn);
        return std::make_shared<System>(std::move(problem), source.name(), std::move(settings));
    });
}

SystemClass add_systems(py::module_& module) {
    const py::none none;
    SystemClass added = add_class<System, SystemPointer>(
        module, "System", "A pushdown system, with an initial set and a target set.");
    def_constructor(added, make_system, py::kw_only{}, "states"_a = py::tuple{},
                    "symbols"_a = py::tuple{});
    def_readers(added, read_system, py::kw_only{}, "format"_a = none, "initial"_a = none,
                "target"_a = none, "maze"_a = none, "accept_by"_a = none);
    def_draw(added, draw_rules, "The rules as a graph; if `dual`, coloured by what they push.",
             "dual"_a = false, "nodes"_a = none, "notation"_a = none);
    added
        .def("add_rule", add_rule,
             "Adds `from_state <left> --> to_state <right>`, and any new name in it. The weight is "
             "1 unless given. A wildcard is one more symbol under `left`, to 'drop' or 'keep'.",
             "from_state"_a, "left"_a, "to_state"_a, "right"_a, "label"_a = none, "weight"_a = none,
             "two_way"_a = false, "wildcard"_a = none, "location"_a = none)
        .def("add_rules", add_rules, "Adds each Rule, or tuple of add_rule's arguments.", "rules"_a)
        .def("add_atom", add_atom, "Makes a proposition hold while a symbol is on top.", "symbol"_a,
             "proposition"_a)
        .def("states", [](const System& self) { return all_names(self.snapshot()->states); })
        .def("symbols", [](const System& self) { return all_names(self.snapshot()->symbols); })
        .def("rules", rules, "Iterates over the rules as written, with no mirrors.")
        .def_property_readonly("rule_count",
                               [](const System& self) { return self.snapshot()->rule_count(); })
        .def("export", export_as, "The text in 'pds', 'pdaaal', 'moped' or 'grammar' form.",
             "form"_a = "pds")
        .def("copy", copy)
        .def("__copy__", copy)
        .def(
            "__deepcopy__", [](const System& self, const py::dict&) { return copy(self); },
            "memo"_a)
        .def("__repr__", describe);
    return added;
}

}  // namespace pds::python
