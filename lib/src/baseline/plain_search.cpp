#include "baseline/plain_search.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/metering.hpp"
#include "support/pair_map.hpp"
#include "support/stacks.hpp"
#include "weigh/costs.hpp"
#include "weigh/monotone_queue.hpp"

namespace pds::detail {
namespace {

constexpr StackId empty_base{0};

/// The initial set may be infinite, so a stack can rest on a node of its automaton. That stands for
/// whatever the node accepts, and is read only when it is uncovered.
StackId unread_base(SetNode node) {
    return StackId{1 + index(node)};
}

template <typename Costs>
class PlainSearch {
public:
    PlainSearch(const SearchGraph& graph, Costs costs, Meter& meter)
        : graph_(&graph),
          initial_(&graph.query().initial()),
          costs_(std::move(costs)),
          meter_(&meter),
          stacks_(1 + initial_->node_count()) {}

    std::optional<Witness> run() {
        initial_->for_each_start(
            graph_->query().graph().problem().states.size(), [this](StateId state, SetNode node) {
                queue_.push({}, {node_of(state), unread_base(node), none, no_edge, {}});
            });
        HeldMemory memory{*meter_};
        while (queue_.size() > 0) {
            const Visit visit = queue_.pop();
            if (!seen_.insert(pair_key(visit.node, visit.stack)).second) continue;
            if (visits_.size() == max_ids) throw Stopped{StopReason::memory_limit};
            visits_.push_back(visit);
            if (visit.node == graph_->sink() && visit.stack == empty_base) return witness();
            expand(visit);
            memory.set(bytes_of(visits_) + bytes_of(seen_) + stacks_.bytes() + costs_.bytes() +
                       (2 * queue_.size() * sizeof(Visit)));
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    struct Visit {
        Node node;
        StackId stack;
        std::uint32_t previous;
        EdgeId edge;  ///< `no_edge` for a step that takes none, such as reading the initial stack
        typename Costs::Cost cost;
    };

    [[nodiscard]] std::optional<SetNode> as_unread(StackId stack) const {
        if (stack == empty_base || stacks_.has_top(stack)) return std::nullopt;
        return SetNode{index(stack) - 1};
    }

    /// Steps on from the latest visit.
    void step(Node node, StackId stack, EdgeId edge = no_edge) {
        meter_->tick();
        if (seen_.contains(pair_key(node, stack))) return;
        const auto cost =
            costs_.sum(costs_.value(visits_.back().cost), costs_.value(costs_.of(edge)));
        queue_.push(cost, {node, stack, static_cast<std::uint32_t>(visits_.size() - 1), edge,
                           costs_.keep(cost)});
    }

    void expand(const Visit& visit) {
        const auto [node, stack] = std::pair{visit.node, visit.stack};
        if (const std::optional<SetNode> unread = as_unread(stack)) return uncover(node, *unread);
        const Adjacency& arcs = graph_->around(node);

        for (const Edge& bridge : graph_->bridges_from(node)) step(bridge.to, stack);
        for (const Arc& skip : arcs.skips(node))
            if (!skip.needs_symbol() || stacks_.has_top(stack)) step(skip.to, stack, skip.edge);
        for (const Arc& push : arcs.pushes(node))
            step(push.to, stacks_.push(symbol_of(push.label), stack), push.edge);
        if (!stacks_.has_top(stack)) return;
        const StackLabel top = label_of(stacks_.top(stack));
        for (const Arc& pop : arcs.pops(node, top)) step(pop.to, stacks_.pop(stack), pop.edge);
        for (const Arc& pop : arcs.set_pops(node))
            if (graph_->query().overlap(top, pop.label)) step(pop.to, stacks_.pop(stack), pop.edge);
    }

    void uncover(Node node, SetNode unread) {
        if (initial_->accepts(unread)) step(node, empty_base);
        for (const ConfigSet::Edge& edge : initial_->leaving(unread)) {
            if (!edge.symbols) {
                step(node, unread_base(edge.to));
                continue;
            }
            for (const SymbolId symbol : edge.symbols->members(graph_->query().alphabet_size()))
                step(node, stacks_.push(symbol, unread_base(edge.to)));
        }
    }

    [[nodiscard]] Witness witness() const {
        Witness witness;
        std::vector<Witness::Item> rules;
        const Visit* visit = &visits_.back();
        for (; visit->previous != none; visit = &visits_[visit->previous]) {
            if (const std::optional<RuleId> rule = rule_of(visit->edge)) rules.emplace_back(*rule);
            if (as_unread(visits_[visit->previous].stack) && stacks_.has_top(visit->stack))
                witness.start.stack.push_back(stacks_.top(visit->stack));
        }
        witness.start.state = StateId{index(visit->node)};
        std::ranges::reverse(witness.start.stack);
        std::ranges::reverse(rules);
        witness.add_part(rules);
        return witness;
    }

    const SearchGraph* graph_;
    const ConfigSet* initial_;
    Costs costs_;
    Meter* meter_;
    Stacks<SymbolId> stacks_;
    MonotoneQueue<typename Costs::Value, Visit> queue_;
    PairSet seen_;
    std::vector<Visit> visits_;
};

}  // namespace

std::optional<Witness> plain_search(const SearchGraph& graph, Objective objective, Meter& meter) {
    const Problem& problem = graph.query().graph().problem();
    const auto search = [&](auto costs) {
        return PlainSearch{graph, std::move(costs), meter}.run();
    };
    if (objective == Objective::any) return search(PackedCosts::of_steps(problem));
    return with_fitting_costs(problem, search);
}

}  // namespace pds::detail
