#include "pds/program/questions.hpp"

#include <chrono>

namespace pds::program {
namespace {

/// Gives up on a large program, since a warning is not worth a second search as long as the first.
bool surely_has_no_run(const Program& program, SolveOptions options) {
    constexpr std::uint64_t work_limit = 100'000;
    options.route = Route::lowered;
    options.want_run = false;
    options.budget.work_limit = work_limit;
    try {
        return check_never(program, Buchi::universal(), {}, options).verdict ==
               Verdict::unreachable;
    } catch (const TooManyValuations&) {
        return false;
    }
}

/// What only the explicit route can do; empty if there is no such thing.
std::string explicit_need(const ProgramFile& file, const ReachOptions& options) {
    if (file.stacks) return "a target that looks under the top of the stack";
    if (options.shortest) return "a shortest run";
    return options.engine == Engine::automatic
               ? ""
               : "the engine " + std::string{to_string(options.engine)};
}

/// A certificate is then about the lowered problem.
Finding solve_lowered(const ProgramFile& file, const ReachOptions& options,
                      const std::string& need) {
    const SolveOptions& solving = options.solving;
    if (solving.route == Route::symbolic)
        throw Error{need + " needs the explicit route, and so not the engine bdd"};
    try {
        const auto began = std::chrono::steady_clock::now();
        const Lowered lowered = lower(file, {.budget = solving.budget});
        const Phase lowering{"lower", std::chrono::steady_clock::now() - began};
        const Problem& problem = lowered.reduction.problem;
        const bool certifies = options.certificate != nullptr;
        const Options plain{.engine = options.engine,
                            .objective = options.shortest ? Objective::shortest : Objective::any,
                            .want_witness = solving.want_run || certifies,
                            .want_invariant = certifies,
                            .budget = solving.budget};
        const Answer answer = pds::solve(problem, plain).or_throw();
        if (certifies) write_certificate(problem, answer, options.certificate);
        Finding finding{
            .verdict = answer.verdict, .route = Route::lowered, .phases = answer.phases};
        finding.phases.insert(finding.phases.begin(), lowering);
        if (answer.witness) finding.run = lowered.lift(*answer.witness);
        return finding;
    } catch (const TooManyValuations& error) {
        throw Error{need + " needs the explicit route, but " + error.what()};
    }
}

}  // namespace

Finding reach_target(const ProgramFile& file, const ReachOptions& options) {
    if (!file.target) throw Error{"the program has no target"};
    if (const std::string need = explicit_need(file, options); !need.empty())
        return solve_lowered(file, options, need);
    SolveOptions solving = options.solving;
    if (options.certificate) solving.want_run = true;
    Finding finding = solve(file.program, *file.target, solving);
    if (finding.reason) throw Stopped{*finding.reason};
    if (!options.certificate) return finding;
    if (!finding.run) return solve_lowered(file, options, "a certificate with no run");
    write_certificate(*finding.run, options.certificate);
    return finding;
}

PropertyFinding check_never(ProgramFile& file, const Buchi& bad, const SolveOptions& options) {
    const Vocabulary vocabulary = vocabulary_of(file);
    std::vector<Proposition> meanings;
    for (const std::string& name : bad.propositions) {
        if (!vocabulary.has(name)) throw Error{vocabulary.complain(name)};
        meanings.push_back(read_proposition(file, name));
    }
    PropertyFinding finding{check_never(file.program, bad, meanings, options)};
    finding.vacuous =
        finding.verdict == Verdict::unreachable && surely_has_no_run(file.program, options);
    return finding;
}

}  // namespace pds::program
