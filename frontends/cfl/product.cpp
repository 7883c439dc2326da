#include "cfl/product.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "cfl/machine.hpp"
#include "support/metering.hpp"

namespace pds::cfl {
namespace {

using detail::pair_key;

/// Calls `visit(NodeId)` on the nodes that are listed, or else on all.
template <typename Visit>
void for_each_node(const std::optional<std::vector<NodeId>>& listed, const Graph& graph,
                   Visit visit) {
    for (std::size_t at = 0; at < (listed ? listed->size() : graph.nodes.size()); ++at) {
        const NodeId node = listed ? (*listed)[at] : make_id<NodeId>(at);
        if (index(node) >= graph.nodes.size())
            throw Error{fmt::format("the graph has no node number {}", index(node))};
        visit(node);
    }
}

std::vector<bool> terminals_read(const Machine& machine, const Terminals& terminals) {
    std::vector<bool> is_read(terminals.size());
    for (const Move& move : machine.moves.all())
        if (move.reads && reads_edge(*move.reads)) is_read[index(*move.reads)] = true;
    return is_read;
}

class ProductBuilder {
public:
    ProductBuilder(Product& product, const Graph& graph, const Grammar& grammar, Naming naming,
                   Meter& meter)
        : product_(&product),
          graph_(&graph),
          naming_(naming),
          meter_(&meter),
          terminals_(graph),
          machine_(to_machine(to_boxes(to_productions(grammar, terminals_), terminals_, meter))),
          arcs_(terminals_.arcs(terminals_read(machine_, terminals_))),
          free_weight_(product.problem.add_weight(0)) {
        constexpr std::size_t few_states = 16;
        if (machine_.moves.key_count() <= few_states)
            dense_.assign(machine_.moves.key_count() * graph.nodes.size(), Product::no_state);
        product.starts.assign(graph.nodes.size(), Product::no_state);
        product.ends.assign(graph.nodes.size(), Product::no_state);
    }

    void build(const Options& options) {
        for_each_node(options.sources, *graph_, [this](NodeId node) {
            product_->sources.push_back(product_->starts[index(node)] =
                                            state_for({machine_.start}, node));
        });
        if (!options.sources) product_->problem.reserve_rules(arcs_.all().size());
        detail::HeldMemory memory{*meter_};
        for (std::size_t state = 0; state < controls_.size(); ++state) {
            add_rules(make_id<StateId>(state));
            constexpr std::size_t bytes_each = 32;  // for a state or a rule
            memory.set(bytes_each * (controls_.size() + product_->steps.size()));
        }
        for_each_node(options.targets, *graph_, [this](NodeId node) {
            if (const StateId end = slot_for({machine_.exit}, node); end != Product::no_state)
                product_->targets.push_back(product_->ends[index(node)] = end);
        });
        if (naming_ == Naming::numerals) {
            product_->problem.states.intern_numerals(controls_.size());
            product_->problem.symbols.intern_numerals(symbols_.size());
        }
    }

private:
    /// A state of the product, but for its node.
    struct Control {
        State state{};
        IndexId held = no_index;
    };

    StateId& slot_for(Control control, NodeId node) {
        if (!dense_.empty() && control.held == no_index)
            return dense_[(index(node) * machine_.moves.key_count()) + index(control.state)];
        return sparse_.try_emplace({control.state, control.held, node}, Product::no_state)
            .first->second;
    }

    [[nodiscard]] std::string index_text(IndexId member) const {
        return member == no_index ? "" : fmt::format(".{}", terminals_.indices()[member]);
    }

    StateId state_for(Control control, NodeId node) {
        StateId& slot = slot_for(control, node);
        if (slot != Product::no_state) return slot;
        if (controls_.size() == max_ids)
            throw Error{"the graph and grammar need more states than the limit of 2^30 - 2"};
        slot = make_id<StateId>(controls_.size());
        controls_.push_back(control);
        product_->nodes.push_back(node);
        if (naming_ == Naming::readable)
            product_->problem.states.fresh(fmt::format(
                "q{}.{}{}", index(control.state), graph_->nodes[node], index_text(control.held)));
        return slot;
    }

    SymbolId symbol_for(Site site, IndexId member) {
        const auto [known, is_new] =
            symbols_.try_emplace(pair_key(site, member), make_id<SymbolId>(symbols_.size()));
        if (is_new && naming_ == Naming::readable)
            product_->problem.symbols.intern(fmt::format("r{}{}", index(site), index_text(member)));
        return known->second;
    }

    void add_rules(StateId from) {
        const NodeId node = product_->nodes[index(from)];
        const auto [state, held] = controls_[index(from)];
        std::span<const Move> moves = machine_.moves[index(state)];
        meter_->tick(1 + arcs_[index(node)].size());
        for (; !moves.empty() && !moves.front().reads; moves = moves.subspan(1))
            add_free_rule(from, moves.front(), no_index, held);
        for (; !moves.empty() && !reads_edge(*moves.back().reads);
             moves = moves.first(moves.size() - 1))
            add_holding_rules(from, moves.back(), held);
        if (moves.empty()) return;
        for (const Arc& arc : arcs_[index(node)]) {
            const bool holds = terminals_.holds_index(arc.terminal);
            if (holds && held != no_index && held != arc.index) continue;
            for (auto move = std::ranges::lower_bound(moves, arc.terminal, {},
                                                      [](const Move& each) { return *each.reads; });
                 move != moves.end() && *move->reads == arc.terminal; ++move)
                add_edge_rule(from, *move, arc, holds ? arc.index : held);
        }
    }

    /// Only an index that is saved somewhere is restored.
    void add_holding_rules(StateId from, const Move& move, IndexId held) {
        if (move.reads == restore_held) {
            restores_.emplace_back(from, &move);
            for (const IndexId saved : saved_) add_free_rule(from, move, saved, saved);
            meter_->tick(saved_.size());
            return;
        }
        add_free_rule(from, move, held, no_index);
        if (move.reads == release_held || !saved_.insert(held).second) return;
        for (const auto& [state, restore] : restores_) add_free_rule(state, *restore, held, held);
        meter_->tick(restores_.size());
    }

    /// `member` is for the stack, and `kept` for the new state.
    void add_free_rule(StateId from, const Move& move, IndexId member, IndexId kept) {
        add_rule(from, move, member, state_for({move.to, kept}, product_->nodes[index(from)]),
                 {.weight = free_weight_});
        product_->steps.push_back(Product::no_step);
    }

    void add_edge_rule(StateId from, const Move& move, const Arc& arc, IndexId held) {
        RuleTraits traits;
        if (naming_ == Naming::readable) traits.label = terminals_.name(arc.terminal);
        add_rule(from, move, arc.index, state_for({move.to, held}, arc.to), traits);
        product_->steps.push_back((2 * arc.edge) + (terminals_.is_reversed(arc.terminal) ? 1 : 0));
    }

    /// `member` is the index of what the move reads.
    void add_rule(StateId from, const Move& move, IndexId member, StateId to,
                  const RuleTraits& traits) {
        Rule rule{.from = from, .to = to};
        SymbolId symbol{};
        if (move.action != Move::Action::skip) {
            symbol = symbol_for(move.site, move.with_index ? member : no_index);
            if (move.action != Move::Action::push) rule.left = {&symbol, 1};
            if (move.action != Move::Action::pop) rule.right = {&symbol, 1};
        }
        product_->problem.add_rule(rule, traits);
    }

    Product* product_;
    const Graph* graph_;
    Naming naming_;
    Meter* meter_;
    Terminals terminals_;
    Machine machine_;
    detail::Buckets<Arc> arcs_;  // by node
    WeightId free_weight_;
    std::vector<Control> controls_;  // by StateId
    // The StateId of a node and a control, in the first if the machine is small and holds no index.
    std::vector<StateId> dense_;
    boost::unordered_flat_map<std::tuple<State, IndexId, NodeId>, StateId> sparse_;
    detail::PairMap<SymbolId> symbols_;  // by site and index
    std::set<IndexId> saved_;
    std::vector<std::pair<StateId, const Move*>> restores_;
};

}  // namespace

Product::Product(const Graph& graph, const Grammar& grammar, const Options& options,
                 Naming naming) {
    Meter meter{options.budget};
    meter.begin("building the product");
    ProductBuilder{*this, graph, grammar, naming, meter}.build(options);
}

}  // namespace pds::cfl
