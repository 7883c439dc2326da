#include "saturate/wave_verdict.hpp"

#include <utility>
#include <vector>

#include "pairs/summarise.hpp"

namespace pds::detail {
namespace {

DyckGraph to_dyck_graph(const SearchGraph& graph, Meter& meter) {
    const Query& query = graph.query();
    DyckGraphBuilder builder{graph.node_count(), query.alphabet_size()};
    for (const Arc& arc : graph.system_arcs().all()) builder.add(graph.edge(arc.edge));
    HeldMemory memory{meter};
    for (const Edge& of_query : query.edges()) {
        Edge edge = graph.edge(of_query.id);
        if (edge.op == Op::pop && is_set(edge.label) &&
            query.symbols(edge.label) == SymbolSet::all())
            edge.label = any_symbol;
        if (is_skip(edge.op) || edge.label == any_symbol) {
            builder.add(edge);
            continue;
        }
        const std::vector<SymbolId> members = query.members(edge.label);
        memory.add(members.size() * sizeof(DyckGraph::Bracket));
        meter.tick(members.size());
        for (const SymbolId symbol : members) {
            edge.label = label_of(symbol);
            builder.add(edge);
        }
    }
    return std::move(builder).finish({graph.source()}, {graph.sink()});
}

}  // namespace

std::optional<bool> WaveVerdict::advance(const SearchGraph& graph, std::uint64_t work) {
    memory_.set(0);
    const bool has_ended = ends_within(work, memory_.meter(), [&](Meter& limited) {
        if (!graph_) graph_ = to_dyck_graph(graph, limited);
        trim(*graph_, limited);
        summarise(*graph_, limited);
    });
    memory_.set(graph_ ? graph_->bytes() : 0);
    if (!has_ended) return std::nullopt;
    return graph_->targets.front() != dropped_node;
}

}  // namespace pds::detail
