#include "pairs/dyck_graph.hpp"

#include <algorithm>
#include <utility>

#include "compile/compiled_system.hpp"
#include "support/condensation.hpp"
#include "support/pair_map.hpp"

namespace pds::detail {
namespace {

using Bracket = DyckGraph::Bracket;
using Skip = DyckGraph::Skip;
using Symbol = DyckGraph::Symbol;

/// A pop of any symbol becomes the pop of one more symbol, which each push may push instead.
void add_any_symbol(DyckGraph& graph) {
    const auto any = make_id<Symbol>(graph.symbol_count - 1);
    if (std::ranges::find(graph.pops, any, &Bracket::symbol) == graph.pops.end()) return;
    for (std::size_t at = graph.pushes.size(); at-- > 0;)
        graph.pushes.push_back({any, graph.pushes[at].inner, graph.pushes[at].outer});
}

/// Skips that are closed on the empty stack call for a second copy of the graph without them. Runs
/// begin and end there, and it has symbols of its own, so that its calls come back to it.
void add_outermost_copy(DyckGraph& graph, std::span<const Skip> nonempty_skips) {
    const auto copy = [count = graph.node_count](Node node) {
        return make_id<Node>(index(node) + count);
    };
    for (std::size_t at = graph.skips.size(); at-- > 0;)
        graph.skips.push_back({copy(graph.skips[at].from), copy(graph.skips[at].to)});
    graph.skips.insert(graph.skips.end(), nonempty_skips.begin(), nonempty_skips.end());
    for (std::vector<Bracket>* brackets : {&graph.pushes, &graph.pops})
        for (std::size_t at = brackets->size(); at-- > 0;) {
            const Bracket bracket = (*brackets)[at];
            brackets->push_back({make_id<Symbol>(index(bracket.symbol) + graph.symbol_count),
                                 bracket.inner, copy(bracket.outer)});
        }
    for (std::vector<Node>* ends : {&graph.sources, &graph.targets})
        std::ranges::transform(*ends, ends->begin(), copy);
    graph.node_count *= 2;
    graph.symbol_count *= 2;
}

/// Calls `visit(Node&)` on every mention of a node.
template <typename Visit>
void for_each_mention(DyckGraph& graph, Visit visit) {
    for (std::vector<Skip>* skips : {&graph.skips, &graph.summaries})
        for (Skip& skip : *skips) {
            visit(skip.from);
            visit(skip.to);
        }
    for (std::vector<Bracket>* brackets : {&graph.pushes, &graph.pops})
        for (Bracket& bracket : *brackets) {
            visit(bracket.inner);
            visit(bracket.outer);
        }
    for (std::vector<Node>* ends : {&graph.sources, &graph.targets})
        for (Node& end : *ends)
            if (end != dropped_node) visit(end);
}

/// Drops the numbers that nothing mentions, and keeps the order of the rest.
void close_gaps(DyckGraph& graph) {
    std::vector<std::uint32_t> numbers(graph.node_count);
    for_each_mention(graph, [&](Node node) { numbers[index(node)] = 1; });
    std::uint32_t count = 0;
    for (std::uint32_t& number : numbers) count += std::exchange(number, count);
    if (count == std::exchange(graph.node_count, count)) return;
    for_each_mention(graph, [&](Node& node) { node = Node{numbers[index(node)]}; });
}

/// An edge of the graph whose vertices are the nodes, and then the symbols.
struct GatedArc {
    std::uint32_t to;
    std::uint32_t needs;  ///< a vertex that must be reached too
};

/// An opening bracket reaches its symbol, and a closing one needs its symbol.
Buckets<GatedArc> gated_arcs(const DyckGraph& graph, bool forward) {
    const auto vertex = [&](Symbol symbol) {
        return static_cast<std::uint32_t>(graph.node_count + index(symbol));
    };
    const auto for_each_arc = [&](auto emit) {
        for (const std::vector<Skip>* skips : {&graph.skips, &graph.summaries})
            for (Skip skip : *skips) {
                if (!forward) std::swap(skip.from, skip.to);
                emit(index(skip.from), GatedArc{index(skip.to), index(skip.from)});
            }
        for (const auto& [symbol, inner, outer] : forward ? graph.pushes : graph.pops) {
            emit(index(outer), GatedArc{index(inner), index(outer)});
            emit(index(outer), GatedArc{vertex(symbol), index(outer)});
        }
        for (const auto& [symbol, inner, outer] : forward ? graph.pops : graph.pushes) {
            emit(index(inner), GatedArc{index(outer), vertex(symbol)});
            emit(vertex(symbol), GatedArc{index(outer), index(inner)});
        }
    };
    return {graph.node_count + graph.symbol_count, for_each_arc};
}

/// By vertex: what the sources reach going forward, or the targets going backward.
std::vector<std::uint8_t> reach(const DyckGraph& graph, Direction direction) {
    const bool forward = direction == Direction::forward;
    const Buckets<GatedArc> arcs = gated_arcs(graph, forward);
    std::vector<std::uint8_t> is_reached(arcs.key_count());
    std::vector<std::uint32_t> pending;
    const auto add = [&](std::uint32_t reached) {
        if (std::exchange(is_reached[reached], 1) == 0) pending.push_back(reached);
    };
    for (const Node end : forward ? graph.sources : graph.targets)
        if (end != dropped_node) add(index(end));
    for (std::size_t next = 0; next < pending.size(); ++next)  // NOLINT(modernize-loop-convert)
        for (const GatedArc& arc : arcs[pending[next]])
            if (is_reached[arc.needs] != 0) add(arc.to);
    return is_reached;
}

}  // namespace

Buckets<std::uint32_t> DyckGraph::successors() const {
    return {node_count, [this](auto emit) {
                for (const Skip& skip : skips) emit(index(skip.from), index(skip.to));
                for (const Skip& skip : summaries) emit(index(skip.from), index(skip.to));
            }};
}

std::size_t DyckGraph::bytes() const {
    return bytes_of(skips) + bytes_of(pushes) + bytes_of(pops) + bytes_of(summaries) +
           bytes_of(sources) + bytes_of(targets);
}

void DyckGraphBuilder::add(const Edge& edge) {
    const auto symbol =
        make_id<Symbol>(edge.label == any_symbol ? graph_.symbol_count - 1 : index(edge.label));
    if (edge.op == Op::push)
        graph_.pushes.push_back({symbol, edge.to, edge.from});
    else if (edge.op == Op::pop)
        graph_.pops.push_back({symbol, edge.from, edge.to});
    else
        (edge.op == Op::skip ? graph_.skips : nonempty_skips_).push_back({edge.from, edge.to});
}

DyckGraph DyckGraphBuilder::finish(std::vector<Node> sources, std::vector<Node> targets) && {
    graph_.sources = std::move(sources);
    graph_.targets = std::move(targets);
    add_any_symbol(graph_);
    if (!nonempty_skips_.empty()) add_outermost_copy(graph_, nonempty_skips_);
    return std::move(graph_);
}

DyckGraph to_dyck_graph(const Problem& problem, std::span<const StateId> sources,
                        std::span<const StateId> targets, Meter& meter) {
    const CompiledSystem system{problem, EmptyStack::possible, meter};
    const FoldedGraph* folded = system.folded_if_worthwhile(meter);

    DyckGraphBuilder builder{system.graph().node_count(), problem.symbols.size()};
    const auto add_edge = [&builder](const Edge& edge) { builder.add(edge); };
    if (folded)
        folded->for_each_edge(add_edge);
    else
        system.graph().for_each_edge(add_edge);

    const auto nodes_for = [folded](std::span<const StateId> states) {
        std::vector<Node> nodes(states.size());
        std::ranges::transform(states, nodes.begin(), [folded](StateId state) {
            return folded ? folded->class_of(node_of(state)) : node_of(state);
        });
        return nodes;
    };
    return std::move(builder).finish(nodes_for(sources), nodes_for(targets));
}

void trim(DyckGraph& graph, Meter& meter) {
    for (const Direction direction : {Direction::forward, Direction::backward}) {
        meter.tick(graph.edge_count());
        const std::vector<std::uint8_t> is_reached = reach(graph, direction);
        const auto is_lost = [&](Node node) { return is_reached[index(node)] == 0; };
        for (std::vector<Skip>* skips : {&graph.skips, &graph.summaries})
            std::erase_if(*skips,
                          [&](Skip skip) { return is_lost(skip.from) || is_lost(skip.to); });
        for (std::vector<Bracket>* brackets : {&graph.pushes, &graph.pops})
            std::erase_if(*brackets, [&](const Bracket& bracket) {
                return is_lost(bracket.inner) || is_lost(bracket.outer) ||
                       is_reached[graph.node_count + index(bracket.symbol)] == 0;
            });
        for (Node& end : direction == Direction::forward ? graph.targets : graph.sources)
            if (end != dropped_node && is_lost(end)) end = dropped_node;
    }
}

void collapse_cycles(DyckGraph& graph, Meter& meter) {
    meter.tick(graph.edge_count());
    close_gaps(graph);
    const Condensation components = condense(graph.successors());
    graph.node_count = components.count;
    for_each_mention(graph, [&](Node& node) { node = Node{components.component_of[index(node)]}; });

    for (std::vector<Skip>* skips : {&graph.skips, &graph.summaries})
        std::erase_if(*skips, [](Skip skip) { return skip.from == skip.to; });
}

}  // namespace pds::detail
