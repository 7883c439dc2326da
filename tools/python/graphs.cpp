// CFL reachability: a graph, a grammar, and the pairs of nodes that they join.
#include "pds/cfl.hpp"
#include "python/parts.hpp"
#include "python/relation.hpp"

namespace pds::python {
namespace {

using cfl::Graph;
using GraphPointer = std::shared_ptr<const Graph>;

struct SharedGraph {
    GraphPointer graph;
};

/// It is read again for each graph, since its warnings depend on that graph's labels.
struct GrammarText {
    Source source;
    OptionalText start;

    [[nodiscard]] cfl::Grammar for_graph(const Graph& graph, const WarningHandler& warn) const {
        cfl::Grammar grammar = cfl::read_grammar(source, graph, warn);
        if (start) grammar.starts = cfl::read_symbols({"start", *start}, grammar);
        return grammar;
    }
};

struct NodePairs {
    using Id = cfl::NodeId;

    GraphPointer graph;
    cfl::Relation relation;

    [[nodiscard]] const Names<Id>& names() const { return graph->nodes; }
};

struct GraphPath {
    GraphPointer graph;
    cfl::Path path;
};

SharedGraph make_graph(const py::iterable& edges) {
    auto graph = std::make_shared<Graph>();
    for (const py::handle edge : edges) {
        const std::vector<std::string> fields = to_names(edge);
        if (fields.size() != 3 && fields.size() != 4)
            throw Error{"an edge has a source, a target, a label and perhaps an index, not " +
                        to_name(py::repr(edge))};
        graph->add_edge(fields[0], fields[1], fields[2], fields.size() == 4 ? fields[3] : "");
        if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
    }
    return {graph};
}

SharedGraph read_graph(const Source& source) {
    return {search([&](const Job&) { return std::make_shared<Graph>(cfl::read_graph(source)); })};
}

GrammarText read_grammar(const Source& source, const OptionalText& start) {
    GrammarText text{source, start};
    search([&](const Job&) { return text.for_graph({}, {}); });
    return text;
}

/// Adds a method that gives `ask(graph, grammar, options)`, as a search.
template <typename Ask>
void def_question(py::class_<SharedGraph>& added, const char* name, Ask ask, const char* doc) {
    const auto method = [ask](const SharedGraph& self, const GrammarText& text,
                              const py::object& sources, const py::object& targets) {
        const GraphPointer& graph = self.graph;
        cfl::Options options{ids_named(graph->nodes, sources), ids_named(graph->nodes, targets)};
        return search([&](const Job& job) {
            options.budget = job.budget;
            return ask(graph, text.for_graph(*graph, job.warn), options);
        });
    };
    added.def(name, method, doc, "grammar"_a, py::kw_only{}, "sources"_a = py::none{},
              "targets"_a = py::none{});
}

std::optional<GraphPath> path_in(const GraphPointer& graph, std::optional<cfl::Path> path) {
    return path ? std::optional{GraphPath{graph, std::move(*path)}} : std::nullopt;
}

NodePairs pairs(const GraphPointer& graph, const cfl::Grammar& grammar,
                const cfl::Options& options) {
    return {graph, {*graph, grammar, options}};
}

std::optional<GraphPath> shortest_path(const GraphPointer& graph, const cfl::Grammar& grammar,
                                       const cfl::Options& options) {
    return path_in(graph, cfl::shortest_path(*graph, grammar, options));
}

SystemPointer to_system(const GraphPointer& graph, const cfl::Grammar& grammar,
                        const cfl::Options& options) {
    return std::make_shared<System>(to_problem(*graph, grammar, options), "<graph>");
}

std::optional<GraphPath> path_of_pair(const NodePairs& self, const std::string& source,
                                      const std::string& target) {
    return search([&](const Job& job) {
        return path_in(self.graph, self.relation.path(id_named(self.names(), source),
                                                      id_named(self.names(), target), job.budget));
    });
}

py::object steps(const GraphPath& self) {
    const auto produce = [self](const Stream<cfl::PathStep>::Emit& emit, const Budget&) {
        self.path.for_each_step([&](cfl::PathStep step) {
            emit(step);
            return true;
        });
    };
    return iterate_stream<cfl::PathStep>(produce, [graph = self.graph](cfl::PathStep step) {
        const Graph::Edge& edge = graph->edges[step.edge];
        const std::string_view label = graph->labels[edge.label];
        return support("PathStep")(
            graph->nodes[edge.from], graph->nodes[edge.to], label,
            cfl::is_family(label) ? py::cast(graph->indices[edge.index]) : py::none{},
            step.reversed);
    });
}

void add_paths(py::module_& module) {
    add_class<GraphPath>(module, "Path", "Iterating gives each PathStep.")
        .def("__iter__", steps)
        .def_property_readonly(
            "source", [](const GraphPath& self) { return self.graph->nodes[self.path.from]; })
        .def_property_readonly(
            "target", [](const GraphPath& self) { return self.graph->nodes[self.path.to]; })
        .def_property_readonly("length",
                               [](const GraphPath& self) { return to_python(self.path.length); })
        .def("__repr__", [](const GraphPath& self) {
            return fmt::format("<Path of {} from {} to {}>", counted(self.path.length, "edge"),
                               self.graph->nodes[self.path.from], self.graph->nodes[self.path.to]);
        });
}

}  // namespace

void add_graphs(py::module_& module) {
    add_paths(module);
    add_relation<NodePairs>(module, "NodePairs",
                            "The pairs of nodes that a path spelling a word of a grammar joins.")
        .def("path", path_of_pair, "A shortest such path, or None.", "source"_a, "target"_a);

    auto grammar = add_class<GrammarText>(module, "Grammar", "A grammar over a graph's labels.");
    def_readers(grammar, read_grammar, py::kw_only{}, "start"_a = py::none{});
    grammar.def("__repr__", [](const GrammarText& self) {
        return "<Grammar of " +
               counted(cfl::read_grammar(self.source).productions.size(), "production") + ">";
    });

    auto graph = add_class<SharedGraph>(
        module, "Graph", "Edges (source, target, label), or with an index after a label in _i.");
    def_constructor(graph, make_graph, "edges"_a);
    def_readers(graph, read_graph);
    def_question(graph, "pairs", pairs, "The pairs among these nodes; by default, among all.");
    def_question(graph, "shortest_path", shortest_path, "From any source to any target, or None.");
    def_question(graph, "to_system", to_system, "The pushdown system that is solved.");
    graph.def("nodes", [](const SharedGraph& self) { return all_names(self.graph->nodes); })
        .def("__repr__", [](const SharedGraph& self) {
            return fmt::format("<Graph of {} and {}>", counted(self.graph->nodes.size(), "node"),
                               counted(self.graph->edges.size(), "edge"));
        });
}

}  // namespace pds::python
