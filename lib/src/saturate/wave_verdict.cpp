#include "saturate/wave_verdict.hpp"

#include <utility>

#include "pairs/summarise.hpp"
#include "support/metering.hpp"

namespace pds::detail {
namespace {

DyckGraph to_dyck_graph(const SearchGraph& graph, Meter& meter) {
    const Query& query = graph.query();
    DyckGraphBuilder builder{graph.node_count(), query.alphabet_size()};
    for (const Arc& arc : graph.system_arcs().all()) builder.add(graph.edge(arc.edge));
    for (const Edge& of_query : query.edges()) {
        Edge edge = graph.edge(of_query.id);
        if (is_skip(edge.op) || (edge.op == Op::pop && edge.label == any_symbol)) {
            builder.add(edge);
            continue;
        }
        for (const SymbolId symbol : query.members(edge.label)) {
            meter.tick();
            edge.label = label_of(symbol);
            builder.add(edge);
        }
    }
    return std::move(builder).finish({graph.source()}, {graph.sink()});
}

}  // namespace

std::optional<bool> WaveVerdict::advance(const SearchGraph& graph, std::uint64_t work,
                                         Meter& meter) {
    const bool has_ended = ends_within(work, meter, [&](Meter& limited) {
        if (!graph_) graph_ = to_dyck_graph(graph, limited);
        trim(*graph_, limited);
        summarise(*graph_, limited);
    });
    if (!has_ended) return std::nullopt;
    return graph_->targets.front() != dropped_node;
}

}  // namespace pds::detail
