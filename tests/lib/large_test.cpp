// Systems too large for the oracle. A witness is replayed, an "unreachable" goes to the certificate
// checker, and growth is judged by counted work.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "pds/certificate.hpp"
#include "pds/closure.hpp"
#include "pds/solve.hpp"
#include "support/larger_problems.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"
#include "support/small_problems.hpp"
#include "support/tuning.hpp"

namespace pds::testing {
namespace {

/// Empty if the checker accepts the answer's own proof.
std::string proof_fault(const Problem& problem, const Answer& answer) {
    std::string text;
    write_certificate(problem, answer, string_sink(text));
    return check_certificate(problem, {"proof", text}).fault.value_or("");
}

std::uint64_t work_of(const Answer& answer) {
    std::uint64_t work = 0;
    for (const Phase& phase : answer.phases) work += phase.work;
    return work;
}

enum class Wiring : bool { anywhere, onward };

/// Four random rules for each head. The target is two symbols deep; no run gets there if its lower
/// symbol is "never". Where each rule leads a few states onward, it is far away.
Problem dense_problem(std::size_t state_count, std::uint64_t seed, std::string_view lower,
                      Wiring wiring = Wiring::anywhere) {
    constexpr std::size_t symbol_count = 4;
    Dice dice{seed};
    Problem problem;
    problem.states.intern_numerals(state_count);
    problem.symbols.intern_numerals(symbol_count);
    const auto symbol = [&] { return make_id<SymbolId>(dice.below(symbol_count)); };
    for (std::size_t count = 0; count < 4 * state_count * symbol_count; ++count) {
        const std::vector left{symbol()};
        std::vector<SymbolId> right(dice.below(3));
        std::ranges::generate(right, symbol);
        const std::size_t from = dice.below(state_count);
        const std::size_t to = wiring == Wiring::anywhere
                                   ? dice.below(state_count)
                                   : std::min(state_count - 1, from + 1 + dice.below(5));
        problem.add_rule({make_id<StateId>(from), left, make_id<StateId>(to), right});
    }
    problem.initial = ConfigSet::of(problem.configuration("0", {"0", "1"}));
    problem.target =
        ConfigSet::of(problem.configuration(std::to_string(state_count - 1), {"2", lower}));
    return problem;
}

TEST(LargerProblems, HaveProofsOfEveryAnswer) {
    std::size_t unreachable = 0;
    for (std::uint64_t seed = 0; seed < rounds(90); ++seed) {
        Problem problem = seed % 3 == 0 ? larger_program(seed) : larger_problem(seed);
        if (seed % 3 == 2)
            problem = dense_problem(5 + (seed % 60), seed, seed % 2 == 0 ? "3" : "never");
        for (const Engine engine : {Engine::automatic, Engine::post, Engine::pre}) {
            const Answer answer = solve(problem, {.engine = engine, .want_invariant = true});
            ASSERT_EQ(proof_fault(problem, answer), "")
                << "seed " << seed << ", " << to_string(engine);
            unreachable += answer.invariant ? 1 : 0;
        }
    }
    EXPECT_GT(unreachable, rounds(90) / 2);
}

TEST(LargerProblems, HaveAWitnessForEveryHeadOfAClosure) {
    for (std::uint64_t seed = 0; seed < rounds(24); ++seed) {
        Problem problem = seed % 3 == 0 ? larger_program(seed) : larger_problem(seed);
        const Direction direction = seed % 2 == 0 ? Direction::forward : Direction::backward;
        const ConfigSet ends = direction == Direction::forward ? *problem.initial : *problem.target;
        const Closure closure{problem, ends, {direction}};
        const std::vector<Head> heads = closure.heads();
        ASSERT_EQ(heads, Closure(problem, ends, {direction, true}).heads()) << "seed " << seed;
        for (std::size_t at = 0; at < heads.size(); at += 1 + (heads.size() / 8)) {
            const ConfigSet set =
                heads[at].top ? ConfigSet::starting_with({heads[at].state, {*heads[at].top}})
                              : ConfigSet::of({heads[at].state});
            (direction == Direction::forward ? problem.target : problem.initial) = set;
            const Answer answer{.verdict = Verdict::reachable, .witness = closure.witness_to(set)};
            ASSERT_TRUE(answer.witness) << "seed " << seed;
            ASSERT_EQ(proof_fault(problem, answer), "") << "seed " << seed;
        }
    }
}

TEST(Dense, FindsAShortRunInAFewPasses) {
    const Problem problem = dense_problem(2000, 1, "3");
    const Answer answer = solve(problem);
    EXPECT_EQ(witness_fault(problem, answer.witness.value()), "");
    EXPECT_LT(answer.witness->length(), 100);
    EXPECT_LT(work_of(answer), 15 * problem.rule_count());
}

TEST(Dense, ReachesAFarTargetWithoutSaturatingAllBeforeIt) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Problem problem = dense_problem(2000, seed, "1", Wiring::onward);
        const Answer answer = solve(problem, {.budget = {.work_limit = 50 * problem.rule_count()}});
        ASSERT_EQ(answer.verdict, Verdict::reachable) << "seed " << seed;
        EXPECT_EQ(witness_fault(problem, *answer.witness), "");
    }
}

TEST(Dense, SaturatesInFarLessThanCubicWork) {
    const Problem problem = dense_problem(500, 1, "never");
    for (const Engine engine : {Engine::automatic, Engine::post}) {
        const Answer answer = solve(
            problem, {.engine = engine, .budget = {.work_limit = 1000 * problem.rule_count()}});
        EXPECT_EQ(answer.verdict, Verdict::unreachable);
    }
}

TEST(Dense, RefutesATargetThatOnlyTheWholeClosureRulesOut) {
    const Problem problem = dense_problem(600, 1, "never", Wiring::onward);  // with no cycles
    const Answer answer = solve(problem, {.budget = {.work_limit = 400 * problem.rule_count()}});
    EXPECT_EQ(answer.verdict, Verdict::unreachable);
}

TEST(LargerProblems, HaveOneVerdictWithOrWithoutAProof) {
    for (std::uint64_t seed = 0; seed < rounds(90); ++seed) {
        const Problem problem =
            seed % 2 == 0 ? larger_problem(seed)
                          : dense_problem(5 + (seed % 60), seed, seed % 4 == 1 ? "3" : "never");
        ASSERT_EQ(solve(problem, {.want_witness = false}).verdict,
                  solve(problem, {.want_invariant = true}).verdict)
            << "seed " << seed;
    }
}

TEST(Dense, GivesOneAnswerOnOneCoreOrTwo) {
    const detail::Tuning usual = detail::tuning;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Problem problem = dense_problem(100, seed, "3");
        std::vector<std::string> outputs;
        for (const std::uint64_t turn_for_a_thread : {0ULL, ~0ULL}) {
            detail::tuning.head_start_percent = 0;
            detail::tuning.turn_for_a_thread = turn_for_a_thread;
            const Answer answer =
                solve(problem, {.objective = make_id<Objective>(seed % 2), .want_invariant = true});
            write_certificate(problem, answer,
                              string_sink(outputs.emplace_back(std::to_string(work_of(answer)))));
        }
        EXPECT_EQ(outputs[0], outputs[1]);
    }
    detail::tuning = usual;
}

constexpr std::size_t many = 4000;

void expect_linear(const Problem& problem, Verdict verdict, Objective objective = Objective::any) {
    const Answer answer = solve(problem, {.objective = objective, .want_invariant = true});
    EXPECT_EQ(answer.verdict, verdict);
    EXPECT_LT(work_of(answer), 80 * problem.rule_count());
    if (answer.witness) {
        EXPECT_EQ(proof_fault(problem, answer), "");
    }
}

TEST(Growth, IsLinearThroughOneGlobal) {
    Problem problem;
    for (std::size_t at = 0; at < many; ++at) {
        problem.add_rule(numbered("a", at), {}, numbered("f", at), {numbered("c", at)});
        problem.add_rule(numbered("f", at), {}, "g", {});
        problem.add_rule("g", {}, numbered("o", at), {});
        problem.add_rule(numbered("o", at), {numbered("c", at)}, numbered("a", at + 1), {});
    }
    ask(problem, "a0", {}, numbered("a", many));
    expect_linear(problem, Verdict::reachable);
}

TEST(Growth, IsLinearInARingThatManyCallsEnter) {
    Problem problem;
    for (std::size_t at = 0; at < many; ++at) {
        problem.add_rule(numbered("s", at), {}, numbered("s", (at + 1) % many), {});
        problem.add_rule("m", {}, numbered("s", at), {numbered("c", at)});
        problem.add_rule(numbered("s", at * 7 % many), {numbered("c", at)}, "m", {});
    }
    ask(problem, "m", {"z"}, "m");
    expect_linear(problem, Verdict::unreachable);
}

TEST(Growth, IsLinearForTheLongestRunWhereMovesCanBeUndone) {
    Problem problem;
    Dice dice{1};
    const auto wire = [&dice] { return numbered("w", dice.below(many / 3)); };
    for (std::size_t count = 0; count < many; ++count)
        problem.add_rule(wire(), {}, wire(), {numbered("b", dice.below(4))}, {.two_way = true});
    ask(problem, "w1", {}, "w2");
    const Answer answer = solve(problem, {.objective = Objective::longest});
    EXPECT_TRUE(answer.unbounded);
    EXPECT_LT(work_of(answer), 60 * many);
}

TEST(Growth, IsModestInAGridWithNegativeWeights) {
    constexpr std::size_t side = 80;
    Dice dice{1};
    std::vector<std::int64_t> heights(side * side);
    for (std::int64_t& height : heights) height = static_cast<std::int64_t>(dice.below(100));
    Problem negative;
    Problem positive;
    const auto join = [&](std::size_t from, std::size_t to) {
        const auto length = static_cast<std::int64_t>(1 + dice.below(99));
        for (Problem* problem : {&negative, &positive}) {
            const std::int64_t slope = problem == &negative ? heights[from] - heights[to] : 0;
            problem->add_rule(numbered("c", from), {}, numbered("c", to), {},
                              {.weight = problem->add_weight(length + slope)});
        }
    };
    for (std::size_t cell = 0; cell < heights.size(); ++cell) {
        for (const std::size_t next :
             {(cell % side) + 1 < side ? cell + 1 : heights.size(), cell + side}) {
            if (next >= heights.size()) continue;
            join(cell, next);
            join(next, cell);
        }
    }
    for (Problem* problem : {&negative, &positive})
        ask(*problem, "c0", {}, numbered("c", heights.size() - 1));
    const Answer answer = solve(negative, {.objective = Objective::shortest});
    EXPECT_EQ(answer.witness.value().weight(negative),
              solve(positive, {.objective = Objective::shortest}).witness.value().weight(positive) +
                  (heights.front() - heights.back()));
    EXPECT_LT(work_of(answer), 60 * negative.rule_count());
}

TEST(Growth, StopsAtTheMemoryLimitWithVeryWideWeights) {
    Problem problem;
    std::vector<Integer> components(20'000, 1);
    for (std::size_t at = 0; at < 12; ++at) {
        components.back() = std::int64_t{1} << at;
        const WeightId weight = problem.add_weight(Weight{components});
        for (std::size_t from = 0; from < 100; ++from)
            problem.add_rule(numbered("p", from), {}, numbered("p", from + 1), {numbered("a", at)},
                             {.weight = weight});
    }
    ask(problem, "p0", {}, "p100");
    problem.target = ConfigSet::starting_with(problem.configuration("p100", {}));
    const Options options{.objective = Objective::shortest, .budget = {.memory_limit = 4'000'000}};
    EXPECT_EQ(solve(problem, options).reason, StopReason::memory_limit);
}

TEST(Growth, IsLinearInSetsOfManyLines) {
    Problem problem;
    problem.initial.emplace();
    problem.target.emplace();
    for (std::size_t at = 0; at < many; ++at) {
        problem.add_rule("p", {numbered("f", at)}, "p", {});
        problem.add_rule("q", {numbered("f", at)}, "q", {});
        problem.add_rule("p", {numbered("f", at)}, "p", {numbered("g", at), "return"});
        problem.add_rule("p", {numbered("g", at)}, "p", {});
        problem.target->add(
            ConfigSet::starting_with(problem.configuration("p", {"return", numbered("bad", at)})));
        problem.initial->add(
            ConfigSet::starting_with(problem.configuration("p", {numbered("f", at)})));
        problem.target->add(
            ConfigSet::starting_with(problem.configuration("q", {numbered("f", at)})));
    }
    expect_linear(problem, Verdict::reachable);
    problem.initial.emplace();
    for (std::size_t at = 0; at < many; ++at)
        problem.initial->add(
            ConfigSet::of(problem.configuration("p", {numbered("f", at), "bottom"})));
    expect_linear(problem, Verdict::unreachable);
}

}  // namespace
}  // namespace pds::testing
