#include "fold/folded_graph.hpp"

#include "support/metering.hpp"

namespace pds {

FoldedGraph::FoldedGraph(const StackGraph& graph, const Mirrors& mirrors, Meter& meter)
    : graph_(&graph), mirrors_(&mirrors) {
    const std::size_t rule_count = graph.problem().rule_count();
    const std::size_t branch_count = graph.node_count() - graph.problem().states.size();
    folder_.grow(graph.node_count(), mirrors.foldable_count() + branch_count);
    graph.for_each_branch([this](const Edge& push) { folder_.add(push); });

    Holding memory{meter};
    constexpr std::size_t lookahead = 16;
    for (std::size_t position = 0; position < rule_count; ++position) {
        if (position + lookahead < rule_count)
            folder_.prefetch(graph.edge(edge_of(rule_at(position + lookahead))));
        if (position % 1024 == 0) memory.set(folder_.bytes());
        meter.tick();
        const Edge edge = graph.edge(edge_of(rule_at(position)));
        if (!mirrors.is_foldable(edge)) continue;
        if (edge.op != Op::pop)
            folder_.add(edge);
        else if (graph.problem().is_two_way(rule_at(position)))  // else its mirror has its own turn
            folder_.add(graph.edge(flipped(edge.id)));
    }
    folder_.flatten();
}

}  // namespace pds
