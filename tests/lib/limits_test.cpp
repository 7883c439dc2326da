// What a search may spend: budgets, and bounds on counted work.

#include <cstdint>
#include <stop_token>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "pds/solve.hpp"
#include "support/random_problem.hpp"
#include "support/small_problems.hpp"

namespace pds::testing {
namespace {

TEST(Budget, EndsAnEndlessSearchWithItsReason) {
    Problem endless;
    endless.add_rule("p", {}, "p", {"A"});
    ask(endless, "p", {}, "q");
    const auto reason = [&endless](const Budget& budget) {
        const Answer answer = solve(endless, {.engine = Engine::bfs, .budget = budget});
        EXPECT_EQ(answer.verdict, Verdict::unknown);
        return answer.reason;
    };
    EXPECT_EQ(reason({.deadline = std::chrono::steady_clock::now()}), StopReason::time_limit);
    EXPECT_EQ(reason({.memory_limit = 1U << 20U}), StopReason::memory_limit);
    std::stop_source stop;
    const auto cancel_later = [&stop](const Progress& progress) {
        if (progress.work > 100'000) stop.request_stop();
    };
    EXPECT_EQ(reason({.cancel = stop.get_token(), .on_progress = cancel_later}),
              StopReason::cancelled);
}

std::uint64_t work_of(const Answer& answer) {
    std::uint64_t work = 0;
    for (const Phase& phase : answer.phases) work += phase.work;
    return work;
}

TEST(Work, IsLinearInTwoLongStacks) {
    constexpr std::size_t depth = 5000;
    Problem problem;
    problem.add_rule("p", {"a"}, "p", {}, {.two_way = true});
    std::vector<std::string_view> stack(depth, "a");
    problem.initial = ConfigSet::of(problem.configuration("p", stack));
    stack.back() = "b";
    problem.target = ConfigSet::of(problem.configuration("p", stack));
    const Answer answer = solve(problem);
    EXPECT_EQ(answer.verdict, Verdict::unreachable);
    EXPECT_LT(work_of(answer), 10 * depth);
}

TEST(Work, IsLessFromBothEndsOfADenseMaze) {
    constexpr std::size_t wires = 400;
    constexpr std::size_t boxes = 12;
    Problem problem;
    problem.states.intern_numerals(wires);
    problem.symbols.intern_numerals(boxes);
    Dice dice{1};
    const auto wire = [&dice] { return make_id<StateId>(dice.below(wires)); };
    for (std::size_t count = 0; count < 3 * wires; ++count) {
        const std::vector box{make_id<SymbolId>(dice.below(boxes))};
        problem.add_rule({wire(), {}, wire(), box}, {.two_way = true});
    }
    std::uint64_t both_ends = 0;
    std::uint64_t one_end = 0;
    for (int question = 0; question < 8; ++question) {
        problem.initial = ConfigSet::of({wire(), {}});
        problem.target = ConfigSet::of({wire(), {}});
        const Answer spliced = solve(problem, {Engine::automatic, Objective::shortest});
        const Answer whole = solve(problem, {Engine::post, Objective::shortest});
        ASSERT_EQ(spliced.verdict, whole.verdict);
        if (!whole.witness) continue;
        EXPECT_EQ(spliced.witness.value().length(), whole.witness->length());
        both_ends += spliced.phases.back().work;
        one_end += whole.phases.back().work;
    }
    EXPECT_LT(4 * both_ends, one_end);
}

TEST(Work, QueuesEachSkipOfABusyNodeOnce) {
    constexpr std::size_t clique = 100;
    Problem problem;
    problem.states.intern_numerals(clique);
    const std::vector box{problem.symbols.intern("A")};
    const StateId start = problem.states.intern("start");
    Dice dice{1};
    const auto add = [&](const Rule& rule, std::size_t weight) {
        problem.add_rule(rule, {.weight = problem.add_weight(static_cast<std::int64_t>(weight))});
    };
    for (std::size_t from = 0; from < clique; ++from) {
        add({start, {}, make_id<StateId>(from), box}, dice.below(100'000));
        for (std::size_t to = 0; to < clique; ++to)
            add({make_id<StateId>(from), {}, make_id<StateId>(to), {}},
                1'000'000 + dice.below(1'000'000));
    }
    add({StateId{0}, box, problem.states.intern("goal"), {}}, 100'000'000);
    ask(problem, "start", {}, "goal");
    const Answer answer = solve(problem, {.engine = Engine::post,
                                          .objective = Objective::shortest,
                                          .budget = {.memory_limit = 8'000'000}});
    EXPECT_EQ(answer.verdict, Verdict::reachable);
}

TEST(Budget, CountsTheMemoryOfASaturation) {
    const Answer answer = solve(doubling(100'000), {.budget = {.memory_limit = 100'000}});
    EXPECT_EQ(answer.reason, StopReason::memory_limit);
    EXPECT_FALSE(answer.witness);
}

}  // namespace
}  // namespace pds::testing
