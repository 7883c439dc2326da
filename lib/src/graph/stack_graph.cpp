#include "graph/stack_graph.hpp"

#include <algorithm>
#include <span>

#include "support/pair_map.hpp"

namespace pds {

class StackGraph::Builder {
public:
    Builder(StackGraph& graph, Guards guards) : graph_(&graph), guards_(guards) {}

    RuleEdge lower(Rule rule, bool two_way) {
        Op op = Op::skip;
        Label label{};
        const auto take_last = [&label](std::span<const SymbolId>& side) {
            label = label_of(side.back());
            side = side.first(side.size() - 1);
        };
        if (rule.wildcard == Wildcard::drop) {
            op = Op::pop;
            label = any_symbol;
        } else if (rule.wildcard == Wildcard::keep && guards_ == Guards::kept) {
            op = Op::guarded_skip;
        } else if (rule.left.empty() && !rule.right.empty()) {
            op = Op::push;
            take_last(rule.right);
        } else if (rule.right.empty() && !rule.left.empty()) {
            op = Op::pop;
            take_last(rule.left);
        }
        return {walk(rule.from, rule.left, true, two_way), walk(rule.to, rule.right, two_way, true),
                index(label) & id_mask, index(op) & 3U};
    }

private:
    static constexpr std::uint32_t id_mask = (1U << 30U) - 1;

    Node walk(StateId state, std::span<const SymbolId> word, bool popped, bool pushed) {
        Node node = node_of(state);
        for (const SymbolId symbol : word) {
            const auto [child, is_new] =
                children_.try_emplace(pair_key(node, symbol), make_id<Node>(graph_->node_count()));
            if (is_new) graph_->branches_.push_back({node, index(symbol) & id_mask, false, false});
            node = child->second;
            Branch& branch = graph_->branches_[index(node) - graph_->state_count_];
            branch.popped = branch.popped || popped;
            branch.pushed = branch.pushed || pushed;
        }
        return node;
    }

    StackGraph* graph_;
    Guards guards_;
    PairMap<Node> children_;
};

StackGraph::StackGraph(const Problem& problem, Guards guards, Meter& meter)
    : problem_(&problem), state_count_(static_cast<std::uint32_t>(problem.states.size())) {
    Builder builder{*this, guards};
    rule_edges_.reserve(problem.rule_count());
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        const RuleId id = rule_at(position);
        rule_edges_.push_back(builder.lower(problem.rule(id), problem.is_two_way(id)));
        meter.tick();
    }
}

Configuration StackGraph::place(Node node) const {
    Configuration place;
    while (!is_state(node)) {
        const Edge push = edge(free_edge(index(node)));
        place.stack.push_back(symbol_of(push.label));
        node = push.to;
    }
    std::ranges::reverse(place.stack);
    place.state = StateId{index(node)};
    return place;
}

}  // namespace pds
