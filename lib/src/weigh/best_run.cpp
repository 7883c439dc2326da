#include "weigh/best_run.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "trace/tracer.hpp"
#include "weigh/cheapest_facts.hpp"
#include "weigh/costs.hpp"
#include "weigh/fact_equations.hpp"
#include "weigh/splice.hpp"

namespace pds {
namespace {

/// Races the two directions, and now and then tries to splice them. A try may spend a share of the
/// work done since both began to run. The next waits for several times what it spent, and at least
/// until that work has grown by an eighth.
template <typename Costs>
Witness cheapest_run(const Course& course, const Costs& costs, Meter& meter) {
    constexpr std::uint64_t share = 4;
    std::optional<std::uint64_t> began;
    std::uint64_t next_try = 0;
    std::optional<Witness> spliced;
    const auto try_splice = [&](const auto& forward, const auto& backward) {
        const std::uint64_t now = meter.work();
        if (now < next_try) return false;
        if (!began) began = now;
        const std::uint64_t allowed = (now - *began) / share;
        spliced = Splice<Costs>{forward, backward, meter}.find(allowed);
        next_try = meter.work() + std::max(allowed / 2, 2 * share * (meter.work() - now));
        return spliced.has_value();
    };
    const auto winner = race_unless<CheapestFacts<Costs>>(try_splice, course, meter, costs);
    return spliced ? std::move(*spliced) : trace(*winner, meter);
}

}  // namespace

Extreme best_run(Course course, Objective objective, Meter& meter) {
    const Problem& problem = course.system->graph().problem();
    if (objective == Objective::shortest && !problem.has_negative_weight()) {
        return {with_fitting_costs(problem, [&]<typename Costs>(const Costs& costs) {
            return cheapest_run(course, costs, meter);
        })};
    }
    course.until = Until::every_run_is_covered;
    if (course.is_reversible) course.direction = Direction::forward;
    const auto saturation = race(course, meter);
    const FactEquations equations{*saturation, meter};
    return find_extreme(equations.derivations(), problem, objective, meter).value();
}

}  // namespace pds
