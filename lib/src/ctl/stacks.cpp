#include "ctl/stacks.hpp"

#include <bit>
#include <tuple>

#include "pds/sets.hpp"

namespace pds::ctl {

BottomUpSet::BottomUpSet(const ConfigSet& set, const UnitSystem& system, Meter& meter) {
    const Problem& problem = system.problem();
    problem.validate(set);
    const ConfigSet shared = with_shared_tails(set);
    nodes_.resize(shared.node_count());
    for (const auto& [from, symbols, to] : shared.edges()) {
        if (!symbols) {
            nodes_[index(to)].empty_edges.push_back(from);
            continue;
        }
        for (const SymbolId symbol : symbols->members(problem.symbols.size())) {
            nodes_[index(to)].edges[system.returns_of(symbol)].emplace_back(from, symbol);
            meter.tick();
        }
    }
    shared.for_each_start(problem.states.size(), [this](StateId state, SetNode node) {
        nodes_[index(node)].starts.push_back(state);
    });
    accepting_ = shared.accepting();
}

/// Breadth first over the stacks that each node accepts, told apart by their top and its context.
class BottomUpSet::Walk {
public:
    Walk(const BottomUpSet& set, Literal formula)
        : set_(&set), formula_(formula), heads_(&formula.evaluator->heads()) {
        for (const SetNode node : set.accepting_)
            add({node, heads_->system().bottom(), Context::none, all_lanes, no_stack});
    }

    /// Calls `fail(Lanes, make_configuration)` until each lane has failed or no stack is left.
    template <typename Fail>
    Lanes run(Fail fail) {
        Lanes failed = 0;
        for (std::size_t next = 0; next < stacks_.size() && failed != all_lanes; ++next) {
            Stack stack = stacks_[next];
            stack.lanes &= ~failed;
            if (stack.lanes == 0) continue;
            for (const StateId state : set_->nodes_[index(stack.node)].starts) {
                const Lanes fails = stack.lanes & ~failed &
                                    ~formula_.value(heads_->head(state, stack.top), stack.context);
                if (fails != 0) fail(fails, [&] { return Configuration{state, symbols(next)}; });
                failed |= fails;
                formula_.evaluator->workspace().meter->tick();
            }
            if (failed != all_lanes) extend(stack, next);
        }
        return failed;
    }

private:
    static constexpr std::size_t no_stack = ~std::size_t{0};

    struct Stack {
        SetNode node;
        SymbolId top;
        Context context;
        Lanes lanes;
        std::size_t below;
    };
    template <typename Middle>
    using Seen = boost::unordered_flat_map<std::tuple<SetNode, Middle, Context>, Lanes>;

    /// Those of `lanes` that are new.
    Lanes mark(Lanes& seen, Lanes lanes) const {
        formula_.evaluator->workspace().add_entry((lanes & ~seen) != 0 ? 2 * sizeof(Stack) : 0);
        return lanes & ~std::exchange(seen, seen | lanes);
    }

    void add(Stack stack) {
        stack.lanes = mark(seen_tops_[{stack.node, stack.top, stack.context}], stack.lanes);
        if (stack.lanes != 0) stacks_.push_back(stack);
    }

    void extend(const Stack& stack, std::size_t position) {
        const Entering& entering = set_->nodes_[index(stack.node)];
        for (const SetNode node : entering.empty_edges)
            add({node, stack.top, stack.context, stack.lanes, stack.below});
        for (const auto& [returns, edges] : entering.edges)
            for (const Branch& above :
                 formula_.evaluator->push(stack.context, heads_->site(stack.top, returns))) {
                const Lanes lanes = mark(seen_rests_[{stack.node, returns, above.context}],
                                         stack.lanes & above.lanes);
                if (lanes == 0) continue;
                for (const auto& [node, top] : edges)
                    add({node, top, above.context, lanes, position});
            }
    }

    [[nodiscard]] std::vector<SymbolId> symbols(std::size_t position) const {
        std::vector<SymbolId> top_first;
        for (; stacks_[position].below != no_stack; position = stacks_[position].below)
            top_first.push_back(stacks_[position].top);
        return top_first;
    }

    const BottomUpSet* set_;
    Literal formula_;
    Heads* heads_;
    std::vector<Stack> stacks_;
    Seen<SymbolId> seen_tops_;
    Seen<ReturnSet> seen_rests_;  // what lies under a top
};

Lanes BottomUpSet::find_failures(
    Literal formula, Lanes wanted,
    std::array<std::optional<Configuration>, lane_count>& failures) const {
    return Walk{*this, formula}.run([&](Lanes fails, const auto& make_configuration) {
        for (Lanes rest = fails & wanted; rest != 0; rest &= rest - 1)
            failures.at(std::countr_zero(rest)) = make_configuration();
    });
}

namespace {

/// The set's automaton is the formula's, backwards. A node accepts the stacks that give one context
/// to a top with one ReturnSet.
class SetBuilder {
public:
    explicit SetBuilder(Literal formula)
        : formula_(formula),
          heads_(&formula.evaluator->heads()),
          system_(&heads_->system()),
          symbols_(system_->return_set_count()) {
        for (std::uint32_t symbol = 0; symbol < index(system_->bottom()); ++symbol)
            symbols_[index(system_->returns_of(SymbolId{symbol}))].push_back(SymbolId{symbol});
        for (std::size_t state = 0; state < system_->problem().states.size(); ++state)
            set_.add_start(make_id<StateId>(state), set_.add_node());
    }

    ConfigSet build() && {
        for_each_node_above(system_->bottom(), Context::none,
                            [this](SetNode node) { set_.accept(node); });
        while (!rests_.empty()) {
            const Rest rest = rests_.back();
            rests_.pop_back();
            std::map<SetNode, std::vector<SymbolId>> edges;
            for (const SymbolId top : symbols_[index(rest.returns)])
                for_each_node_above(top, rest.context,
                                    [&](SetNode node) { edges[node].push_back(top); });
            for (auto& [from, tops] : edges)
                set_.add_edge(from, SymbolSet::of(std::move(tops)), rest.node);
        }
        return std::move(set_);
    }

private:
    struct Rest {
        ReturnSet returns;
        Context context;
        SetNode node;
    };

    /// Visits the nodes that accept a stack with this top and context. The first few are states'.
    template <typename Visit>
    void for_each_node_above(SymbolId top, Context context, Visit visit) {
        Workspace& workspace = formula_.evaluator->workspace();
        for (std::size_t state = 0; state < system_->problem().states.size(); ++state) {
            workspace.add_entry(sizeof(SymbolId));
            if ((formula_.value(heads_->head(make_id<StateId>(state), top), context) & 1U) != 0)
                visit(make_id<SetNode>(state));
        }
        for (std::size_t at = 0; at < symbols_.size(); ++at) {
            if (symbols_[at].empty()) continue;
            workspace.add_entry(sizeof(SymbolId));
            const auto returns = make_id<ReturnSet>(at);
            const Context above = formula_.evaluator->push(context, heads_->site(top, returns), 1);
            const auto [known, is_new] = nodes_.try_emplace(detail::pair_key(returns, above));
            if (is_new) rests_.push_back({returns, above, known->second = set_.add_node()});
            visit(known->second);
        }
    }

    Literal formula_;
    Heads* heads_;
    const UnitSystem* system_;
    std::vector<std::vector<SymbolId>> symbols_;  // by ReturnSet
    ConfigSet set_;
    std::vector<Rest> rests_;         // whose edges are still to be made
    detail::PairMap<SetNode> nodes_;  // by ReturnSet and context
};

}  // namespace

ConfigSet to_set(Literal formula) {
    return SetBuilder{formula}.build();
}

}  // namespace pds::ctl
