#include "saturate/search_graph.hpp"

#include <algorithm>

#include "support/depth_first.hpp"

namespace pds {

SearchGraph::SearchGraph(const Compiled& system, const FoldedGraph* folded, const Query& query,
                         Direction direction)
    : query_(&query),
      folded_(folded),
      direction_(direction),
      system_arcs_(&system.adjacency(direction, folded)),
      query_arcs_(query.source(), query.node_count() - index(query.source()), query.alphabet_size(),
                  direction, [&](auto visit) {
                      for (const Edge& edge : query.edges()) visit(between_classes(edge));
                  }) {
    for (const Edge& forward : query.edges())
        if (const Edge walked = edge(forward.id); !query.owns(walked.from))
            bridges_.push_back(walked);
}

std::vector<Node> SearchGraph::nodes_before_sink() const {
    const std::uint32_t first = index(query_->source());
    const Buckets<Node> skips_into{node_count() - first, [&](auto emit) {
                                       for (const Edge& forward : query_->edges())
                                           if (const Edge walked = edge(forward.id);
                                               is_skip(walked.op) && query_->owns(walked.to))
                                               emit(index(walked.to) - first, walked.from);
                                   }};
    std::vector<Node> nodes;
    PostOrder{node_count() - first}.add(index(sink()) - first, [&](std::uint32_t at, auto visit) {
        for (const Node from : skips_into[at]) {
            nodes.push_back(from);
            if (query_->owns(from)) visit(index(from) - first);
        }
    });
    std::ranges::sort(nodes);
    return nodes;
}

Edge SearchGraph::edge(EdgeId id) const {
    const Edge forward = between_classes(query_->edge(id));
    return is_forward() ? forward : mirrored(forward);
}

}  // namespace pds
