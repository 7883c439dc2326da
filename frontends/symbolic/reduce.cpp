// Series-parallel reduction, as in large-block encoding (Beyer and others, 2009). It works in
// rounds, and joins no edge in series twice in one, so a long sequence becomes a balanced tree.
#include <algorithm>
#include <numeric>
#include <utility>

#include "support/depth_first.hpp"
#include "symbolic/graph.hpp"

namespace pds::program::detail {
namespace {

void drop_useless_edges(Graph& graph) {
    const Buckets<NodeId> before{graph.owners.size(), [&](auto emit) {
                                     for (const Edge& edge : graph.edges) {
                                         emit(index(edge.to), edge.from);
                                         if (edge.exit) emit(index(edge.to), *edge.exit);
                                     }
                                 }};
    std::vector<bool> is_useful(graph.owners.size());
    pds::detail::PostOrder search{graph.owners.size()};
    const auto go_back = [&](std::uint32_t node, auto visit) {
        is_useful[node] = true;
        for (const NodeId earlier : before[node]) visit(index(earlier));
    };
    search.add(index(goal_node), go_back);
    for (const Edge& edge : graph.edges)
        if (edge.is_accepting) search.add(index(edge.from), go_back);
    std::erase_if(graph.edges, [&](const Edge& edge) { return !is_useful[index(edge.to)]; });
}

class Reducer {
public:
    Reducer(Graph& graph, Circuit& circuit)
        : graph_(graph),
          circuit_(circuit),
          nodes_(graph.owners.size()),
          rounds_(graph.edges.size()) {
        parallel_.reserve(graph.edges.size());
        graph.regions.reserve(2 * graph.regions.size());
        for (const NodeId entry : graph.entries) nodes_[index(entry)].is_pinned = true;
        nodes_[index(goal_node)].is_pinned = true;
        for (std::uint32_t at = 0; at < graph.edges.size(); ++at) {
            const Edge& edge = graph.edges[at];
            if (!edge.exit)
                attach(at);
            else
                for (const NodeId node : {edge.from, edge.to, *edge.exit})
                    nodes_[index(node)].is_pinned = true;
        }
    }

    void run(Meter& meter) {
        pending_.resize(nodes_.size());
        std::iota(pending_.begin(), pending_.end(), 0);
        for (std::uint32_t round = 1; !pending_.empty(); ++round) {
            meter.tick(pending_.size());
            for (const std::uint32_t node : std::exchange(pending_, {})) bypass(node, round);
        }
        std::vector<Edge> left;
        for (std::size_t at = 0; at < rounds_.size(); ++at)
            if (rounds_[at] != gone) left.push_back(graph_.edges[at]);
        graph_.edges = std::move(left);
    }

private:
    static constexpr std::uint32_t gone = ~0U;

    /// The edges on one side of a node. If there is one, the exclusive or of their positions is it.
    struct Side {
        std::uint32_t count = 0;
        std::uint32_t mix = 0;
    };
    struct Node {
        Side in;
        Side out;
        bool is_pinned = false;
    };

    static std::uint64_t key(const Edge& edge) {
        return pair_key(edge.from, (2 * index(edge.to)) + (edge.is_accepting ? 1 : 0));
    }

    void count(std::uint32_t at, int change) {
        const Edge& edge = graph_.edges[at];
        for (Side* side : {&nodes_[index(edge.from)].out, &nodes_[index(edge.to)].in}) {
            side->count += change;
            side->mix ^= at;
        }
    }

    void attach(std::uint32_t at) {
        const Edge& edge = graph_.edges[at];
        const auto [entry, is_new] = parallel_.try_emplace(key(edge), at);
        if (is_new) {
            count(at, 1);
            return;
        }
        RegionId& kept = graph_.edges[entry->second].region;
        const Region& first = graph_[kept];
        const Region& second = graph_[edge.region];
        kept = graph_.add({.kind = Region::Kind::choice,
                           .writes = first.writes || second.writes,
                           .passable = circuit_.any(first.passable, second.passable),
                           .first = kept,
                           .second = edge.region});
        rounds_[at] = gone;
        pending_.insert(pending_.end(), {index(edge.from), index(edge.to)});
    }

    void bypass(std::uint32_t node, std::uint32_t round) {
        const auto [in, out, is_pinned] = nodes_[node];
        if (is_pinned || in.count != 1 || out.count != 1 || in.mix == out.mix) return;
        if (rounds_[in.mix] == round || rounds_[out.mix] == round) {
            pending_.push_back(node);
            return;
        }
        for (const std::uint32_t at : {in.mix, out.mix}) {
            count(at, -1);
            parallel_.erase(key(graph_.edges[at]));
        }
        Edge& edge = graph_.edges[in.mix];
        const Edge& rest = graph_.edges[out.mix];
        const Region& first = graph_[edge.region];
        const Region& second = graph_[rest.region];
        const bool sees_second = second.is_total() || !first.writes;
        edge.region =
            graph_.add({.kind = Region::Kind::sequence,
                        .writes = first.writes || second.writes,
                        .passable = sees_second ? circuit_.both(first.passable, second.passable)
                                                : Literal::zero,
                        .first = edge.region,
                        .second = rest.region});
        edge.to = rest.to;
        edge.is_accepting |= rest.is_accepting;
        rounds_[in.mix] = round;
        rounds_[out.mix] = gone;
        attach(in.mix);
    }

    Graph& graph_;
    Circuit& circuit_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> rounds_;  // by edge: when it was last joined in series
    PairMap<std::uint32_t> parallel_;
    std::vector<std::uint32_t> pending_;
};

void renumber(Graph& graph) {
    const std::vector<ProcedureId> owners = std::exchange(graph.owners, {root, root});
    std::vector<std::optional<NodeId>> numbers{start_node, goal_node};
    numbers.resize(owners.size());
    const auto move = [&](NodeId& node) {
        std::optional<NodeId>& number = numbers[index(node)];
        if (!number) number = graph.add_node(owners[index(node)]);
        node = *number;
    };
    for (NodeId& entry : graph.entries) move(entry);
    for (Edge& edge : graph.edges) {
        move(edge.from);
        move(edge.to);
        if (edge.exit) move(*edge.exit);
    }
}

}  // namespace

void reduce(Graph& graph, Circuit& circuit, Meter& meter) {
    drop_useless_edges(graph);
    Reducer{graph, circuit}.run(meter);
    renumber(graph);
}

}  // namespace pds::program::detail
