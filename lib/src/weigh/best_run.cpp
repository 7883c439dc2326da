#include "weigh/best_run.hpp"

#include "trace/tracer.hpp"
#include "weigh/cheapest_facts.hpp"
#include "weigh/costs.hpp"
#include "weigh/fact_equations.hpp"

namespace pds {

Extreme best_run(Course course, Objective objective, Meter& meter) {
    const Problem& problem = course.system->graph().problem();
    if (objective == Objective::shortest && !problem.has_negative_weight()) {
        return {with_fitting_costs(problem, [&]<typename Costs>(const Costs& costs) {
            return trace(*race<CheapestFacts<Costs>>(course, meter, costs), meter);
        })};
    }
    course.until = Until::every_run_is_covered;
    const auto saturation = race<BitFacts>(course, meter);
    const FactEquations equations{*saturation, meter};
    return find_extreme(equations.derivations(), problem, objective, meter).value();
}

}  // namespace pds
