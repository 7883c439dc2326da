#include "pds/lists.hpp"

#include <utility>

#include "pds/sets.hpp"

namespace pds {
namespace {

ConfigSet with_head(Head head) {
    return head.top ? ConfigSet::starting_with({head.state, {*head.top}})
                    : ConfigSet::of({head.state});
}

/// The configurations to which `rule` applies.
ConfigSet enabling(const Rule& rule) {
    ConfigSet set = ConfigSet::everything().without_starts();
    SetNode node = set.add_node();
    set.add_start(rule.from, node);
    for (const SymbolId symbol : rule.left) {
        const SetNode next = set.add_node();
        set.add_edge(std::exchange(node, next), SymbolSet::of({symbol}), next);
    }
    set.add_edge(node,
                 rule.wildcard == Wildcard::none ? std::nullopt : std::optional{SymbolSet::all()},
                 SetNode{0});
    return set;
}

}  // namespace

void for_each_target(const Problem& problem, const std::function<void(Head, Answer)>& visit,
                     const Options& options) {
    const ConfigSet& initial = problem.initial_set();
    const ConfigSet& target = problem.target_set();
    const bool with_costs =
        options.objective == Objective::shortest && !problem.has_negative_weight();
    const Closure reached{problem, initial, {.with_costs = with_costs, .budget = options.budget}};
    const Answer yes{.verdict = Verdict::reachable, .engine = Engine::post};

    if (options.objective != Objective::any && !with_costs) {
        const Solver solver{problem};
        for (const Head head : reached.heads(target, options.budget)) {
            const ConfigSet part = intersection(with_head(head), target, options.budget);
            visit(head, solver.solve(initial, part, options).or_throw());
        }
    } else if (options.want_witness || with_costs) {
        const auto answer = [&](Head head, Witness run) {
            Answer found = yes;
            found.witness = std::move(run);
            visit(head, std::move(found));
        };
        reached.for_each_witness(target, answer, options.budget);
    } else {
        for (const Head head : reached.heads(target, options.budget)) visit(head, yes);
    }
}

// A two-way rule that fires one way can fire the other way next, so the written way decides.
std::vector<RuleId> dead_rules(const Problem& problem, const Budget& budget) {
    const Closure reached{problem, problem.initial_set(), {.budget = budget}};
    const std::vector<bool> states = reached.states();
    std::vector<RuleId> dead;
    for (std::size_t at = 0; at < problem.rule_count(); ++at) {
        const Rule rule = problem.rule(rule_at(at));
        const bool fires = states[index(rule.from)] &&
                           (rule.needed() == 0 || reached.intersects(enabling(rule), budget));
        if (!fires) dead.push_back(rule_at(at));
    }
    return dead;
}

}  // namespace pds
