// Mirrors, the classes and merges of a fold, and queries on a folded system.

#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "pds/folding.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"
#include "support/small_problems.hpp"

namespace pds::testing {
namespace {

TEST(Folding, ComparesTwoLongStacks) {
    Problem problem;
    problem.add_rule("p", {}, "p", {"A"}, {.two_way = true});
    for (const std::string_view bottom : {"B", "C"}) {
        std::vector<std::string_view> stack(300, "A");
        stack.emplace_back("B");
        problem.initial = ConfigSet::of(problem.configuration("p", stack));
        stack.back() = bottom;
        problem.target = ConfigSet::of(problem.configuration("p", stack));
        EXPECT_EQ(solve(problem).witness.has_value(), bottom == "B");
    }
}

TEST(Folding, LeavesTwoLongPatternsToSaturation) {
    Problem problem;
    problem.add_rule("p", {}, "p", {"A"}, {.two_way = true});
    std::vector<std::string_view> stack(300, "A");
    stack.emplace_back("B");
    problem.initial = ConfigSet::starting_with(problem.configuration("p", stack));
    stack.back() = "C";
    problem.target = ConfigSet::starting_with(problem.configuration("p", stack));
    const Answer answer = solve(problem);
    EXPECT_EQ(answer.verdict, Verdict::unreachable);
    EXPECT_EQ(answer.phases.back().name, "saturate");
}

TEST(Folding, ClassesAreWhatReachesEachOtherAndMergesReplay) {
    for (std::uint64_t seed = 0; seed < rounds(300); ++seed) {
        Dice dice{seed};
        Problem problem;
        GrowingClasses growing;
        for (std::size_t state = 0; state < 6; ++state) problem.states.intern(numbered("w", state));
        for (std::size_t count = dice.below(9); count > 0; --count) {
            const std::vector box{problem.symbols.intern(numbered("B", dice.below(2)))};
            Rule rule{make_id<StateId>(dice.below(6)), {}, make_id<StateId>(dice.below(6)), box};
            if (dice.one_in(8)) rule.right = {};
            problem.add_rule(rule, {.two_way = true});
            rule.right.empty() ? growing.add_passage(rule.from, rule.to)
                               : growing.add_edge(rule.from, box[0], rule.to);
        }
        const Folding folding{problem};
        const std::vector<std::vector<StateId>> classes = folding.classes();
        ASSERT_EQ(classes.size() + folding.merge_count(), 6U);
        Problem question = problem;
        question.initial = ConfigSet::of({StateId{0}});
        for (const std::vector<StateId>& members : classes) {
            for (const StateId state : members) {
                question.target = ConfigSet::of({state});
                ASSERT_EQ(oracle_reaches(question), members == classes.front()) << dump(question);
                ASSERT_EQ(growing.same_class(StateId{0}, state), members == classes.front());
            }
        }
        for (std::size_t number = 0; number < folding.merge_count(); ++number) {
            const Merge merge = folding.merge(number);
            question.initial = ConfigSet::of(merge.left);
            question.target = ConfigSet::of(merge.right);
            ASSERT_EQ(witness_fault(question, merge.route), "") << dump(question);
        }
    }
}

TEST(Folding, FindsMirrorsHoweverTheyAreWritten) {
    Problem problem;
    problem.add_rule("p", {"X"}, "q", {"Y", "Z"});
    const RuleId lonely = problem.add_rule("r", {}, "p", {"X"}, {}, Wildcard::keep);
    problem.add_rule("q", {"Y", "Z"}, "p", {"X"}, {.label = "back"});
    problem.add_rule("p", {"X"}, "r", {});
    ask(problem, "r", {}, "q");
    EXPECT_EQ(find_one_way_rule(problem), lonely);
    EXPECT_THROW(solve(problem, {Engine::fold}), Error);
    ask(problem, "r", {"bottom"}, "q");  // the guard can never close now
    EXPECT_EQ(solve(problem).engine, Engine::fold);
}

}  // namespace
}  // namespace pds::testing
