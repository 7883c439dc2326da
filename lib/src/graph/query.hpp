// A question's part of the stack graph. The initial automaton becomes pushes out of one source,
// and the target automaton pops into one sink, so the question is whether a balanced path joins
// them. These nodes and edges are numbered after the system's, which many queries share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "graph/stack_graph.hpp"
#include "pds/automaton.hpp"

namespace pds::detail {

class Query {
public:
    /// The graph and both sets must outlive the query.
    Query(const StackGraph& graph, const ConfigSet& initial, const ConfigSet& target);
    /// With `seed` at the end where `direction` begins, and nothing at the other.
    static Query one_sided(const StackGraph& graph, const ConfigSet& seed, Direction direction);

    [[nodiscard]] const StackGraph& graph() const { return *graph_; }
    [[nodiscard]] const ConfigSet& initial() const { return *initial_; }
    [[nodiscard]] const ConfigSet& target() const { return *target_; }
    [[nodiscard]] std::size_t alphabet_size() const { return graph_->problem().symbols.size(); }

    [[nodiscard]] Node source() const { return source_; }
    [[nodiscard]] Node sink() const { return Node{index(source_) + 1}; }
    [[nodiscard]] Node initial_node(SetNode node) const {
        return Node{index(sink()) + 1 + index(node)};
    }
    [[nodiscard]] Node target_node(SetNode node) const {
        return make_id<Node>(index(initial_node(node)) + initial_->node_count());
    }
    /// With the system's nodes.
    [[nodiscard]] std::size_t node_count() const {
        return index(target_node({})) + target_->node_count();
    }
    [[nodiscard]] bool owns(Node node) const { return node >= source_; }
    [[nodiscard]] bool owns(EdgeId edge) const {
        return !rule_of(edge) && free_number(edge) >= index(source_);
    }

    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    /// An edge of the query or of the system.
    [[nodiscard]] Edge edge(EdgeId id) const {
        return owns(id) ? edges_[free_number(id) - index(source_)] : graph_->edge(id);
    }
    /// The control state in which a run begins, if `edge` leaves the initial automaton.
    [[nodiscard]] std::optional<StateId> start_state(const Edge& edge) const;
    /// The symbol that `edge` puts on the initial stack, if any, when a pop reads it as
    /// `popped_as`.
    [[nodiscard]] std::optional<SymbolId> start_symbol(const Edge& edge,
                                                       StackLabel popped_as) const;

    [[nodiscard]] const SymbolSet& symbols(StackLabel set) const;
    [[nodiscard]] std::vector<SymbolId> members(StackLabel label) const;
    /// A symbol that both labels hold.
    [[nodiscard]] std::optional<SymbolId> shared_symbol(StackLabel a, StackLabel b) const;
    [[nodiscard]] std::optional<SymbolId> shared_symbol(StackLabel label,
                                                        const SymbolSet& set) const;
    /// Whether there is one; quick enough for a search's inner loop.
    [[nodiscard]] bool overlap(StackLabel a, StackLabel b) const {
        const auto [low, high] = std::minmax(a, b);
        if (!is_set(high)) return low == high;
        const std::vector<bool>& members = sets_[index(high) - index(any_symbol)].is_member;
        return index(low) < members.size() ? members[index(low)]
                                           : shared_symbol(low, high).has_value();
    }

private:
    struct LabelSet {
        const SymbolSet* symbols;
        std::vector<bool> is_member;  // by symbol; empty if the set's list is much shorter
    };

    void add_edge(Node from, Node to, Op op = Op::skip, StackLabel label = {});
    void add_set_edge(Node from, Node to, Op op, const std::optional<SymbolSet>& symbols);

    const StackGraph* graph_;
    const ConfigSet* initial_;
    const ConfigSet* target_;
    Node source_;
    std::vector<Edge> edges_;
    std::vector<LabelSet> sets_;  // by StackLabel, from any_symbol on
};

}  // namespace pds::detail
