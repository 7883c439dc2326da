// An accepted run of the product either gets stuck, which is reachability, or repeats a head.

#include <utility>

#include "pds/sets.hpp"
#include "pds/temporal.hpp"
#include "saturate/race.hpp"
#include "saturate/tracer.hpp"
#include "temporal/bad_prefix.hpp"
#include "temporal/repeating.hpp"

namespace pds {
namespace detail {
namespace {

Witness trace_moves(const Saturation<PlainPathEdges>& saturation, const std::vector<Move>& moves,
                    Meter& meter) {
    WitnessBuilder builder;
    Tracer tracer{saturation, builder};
    for (const Move move : moves) tracer.add_move(move);
    return tracer.finish(meter);
}

struct Runs {
    std::optional<Lasso> accepted;
    /// Of those that the automaton can read; known if none is accepted.
    bool some_is_endless = false;
};

Runs search(const Problem& problem, const Buchi& automaton, const TemporalOptions& options,
            Meter& meter, PhaseLog& phases) {
    phases.begin("product");
    const Letters letters{problem, automaton};
    const BuchiProduct product{problem, letters, options, meter};
    phases.begin("compile");
    const CompiledSystem system{product.problem(), EmptyStack::possible, meter};
    const Query query{system.graph(), product.problem().initial_set(),
                      product.problem().target_set()};
    phases.begin("saturate");
    const auto saturation = race({&system, nullptr, &query, Direction::forward}, meter);

    Lasso lasso;
    if (saturation->reached_sink()) {
        lasso.stem = trace(*saturation, meter);
    } else {
        phases.begin("cycles");
        const Repetition found = find_repetition(*saturation, product, meter);
        if (found.loop.empty()) return {std::nullopt, found.has_endless_run};
        lasso = {trace_moves(*saturation, found.stem, meter),
                 trace_moves(*saturation, found.loop, meter)};
    }
    Lasso lifted{product.lift(lasso.stem), {}, bad_prefix_length(product, letters, lasso, meter)};
    if (lasso.loop.part_count() > 0) lifted.loop = product.lift(lasso.loop);
    lifted.loop.start = {};
    return {std::move(lifted)};
}

}  // namespace
}  // namespace detail

TemporalAnswer check_never(const Problem& problem, const Buchi& bad,
                           const TemporalOptions& options) {
    TemporalAnswer answer;
    answer.engine = Engine::post;
    answer.reason = run_to_limit([&] {
        Meter meter{options.budget};
        detail::PhaseLog phases{meter, answer.phases};
        detail::Runs runs = detail::search(problem, bad, options, meter, phases);
        if (runs.accepted)
            answer.witness = runs.accepted->stem;
        else if (!options.infinite_runs_only)
            answer.vacuous = is_empty(problem, problem.initial_set());
        else if (!runs.some_is_endless)
            answer.vacuous =
                !detail::search(problem, Buchi::universal(), options, meter, phases).accepted;
        answer.verdict = runs.accepted ? Verdict::reachable : Verdict::unreachable;
        answer.counterexample = std::move(runs.accepted);
    });
    return answer;
}

}  // namespace pds
