#include "rewrite/rewrite.hpp"

#include <array>
#include <utility>
#include <vector>

#include <fmt/core.h>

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

Problem without_rules(const Problem& problem) {
    Problem copy;
    copy.states = problem.states;
    copy.symbols = problem.symbols;
    copy.initial = problem.initial;
    copy.target = problem.target;
    copy.atom_names = problem.atom_names;
    copy.atoms = problem.atoms;
    return copy;
}

}  // namespace

void check_copies(std::uint64_t count) {
    constexpr std::uint64_t limit = 50'000'000;
    if (count <= limit) return;
    throw Error{
        fmt::format("this export spells wildcards out symbol by symbol, which would take {} rules "
                    "or edges; the limit is 50,000,000",
                    count)};
}

std::uint64_t spelled_size(const ConfigSet::Edge& edge, std::size_t alphabet) {
    if (!edge.symbols) return 1;
    const std::size_t listed = edge.symbols->listed().size();
    return edge.symbols->is_complement() ? alphabet - listed : listed;
}

std::uint64_t spelled_size(const ConfigSet& set, std::size_t alphabet) {
    std::uint64_t size = 0;
    for (const ConfigSet::Edge& edge : set.edges()) size += spelled_size(edge, alphabet);
    return size;
}

std::optional<ConfigSet> without_empty_edges(const ConfigSet& set) {
    const auto leaving = edges_by_node(set);
    ConfigSet result = blank_like(set);
    std::vector<bool> entered(set.node_count());
    for (const ConfigSet::Start& start : set.starts()) {
        result.add_start(start.state, start.node);
        entered[index(start.node)] = true;
    }
    for (const ConfigSet::Edge& edge : set.edges())
        if (edge.symbols) entered[index(edge.to)] = true;

    const auto cost = [](const ConfigSet::Edge& edge) {
        return 1 + (edge.symbols ? edge.symbols->listed().size() : 0);
    };
    std::uint64_t size = 0;
    for (const ConfigSet::Edge& edge : set.edges()) size += cost(edge);
    std::uint64_t work = 0;
    std::vector<std::size_t> seen_from(set.node_count(), set.node_count());
    for (std::size_t from = 0; from < set.node_count(); ++from) {
        if (!entered[from]) continue;
        for (std::vector pending{make_id<SetNode>(from)}; !pending.empty();) {
            const SetNode node = pending.back();
            pending.pop_back();
            if (std::exchange(seen_from[index(node)], from) == from) continue;
            if (set.accepts(node)) result.accept(make_id<SetNode>(from));
            for (const ConfigSet::Edge* edge : leaving[index(node)]) {
                work += cost(*edge);
                if (work > proportionate(size)) return std::nullopt;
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
    check_copies(spelled_size(set, alphabet));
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
    const ConfigSet& set = *problem.target;
    const std::size_t alphabet = problem.symbols.size();
    check_copies(spelled_size(set, alphabet));
    const RuleTraits free{.weight = problem.add_weight(0)};
    std::vector<StateId> nodes(set.node_count());
    for (StateId& node : nodes) node = fresh(problem.states, "match");

    for (const auto& [state, node] : set.starts())
        problem.add_rule({*state, {}, nodes[index(node)], {}}, free);
    for (const auto& [from, symbols, to] : set.edges()) {
        Rule rule{.from = nodes[index(from)], .to = nodes[index(to)]};
        if (!symbols || *symbols == SymbolSet::all()) {
            rule.wildcard = symbols ? Wildcard::drop : Wildcard::none;
            problem.add_rule(rule, free);
            continue;
        }
        for (const SymbolId symbol : symbols->members(alphabet)) {
            rule.left = {&symbol, 1};
            problem.add_rule(rule, free);
        }
    }

    ConfigSet target;
    const SetNode empty = target.add_node();
    target.accept(empty);
    for_each_accepting(set, [&](SetNode node) { target.add_start(nodes[index(node)], empty); });
    problem.target = std::move(target);
}

Ends absorb_sets(Problem& problem) {
    if (problem.target) absorb_target(problem);
    Configuration start = absorb_initial(problem);
    const RuleTraits free{.weight = problem.add_weight(0)};
    Ends ends{.begin = fresh(problem.states, "begin"), .bottom = fresh(problem.symbols, "bottom")};
    const std::vector bottom{ends.bottom};
    start.stack.push_back(ends.bottom);
    problem.add_rule({ends.begin, bottom, start.state, start.stack}, free);
    problem.initial = ConfigSet::of({ends.begin, bottom});
    if (!problem.target) return ends;

    ends.goal = fresh(problem.states, "goal");
    for (const ConfigSet::Start& end : problem.target->starts())
        problem.add_rule({*end.state, bottom, *ends.goal, bottom}, free);
    problem.target = ConfigSet::of({*ends.goal, bottom});
    return ends;
}

Problem with_marks(const Problem& problem, SymbolId bottom) {
    Problem marked = without_rules(problem);
    const SymbolId mark = fresh(marked.symbols, "mark");
    const auto spell = [&](std::span<const SymbolId> side, std::optional<SymbolId> under) {
        std::vector<SymbolId> word;
        for (const SymbolId symbol : side) {
            if (symbol != bottom) word.push_back(mark);
            word.push_back(symbol);
        }
        if (under) word.push_back(*under);
        return word;
    };
    std::vector<WeightId> weights;
    for (const Weight& weight : problem.weights()) weights.push_back(marked.add_weight(weight));

    problem.for_each_rule([&](RuleId id) {
        const Rule rule = problem.rule(id);
        const auto add = [&](std::optional<SymbolId> under) {
            const bool drops = rule.wildcard == Wildcard::drop;
            marked.add_rule({rule.from, spell(rule.left, under), rule.to,
                             spell(rule.right, drops ? std::nullopt : under),
                             drops ? Wildcard::drop : Wildcard::none},
                            {.weight = weights[index(problem.weight_id(id))]});
        };
        if (rule.wildcard != Wildcard::none) {
            add(mark);
        } else if (rule.left.empty()) {
            add(mark);
            add(bottom);
        } else {
            add(std::nullopt);
        }
    });
    return marked;
}

SymbolId add_bottom(Problem& problem) {
    const SymbolId bottom = fresh(problem.symbols, "bottom");
    problem.initial = above(*problem.initial, bottom);
    problem.target = above(*problem.target, bottom);
    return bottom;
}

Problem split_labels(const Problem& problem) {
    Problem split = without_rules(problem);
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
