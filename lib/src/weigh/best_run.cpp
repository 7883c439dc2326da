#include "weigh/best_run.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "saturate/tracer.hpp"
#include "weigh/cheapest_path_edges.hpp"
#include "weigh/costs.hpp"
#include "weigh/path_equations.hpp"
#include "weigh/splice.hpp"

namespace pds::detail {
namespace {

template <typename Costs>
Witness cheapest_run(const SearchSetup& setup, const Costs& costs, Meter& meter) {
    Race<CheapestPathEdges<Costs>> race{setup, meter, costs};
    std::optional<Witness> spliced;
    while (!spliced) {
        if (const auto winner = race.take_turn()) return trace(*winner, meter);
        race.splice_if_due([&](const auto& forward, const auto& backward, std::uint64_t allowed) {
            spliced = Splice<Costs>{forward, backward, meter}.find(allowed);
        });
    }
    return std::move(*spliced);
}

}  // namespace

bool can_be_pumped(const Witness& run, const CompiledSystem& system, Objective objective,
                   Meter& meter) {
    const Problem& problem = system.graph().problem();
    const Mirrors& mirrors = system.mirrors(meter);
    return std::ranges::any_of(run.rules_used(), [&](RuleId rule) {
        const std::optional<RuleId> mirror = rule_of(mirrors.of(edge_of(rule)));
        if (!mirror) return false;
        const Weight there_and_back = problem.weight(rule) + problem.weight(*mirror);
        return objective == Objective::longest ? there_and_back > 0 : there_and_back < 0;
    });
}

Extreme best_run(SearchSetup setup, Objective objective, Meter& meter) {
    const Problem& problem = setup.system->graph().problem();
    if (objective == Objective::shortest && !problem.has_negative_weight()) {
        return {with_fitting_costs(problem, [&]<typename Costs>(const Costs& costs) {
            return cheapest_run(setup, costs, meter);
        })};
    }
    setup.until = Until::every_run_is_covered;
    const auto saturation = race(setup, meter);
    const PathEquations equations{*saturation, meter};
    return find_extreme(equations.derivations(), problem, objective, meter).value();
}

}  // namespace pds::detail
