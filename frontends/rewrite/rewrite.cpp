#include "rewrite/rewrite.hpp"

#include <array>
#include <utility>
#include <vector>

#include "text/lexical.hpp"

namespace pds::rewrite {
namespace {

/// A set with as many nodes as `set`, and nothing else.
ConfigSet blank_like(const ConfigSet& set) {
    ConfigSet blank;
    while (blank.node_count() < set.node_count()) blank.add_node();
    return blank;
}

template <typename Visit>
void for_each_accepting(const ConfigSet& set, Visit visit) {
    for (std::size_t at = 0; at < set.node_count(); ++at)
        if (set.accepts(make_id<SetNode>(at))) visit(make_id<SetNode>(at));
}

std::vector<std::vector<const ConfigSet::Edge*>> edges_by_node(const ConfigSet& set) {
    std::vector<std::vector<const ConfigSet::Edge*>> leaving(set.node_count());
    for (const ConfigSet::Edge& edge : set.edges()) leaving[index(edge.from)].push_back(&edge);
    return leaving;
}

ConfigSet with_states_listed(const ConfigSet& set, std::size_t state_count) {
    ConfigSet listed = blank_like(set);
    for (const auto& [state, node] : set.starts()) {
        if (state) listed.add_start(state, node);
        for (std::size_t at = 0; !state && at < state_count; ++at)
            listed.add_start(make_id<StateId>(at), node);
    }
    for (const ConfigSet::Edge& edge : set.edges())
        listed.add_edge(edge.from, edge.symbols, edge.to);
    for_each_accepting(set, [&](SetNode node) { listed.accept(node); });
    return listed;
}

ConfigSet above(const ConfigSet& set, SymbolId bottom) {
    ConfigSet raised = blank_like(set);
    for (const ConfigSet::Start& start : set.starts()) raised.add_start(start.state, start.node);
    for (ConfigSet::Edge edge : set.edges()) {
        if (edge.symbols && edge.symbols->is_complement()) {
            std::vector<SymbolId> left_out{edge.symbols->listed().begin(),
                                           edge.symbols->listed().end()};
            left_out.push_back(bottom);
            edge.symbols = SymbolSet::all_but(std::move(left_out));
        }
        raised.add_edge(edge.from, std::move(edge.symbols), edge.to);
    }
    const SetNode end = raised.add_node();
    raised.accept(end);
    for_each_accepting(set,
                       [&](SetNode node) { raised.add_edge(node, SymbolSet::of({bottom}), end); });
    return raised;
}

}  // namespace

ConfigSet without_empty_edges(const ConfigSet& set) {
    const auto leaving = edges_by_node(set);
    ConfigSet result = blank_like(set);
    std::vector<bool> entered(set.node_count());
    for (const ConfigSet::Start& start : set.starts()) {
        result.add_start(start.state, start.node);
        entered[index(start.node)] = true;
    }
    for (const ConfigSet::Edge& edge : set.edges())
        if (edge.symbols) entered[index(edge.to)] = true;

    std::vector<std::size_t> seen_from(set.node_count(), set.node_count());
    for (std::size_t from = 0; from < set.node_count(); ++from) {
        if (!entered[from]) continue;
        for (std::vector pending{make_id<SetNode>(from)}; !pending.empty();) {
            const SetNode node = pending.back();
            pending.pop_back();
            if (std::exchange(seen_from[index(node)], from) == from) continue;
            if (set.accepts(node)) result.accept(make_id<SetNode>(from));
            for (const ConfigSet::Edge* edge : leaving[index(node)]) {
                if (edge->symbols)
                    result.add_edge(make_id<SetNode>(from), edge->symbols, edge->to);
                else
                    pending.push_back(edge->to);
            }
        }
    }
    return result;
}

void pin_states(Problem& problem) {
    for (std::optional<ConfigSet>* set : {&problem.initial, &problem.target})
        if (*set) *set = with_states_listed(**set, problem.states.size());
}

// The automaton runs backwards, with its node on top of the stack that it has built so far. The
// new symbols occur only in the new state, so it does no harm that wildcards match them.
Configuration absorb_initial(Problem& problem) {
    pin_states(problem);
    const ConfigSet& set = *problem.initial;
    const std::size_t alphabet = problem.symbols.size();
    const RuleTraits free{.weight = problem.add_weight(0)};
    const StateId builder = fresh(problem.states, "start");
    const std::array seed{fresh(problem.symbols, "start")};
    std::vector<std::array<SymbolId, 1>> nodes(set.node_count());
    for (auto& node : nodes) node = {fresh(problem.symbols, "node")};

    for_each_accepting(set, [&](SetNode node) {
        problem.add_rule({builder, seed, builder, nodes[index(node)]}, free);
    });
    for (const auto& [from, symbols, to] : set.edges()) {
        if (!symbols) {
            problem.add_rule({builder, nodes[index(to)], builder, nodes[index(from)]}, free);
            continue;
        }
        for (const SymbolId symbol : symbols->members(alphabet))
            problem.add_rule(
                {builder, nodes[index(to)], builder, std::array{nodes[index(from)][0], symbol}},
                free);
    }
    for (const auto& [state, node] : set.starts())
        problem.add_rule({builder, nodes[index(node)], *state, {}}, free);

    Configuration start{builder, {seed[0]}};
    problem.initial = ConfigSet::of(start);
    return start;
}

void absorb_target(Problem& problem) {
    pin_states(problem);
    const ConfigSet set = without_empty_edges(*problem.target);
    const auto leaving = edges_by_node(set);
    const RuleTraits free{.weight = problem.add_weight(0)};
    std::vector<StateId> nodes(set.node_count());
    for (StateId& node : nodes) node = fresh(problem.states, "match");

    ConfigSet target;
    const SetNode empty = target.add_node();
    target.accept(empty);
    const auto act_as = [&](StateId state, SetNode node) {
        if (set.accepts(node)) target.add_start(state, empty);
        for (const ConfigSet::Edge* edge : leaving[index(node)]) {
            const StateId to = nodes[index(edge->to)];
            if (*edge->symbols == SymbolSet::all()) {
                problem.add_rule({state, {}, to, {}, Wildcard::drop}, free);
                continue;
            }
            for (const SymbolId symbol : edge->symbols->members(problem.symbols.size()))
                problem.add_rule({state, {&symbol, 1}, to, {}}, free);
        }
    };
    for (const auto& [state, node] : set.starts()) act_as(*state, node);
    for (std::size_t at = 0; at < nodes.size(); ++at) act_as(nodes[at], make_id<SetNode>(at));
    problem.target = std::move(target);
}

SymbolId add_bottom(Problem& problem) {
    const SymbolId bottom = fresh(problem.symbols, "bottom");
    problem.initial = above(*problem.initial, bottom);
    problem.target = above(*problem.target, bottom);
    return bottom;
}

Problem split_labels(const Problem& problem) {
    Problem split;
    split.states = problem.states;
    split.symbols = problem.symbols;
    split.initial = problem.initial;
    split.target = problem.target;
    split.atom_names = problem.atom_names;
    split.atoms = problem.atoms;
    pin_states(split);
    problem.for_each_rule([&](RuleId id) {
        const std::string label = problem.label(id);
        Rule rule = problem.rule(id);
        const StateId to = rule.to;
        RuleTraits traits{.label = label, .weight = split.add_weight(problem.weight(id))};
        for (std::string_view rest = label; !rest.empty() && text::first_character(rest) != rest;) {
            traits.label = text::first_character(rest);
            rule.to = fresh(split.states, "reading");
            split.add_rule(rule, traits);
            rest.remove_prefix(traits.label.size());
            rule = {.from = rule.to, .to = to};
            traits = {.label = rest, .weight = split.add_weight(0)};
        }
        split.add_rule(rule, traits);
    });
    return split;
}

}  // namespace pds::rewrite
