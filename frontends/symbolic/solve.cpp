// The choice between the two routes. Diagrams suit wide sets of values. Where a few values meet
// arithmetic that no order keeps small, such as a product, the explicit route wins.
#include "pds/program/solve.hpp"

#include <chrono>
#include <functional>

#include "program/lower.hpp"
#include "symbolic/symbolic.hpp"
#include "temporal/letters.hpp"

namespace pds::program {
namespace {

/// The explicit route first tries after so much work of the other, and again at each fourfold.
constexpr std::uint64_t first_attempt = 1U << 17U;
constexpr std::uint64_t work_per_rule = 32;
/// An attempt encodes the whole program again.
constexpr std::uint64_t work_per_command = 128;

using Symbolic = std::function<Finding(const SolveOptions&)>;
using Explicit = std::function<Finding(const LowerOptions&)>;

/// Leaves the symbolic route once the other has the answer.
struct Overtaken {
    Finding finding;
};

Finding by_turns(const Program& program, const Symbolic& symbolic, const Explicit& lowered,
                 const SolveOptions& options) {
    const LowerOptions whole{.budget = options.budget};
    std::uint64_t due = first_attempt + (work_per_command * program.commands().size());
    SolveOptions watched = options;
    watched.budget.on_progress = [&](const Progress& progress) {
        if (options.budget.on_progress) options.budget.on_progress(progress);
        if (progress.work < due || progress.phase == "trace" ||
            due / work_per_rule > whole.max_rules)
            return;
        try {
            throw Overtaken{lowered({due / work_per_rule, options.budget})};
        } catch (const TooManyValuations&) {
            due *= 4;
        }
    };
    try {
        return symbolic(watched);
    } catch (Overtaken& overtaken) {
        return std::move(overtaken.finding);
    } catch (const detail::TooManyBits& too_many) {
        try {
            return lowered(whole);
        } catch (const TooManyValuations& other) {
            throw Error{std::string{too_many.what()} + ", and " + other.what()};
        }
    }
}

Finding choose(const Program& program, const Symbolic& symbolic, const Explicit& lowered,
               const SolveOptions& options) {
    Finding finding;
    const std::optional<StopReason> reason = run_to_limit([&] {
        if (options.route == Route::symbolic)
            finding = symbolic(options);
        else if (options.route == Route::automatic && has_symbolic_route())
            finding = by_turns(program, symbolic, lowered, options);
        else
            finding = lowered({.budget = options.budget});
    });
    return reason ? Finding{.reason = reason} : std::move(finding);
}

/// `answer` is about a problem whose lowering began at `began`.
template <typename Answer>
Finding explicit_finding(const Answer& answer, bool is_found,
                         std::chrono::steady_clock::time_point began) {
    if (answer.reason) throw Stopped{*answer.reason};
    Finding finding{.verdict = is_found ? Verdict::reachable : Verdict::unreachable,
                    .route = Route::lowered,
                    .phases = answer.phases};
    Phase lowering{"lower", std::chrono::steady_clock::now() - began};
    for (const Phase& phase : answer.phases) lowering.time -= phase.time;
    finding.phases.insert(finding.phases.begin(), lowering);
    return finding;
}

}  // namespace

Finding solve(const Program& program, const Predicate& target, const SolveOptions& options) {
    const auto lowered = [&](const LowerOptions& limits) {
        const auto began = std::chrono::steady_clock::now();
        const Lowered plain = lower(program, target, limits);
        const Answer answer = pds::solve(
            plain.reduction.problem, {.want_witness = options.want_run, .budget = options.budget});
        Finding finding = explicit_finding(answer, answer.verdict == Verdict::reachable, began);
        if (answer.witness) finding.run = plain.lift(*answer.witness);
        return finding;
    };
    return choose(
        program,
        [&](const SolveOptions& watched) {
            return detail::solve_symbolically(program, target, watched);
        },
        lowered, options);
}

Finding check_never(const Program& program, const Buchi& bad,
                    const std::vector<Proposition>& meanings, const SolveOptions& options) {
    pds::detail::validate(bad);
    if (meanings.size() != bad.propositions.size())
        throw Error{"each proposition needs one meaning"};
    const auto lowered = [&](const LowerOptions& limits) {
        const auto began = std::chrono::steady_clock::now();
        const detail::LoweredProperty plain =
            detail::lower(program, bad, meanings, options.infinite_runs_only, limits);
        const TemporalAnswer answer =
            pds::check_never(plain.lowered.reduction.problem, plain.bad,
                             {.infinite_runs_only = true, .budget = options.budget});
        Finding finding = explicit_finding(answer, answer.counterexample.has_value(), began);
        if (answer.counterexample && options.want_run)
            finding.run = plain.lowered.lift(*answer.counterexample);
        return finding;
    };
    return choose(
        program,
        [&](const SolveOptions& watched) {
            return detail::check_symbolically(program, bad, meanings, watched);
        },
        lowered, options);
}

}  // namespace pds::program
