#include "programs/answer.hpp"

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/output.hpp"
#include "common/problem_options.hpp"
#include "pds/program/questions.hpp"

namespace pds::programs {
namespace {

using program::Finding;
using program::ProgramFile;

program::SolveOptions solving_options(const Question& question) {
    return {.route = question.route,
            .want_run = question.wants_run,
            .infinite_runs_only = question.property.infinite_runs_only,
            .budget = cli::budget()};
}

Finding check_property(ProgramFile& file, const Question& question) {
    const cli::PropertyOptions& property = question.property;
    const Buchi bad = property.never_file
                          ? read_hoa(cli::shared_input(*property.never_file))
                          : translate_negation({"--ltl", property.formula.value()},
                                               vocabulary_of(file), cli::budget_for_child());
    program::PropertyFinding finding = check_never(file, bad, solving_options(question));
    if (finding.vacuous)
        cli::warn_of_vacuity(question.file, property.infinite_runs_only ? "no run is infinite"
                                                                        : "the start is empty");
    return finding;
}

}  // namespace

program::ProgramReport answer(ProgramFile& file, const Question& question) {
    program::ProgramReport report{.is_temporal = question.property.given(),
                                  .has_statistics = question.wants_statistics};
    if (report.is_temporal) {
        report.finding = check_property(file, question);
        return report;
    }
    if (!file.target) throw Error{"there is no target: pass --to, --where or --ltl"};
    if (file.target->cases.empty() && file.program.language == program::Language::boolean_program)
        cli::warn(
            {{.file = file.program.source->name(),
              .message =
                  "the program has no 'assert' and no label SLIC_ERROR; name a target with --to"}});
    std::optional<cli::Output> proof;
    if (question.certificate)
        proof.emplace(question.certificate);  // first, so that a wrong path wastes no time
    report.finding = reach_target(file, {.solving = solving_options(question),
                                         .engine = question.engine,
                                         .shortest = question.shortest,
                                         .certificate = proof ? proof->sink() : Sink{}});
    if (proof) proof->commit();
    return report;
}

}  // namespace pds::programs
