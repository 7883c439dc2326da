#include "pds/rewrite.hpp"

#include <array>
#include <string>
#include <utility>

#include "pds/sets.hpp"
#include "transform/markers.hpp"
#include "words/letters.hpp"

namespace pds::rewrite {

void check_copies(std::uint64_t count) {
    constexpr std::uint64_t limit = 50'000'000;
    if (count <= limit) return;
    throw Error{"this export spells wildcards out symbol by symbol, which would take " +
                std::to_string(count) + " rules or edges; the limit is 50,000,000"};
}

std::uint64_t spelled_size(const ConfigSet::Edge& edge, std::size_t alphabet) {
    return edge.symbols ? edge.symbols->size(alphabet) : 1;
}

std::uint64_t spelled_size(const ConfigSet& set, std::size_t alphabet) {
    std::uint64_t size = 0;
    for (const ConfigSet::Edge& edge : set.edges()) size += spelled_size(edge, alphabet);
    return size;
}

std::optional<ConfigSet> without_empty_edges_in_proportion(const ConfigSet& set) {
    std::uint64_t size = 0;
    for (const ConfigSet::Edge& edge : set.edges())
        size += 1 + (edge.symbols ? edge.symbols->listed().size() : 0);
    return without_empty_edges(set, proportionate(size));
}

void pin_states(Problem& problem) {
    for (std::optional<ConfigSet>* set : {&problem.initial, &problem.target})
        if (*set) *set = with_states_listed(problem, **set);
}

// The automaton runs backwards, with its node on top of the stack that it has built so far. The
// new symbols occur only in the new state, so it does no harm that wildcards match them.
Configuration absorb_initial(Problem& problem) {
    pin_states(problem);
    const ConfigSet& set = *problem.initial;
    const std::size_t alphabet = problem.symbols.size();
    check_copies(spelled_size(set, alphabet));
    const RuleTraits free{.weight = problem.add_weight(0)};
    const StateId builder = problem.states.fresh("start");
    const std::array seed{problem.symbols.fresh("start")};
    std::vector<std::array<SymbolId, 1>> nodes(set.node_count());
    for (auto& node : nodes) node = {problem.symbols.fresh("node")};

    for (const SetNode node : set.accepting())
        problem.add_rule({builder, seed, builder, nodes[index(node)]}, free);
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
    for (StateId& node : nodes) node = problem.states.fresh("match");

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
    for (const SetNode node : set.accepting()) target.add_start(nodes[index(node)], empty);
    problem.target = std::move(target);
}

Ends absorb_sets(Problem& problem) {
    if (problem.target) absorb_target(problem);
    Configuration start = absorb_initial(problem);
    const RuleTraits free{.weight = problem.add_weight(0)};
    Ends ends{.begin = problem.states.fresh("begin"), .bottom = problem.symbols.fresh("bottom")};
    const std::vector bottom{ends.bottom};
    start.stack.push_back(ends.bottom);
    problem.add_rule({ends.begin, bottom, start.state, start.stack}, free);
    problem.initial = ConfigSet::of({ends.begin, bottom});
    if (!problem.target) return ends;

    ends.goal = problem.states.fresh("goal");
    for (const ConfigSet::Start& end : problem.target->starts())
        problem.add_rule({*end.state, bottom, *ends.goal, bottom}, free);
    problem.target = ConfigSet::of({*ends.goal, bottom});
    return ends;
}

Problem with_marks(const Problem& problem, SymbolId bottom) {
    return detail::with_markers(problem, bottom, std::array{SymbolSet::all()}).problem;
}

Problem split_labels(const Problem& problem) {
    Problem split = problem.without_rules();
    split.conventions.labels_are_strings = false;
    pin_states(split);
    problem.for_each_rule([&](RuleId id) {
        const std::string label = problem.label(id);
        const std::vector<std::string_view> letters = detail::letters_in(label, true);
        Rule rule = problem.rule(id);
        RuleTraits traits{.weight = problem.weight_id(id), .location = problem.location(id)};
        for (std::size_t at = 0; at + 1 < letters.size(); ++at) {
            traits.label = letters[at];
            rule.to = split.states.fresh("reading");
            split.add_rule(rule, traits);
            rule = {.from = rule.to, .to = problem.rule(id).to};
            traits = {.weight = split.add_weight(0)};
        }
        if (!letters.empty()) traits.label = letters.back();
        split.add_rule(rule, traits);
    });
    return split;
}

}  // namespace pds::rewrite
