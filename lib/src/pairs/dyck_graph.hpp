// The stack graph as all pairs need it: plain skips, and brackets of one symbol each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/edge.hpp"
#include "pds/budget.hpp"
#include "pds/problem.hpp"
#include "support/buckets.hpp"

namespace pds::detail {

/// Stands for a source or target that is in no pair.
inline constexpr Node dropped_node{~0U};

struct DyckGraph {
    enum class Symbol : std::uint32_t {};

    struct Skip {
        Node from;
        Node to;
    };
    /// A push leads from `outer` to `inner`, and a pop the other way.
    struct Bracket {
        Symbol symbol;
        Node inner;
        Node outer;

        friend auto operator<=>(const Bracket&, const Bracket&) = default;
    };

    std::size_t node_count = 0;
    std::size_t symbol_count = 0;
    std::vector<Skip> skips;
    std::vector<Bracket> pushes;
    std::vector<Bracket> pops;
    /// Skips that stand for a push, a balanced path and a pop. Some pass through hubs, which are
    /// nodes that no other edge touches.
    std::vector<Skip> summaries;
    std::vector<Node> sources;
    std::vector<Node> targets;

    /// Along skips and summaries.
    [[nodiscard]] Buckets<std::uint32_t> successors() const;
    [[nodiscard]] std::size_t edge_count() const {
        return skips.size() + pushes.size() + pops.size() + summaries.size();
    }
    [[nodiscard]] std::size_t bytes() const;
};

class DyckGraphBuilder {
public:
    DyckGraphBuilder(std::size_t node_count, std::size_t alphabet_size)
        : graph_{node_count, alphabet_size + 1} {}

    /// It must read one symbol, or pop `any_symbol`.
    void add(const Edge& edge);
    [[nodiscard]] DyckGraph finish(std::vector<Node> sources, std::vector<Node> targets) &&;

private:
    DyckGraph graph_;  // its last symbol stands for any
    std::vector<DyckGraph::Skip> nonempty_skips_;
};

/// A balanced path joins the nodes of two of these states exactly if a run joins the states.
DyckGraph to_dyck_graph(const Problem& problem, std::span<const StateId> sources,
                        std::span<const StateId> targets, Meter& meter);

/// Drops what is on no path from a source to a target, where a pop needs only that its symbol is
/// pushed somewhere on such a path, and the reverse.
void trim(DyckGraph& graph, Meter& meter);

/// Makes each cycle of skips and summaries one node, and numbers the nodes in topological order.
void collapse_cycles(DyckGraph& graph, Meter& meter);

}  // namespace pds::detail
