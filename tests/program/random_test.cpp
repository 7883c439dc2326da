// Both routes against the naive interpreter, on random programs of both languages.
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "pds/program/read.hpp"
#include "program/naive.hpp"
#include "symbolic/symbolic.hpp"

namespace pds::program {
namespace {

using test::Sample;

std::uint32_t sample_count() {
    const char* wanted = std::getenv("PDSREACH_SAMPLES");
    return wanted ? static_cast<std::uint32_t>(std::stoul(wanted)) : 150;
}

/// Thresholds so low that small programs take every path.
detail::Tuning random_tuning(std::uint32_t seed) {
    std::mt19937 random{seed};
    return {.block_size = random() % 2 == 0 ? random() % 40 : 1000,
            .closure_size = random() % 2 == 0 ? random() % 40 : 1000,
            .first_turn = 1 + (random() % 8),
            .turn_per_edge = random() % 2,
            .first_rivalry = random() % 1000,
            .work_per_rival_work = 1,
            .abstraction_work = 1000,
            .least_to_abstract = 0,
            .least_to_close = 0,
            .loop_rounds = static_cast<std::uint32_t>(random() % 3),
            .steps_per_weighing = static_cast<std::uint32_t>(1 + (random() % 3)),
            .widening_size = random() % 2,
            .first_nodes = 16};
}

/// An automaton of up to three states, over two propositions, with up to two acceptance sets.
Buchi random_automaton(std::uint32_t seed, const std::string& second) {
    using Kind = Buchi::Condition::Kind;
    std::mt19937 random{seed};
    Buchi bad{.propositions = {"mark", second}, .state_count = 1 + (random() % 3), .starts = {{}}};
    bad.conditions = {{},
                      {Kind::proposition, 0},
                      {Kind::proposition, 1},
                      {Kind::negation, 0, ConditionId{1}},
                      {Kind::negation, 0, ConditionId{2}},
                      {Kind::conjunction, 0, ConditionId{3}, ConditionId{4}},
                      {Kind::disjunction, 0, ConditionId{2}, ConditionId{3}},
                      {}};
    bad.required_marks = random() % 4;
    for (std::size_t at = 0; at < 2 * bad.state_count; ++at)
        bad.edges.push_back({make_id<BuchiState>(at / 2), make_id<ConditionId>(random() % 8),
                             make_id<BuchiState>(random() % bad.state_count), random() % 4});
    return bad;
}

std::string fault_in(const Program& program, const Predicate& target, const Run& run) {
    std::string proof;
    write_certificate(run, string_sink(proof));
    return check_certificate(program, target, Source{"proof", proof}).fault.value_or("");
}

/// The stem and two rounds of the loop must be a run.
std::string fault_in_lasso(const Program& program, Run run) {
    std::vector<Witness::Item> items;
    for (const Witness* part : {&run.steps, &*run.loop, &*run.loop})
        for (const Step& step : part->steps()) items.emplace_back(step.rule);
    run.steps.add_part(items);
    return fault_in(program, {{Predicate::Case{}}}, run);
}

class RandomPrograms : public testing::TestWithParam<Format> {
protected:
    static Sample sample(std::uint32_t seed) {
        return GetParam() == Format::bp ? test::random_boolean_program(seed)
                                        : test::random_rules(seed);
    }

    static ProgramFile read(const Sample& sample) {
        ReadProgramOptions options{.format = GetParam()};
        if (!sample.to.empty()) options.to = Source{"to", sample.to};
        if (!sample.where.empty()) options.where = Source{"where", sample.where};
        return read_program(Source{"sample", sample.text}, options);
    }
};

TEST_P(RandomPrograms, ReachWhatTheInterpreterReaches) {
    std::uint32_t reachable = 0;
    for (std::uint32_t seed = 0; seed < sample_count(); ++seed) {
        const Sample made = sample(seed);
        SCOPED_TRACE(testing::Message() << "seed " << seed << '\n'
                                        << made.text << made.to << " where " << made.where);
        const ProgramFile file = read(made);
        const Answer expected = pds::solve(made.plain, {.objective = Objective::shortest});
        reachable += expected.witness ? 1 : 0;

        std::vector findings{solve(file.program, *file.target, {.route = Route::lowered}),
                             solve(file.program, *file.target)};
        for (std::uint32_t round = 0; round < 3 && has_symbolic_route(); ++round)
            findings.push_back(detail::solve_symbolically(file.program, *file.target, {},
                                                          random_tuning((3 * seed) + round)));
        for (const Finding& finding : findings) {
            ASSERT_EQ(finding.verdict, expected.verdict)
                << "finding " << &finding - findings.data();
            ASSERT_EQ(finding.run.has_value(), expected.witness.has_value());
            ASSERT_EQ(finding.run ? fault_in(file.program, *file.target, *finding.run) : "", "");
        }
        if (!expected.witness) continue;
        const Answer shortest =
            pds::solve(lower(file).reduction.problem, {.objective = Objective::shortest});
        ASSERT_EQ(shortest.witness->length().to_string(), expected.witness->length().to_string());
    }
    EXPECT_GT(reachable, sample_count() / 8);
    EXPECT_LT(reachable, sample_count() * 7 / 8);
}

TEST_P(RandomPrograms, ViolateWhatTheInterpreterViolates) {
    std::uint32_t violated = 0;
    for (std::uint32_t seed = 0; seed < sample_count(); ++seed) {
        const Sample made = sample(seed);
        SCOPED_TRACE(testing::Message() << "seed " << seed << '\n' << made.text);
        ProgramFile file = read(made);
        const Buchi bad = random_automaton(seed, made.condition);
        const std::vector meanings{read_proposition(file, "mark"),
                                   read_proposition(file, made.condition)};
        const SolveOptions options{.infinite_runs_only = seed % 2 == 0};
        const bool expected =
            pds::check_never(made.plain, bad, {.infinite_runs_only = options.infinite_runs_only})
                .counterexample.has_value();
        violated += expected ? 1 : 0;

        std::vector findings{check_never(file.program, bad, meanings,
                                         {Route::lowered, true, options.infinite_runs_only}),
                             check_never(file.program, bad, meanings, options)};
        if (has_symbolic_route())
            findings.push_back(detail::check_symbolically(file.program, bad, meanings, options,
                                                          random_tuning(seed)));
        for (const Finding& finding : findings) {
            ASSERT_EQ(finding.verdict, expected ? Verdict::reachable : Verdict::unreachable)
                << "finding " << &finding - findings.data();
            if (!expected) continue;
            ASSERT_EQ(fault_in_lasso(file.program, finding.run.value()), "");
            ASSERT_TRUE(!options.infinite_runs_only || finding.run->loop->length() > 0);
        }
    }
    EXPECT_GT(violated, sample_count() / 8);
    EXPECT_LT(violated, sample_count() * 7 / 8);
}

INSTANTIATE_TEST_SUITE_P(Languages, RandomPrograms, testing::Values(Format::pds, Format::bp),
                         [](const auto& each) {
                             return each.param == Format::bp ? "Boolean" : "Rules";
                         });

}  // namespace
}  // namespace pds::program
