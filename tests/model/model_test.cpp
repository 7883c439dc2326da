// Problems, names, witnesses and the algebra of sets.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "pds/propositions.hpp"
#include "pds/sets.hpp"
#include "pds/solve.hpp"
#include "support/random_problem.hpp"
#include "support/small_problems.hpp"

namespace pds::testing {
namespace {

/// Every configuration with a stack of up to `depth` symbols, shortest first.
std::vector<Configuration> shallow_configurations(const Problem& problem, std::size_t depth) {
    std::vector<Configuration> all;
    while (all.size() < problem.states.size()) all.push_back({make_id<StateId>(all.size())});
    for (std::size_t at = 0; at < all.size() && all[at].stack.size() < depth; ++at) {
        for (std::size_t symbol = 0; symbol < problem.symbols.size(); ++symbol) {
            all.push_back(all[at]);
            all.back().stack.push_back(make_id<SymbolId>(symbol));
        }
    }
    return all;
}

std::string message_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TEST(Problem, TakesViewsOfItself) {
    Problem problem;
    RuleId last =
        problem.add_rule("p", {"a", "b", "c"}, "q", {"d", "e"}, {.location = "main.c:12"});
    for (std::size_t round = 0; round < 200; ++round) {
        const Rule rule = problem.rule(last);
        last = problem.add_rule({rule.to, rule.right, rule.from, rule.left},
                                {.location = problem.location(last)});
        const std::string_view p = problem.states[StateId{0}];
        const std::string_view a = problem.symbols[SymbolId{0}];
        const std::string name = numbered("a new name ", round);
        const RuleId named = problem.add_rule(name, {name, a}, p, {p}, {.label = a});
        ASSERT_EQ(problem.describe(named),
                  ("'" + name + "' <'").append(name).append("' a> --> p <p>"));
        ASSERT_EQ(problem.label(named) + std::string{problem.location(named)}, "a");
    }
    EXPECT_EQ(problem.describe(last), "p <a b c> --> q <d e>");
    EXPECT_EQ(problem.location(last), "main.c:12");
}

TEST(Problem, RefusesIdsThatItNeverIssued) {
    const Problem good = doubling(1);
    EXPECT_NO_THROW(good.validate());
    const std::vector unknown{SymbolId{0}, SymbolId{9}};
    const std::vector<std::function<void(Problem&)>> faults{
        [](Problem& bad) { bad.add_rule({StateId{0}, {}, StateId{1}, {}}); },
        [&](Problem& bad) { bad.add_rule({StateId{0}, {}, StateId{0}, unknown}); },
        [](Problem& bad) { bad.add_rule({}, {.weight = WeightId{1}}); },
        [](Problem& bad) { bad.atoms.push_back({}); },
        [&](Problem& bad) { bad.target = ConfigSet::of({StateId{0}, unknown}); },
        [](Problem& bad) { bad.initial = ConfigSet::of({StateId{1}}); },
        [](Problem& bad) { bad.target->accept(SetNode{1}); },
        [](Problem& bad) { bad.target->add_start({}, SetNode{1}); },
        [](Problem& bad) { bad.target->add_edge(SetNode{0}, {}, SetNode{1}); }};
    for (const auto& fault : faults) {
        Problem bad = good;
        EXPECT_THROW((fault(bad), bad.validate()), Error);
    }
}

TEST(Problem, LooksNamesUpWithoutDeclaringThem) {
    Problem problem = doubling(1);
    const Configuration start = problem.configuration("p", {"f1", "main"});
    EXPECT_EQ(problem.configuration_named("p", {"f1", "main"}), start);
    EXPECT_EQ(message_of([&] { return problem.configuration_named("p", {"mian"}); }),
              "the system has no symbol 'mian'; did you mean 'main'?");
    EXPECT_EQ(message_of([&] { return problem.state_named("q"); }), "the system has no state 'q'");
    EXPECT_EQ(problem.states.size() + problem.symbols.size(), 4);
}

TEST(Names, SuggestOnlyWhatIsNear) {
    Names<> names;
    for (const char* name : {"a", "α", "ip", "enter", "entered", "close_socket"})
        names.intern(name);
    const auto nearest = [&](std::string_view typed) {
        return nearest_name(typed, {names}).value_or("none");
    };
    EXPECT_EQ(nearest("IP"), "ip");
    EXPECT_EQ(nearest("A"), "a");
    EXPECT_EQ(nearest("entre"), "enter");
    EXPECT_EQ(nearest("enterd"), "enter");
    EXPECT_EQ(nearest("CloseSockets"), "close_socket");
    for (const char* far : {"", "b", "β", "exit", "open_file"}) EXPECT_EQ(nearest(far), "none");
}

TEST(Propositions, AreLabelsOnlyAsALastResort) {
    Problem problem;
    problem.add_rule("p", {"p"}, "q", {"main"}, {.label = "main"});
    problem.add_rule("q", {}, "q", {}, {.label = "take"});
    problem.atoms.push_back({problem.symbol_named("main"), problem.atom_names.intern("p")});
    const Propositions names{problem, Labels::are_propositions};
    EXPECT_EQ(names.at("p").state, problem.state_named("p"));
    EXPECT_EQ(names.tops(names.at("p")), problem.configuration_named("p", {"p", "main"}).stack);
    EXPECT_FALSE(names.at("main").is_label);
    EXPECT_TRUE(names.at("take").is_label);
    EXPECT_EQ(message_of([&] { return names.at("tkae"); }),
              "no state, symbol, atom or label is called 'tkae'; did you mean 'take'?");
    EXPECT_FALSE(Propositions(problem, Labels::ignored).find("take"));
}

TEST(Witness, StepsOutliveTheirWitness) {
    std::string taken;
    for (const Step step : solve(doubling(2)).witness->steps())
        taken += std::to_string(position_of(step.rule));
    EXPECT_EQ(taken, "2100100");
}

TEST(Witness, CopiesGrowApart) {
    const Witness original = *solve(doubling(2)).witness;
    Witness copy = original;
    const auto whole = make_id<PartId>(copy.part_count() - 1);
    copy.add_part(std::vector<Witness::Item>{whole, copy.add_part(copy.part(whole))});
    EXPECT_EQ(original.length(), 7);
    EXPECT_EQ(copy.length(), 14);
}

TEST(Witness, FoldsAgreeWithTheSteps) {
    for (std::uint64_t seed = 0; seed < rounds(3000); ++seed) {
        const Problem problem = random_problem(seed);
        const std::optional<Witness> run = solve(problem).witness;
        if (!run) continue;
        Replay replay{run->start};
        std::vector<RuleId> used;
        for (const Step step : run->steps()) {
            ASSERT_TRUE(replay.apply(problem.rule(step.rule)));
            if (std::ranges::count(used, step.rule) == 0) used.push_back(step.rule);
        }
        ASSERT_EQ(run->end(problem), replay.configuration()) << seed;
        ASSERT_EQ(run->rules_used(), used) << seed;
        ASSERT_EQ(
            run->fold(Integer{}, [](RuleId) { return Integer{1}; }, std::plus{}), run->length());
    }
}

TEST(Witness, EndsWithoutExpanding) {
    Problem problem;
    const RuleId push = problem.add_rule("p", {}, "p", {"a"});
    const RuleId pop = problem.add_rule("p", {"a"}, "p", {});
    Witness run;
    const auto repeated = [&run](Witness::Item item) {
        for (int level = 0; level < 100; ++level) item = run.add_part(std::vector{item, item});
        return item;
    };
    run.start = problem.configuration("p", {"z"});
    const Witness::Item up = repeated(push);
    EXPECT_EQ(run.end(problem, 2), problem.configuration("p", {"a", "a"}));
    run.add_part(std::vector<Witness::Item>{push, up, repeated(pop)});
    EXPECT_EQ(run.end(problem), problem.configuration("p", {"a", "z"}));
}

TEST(Sets, OperationsAgreeWithMembership) {
    for (std::uint64_t seed = 0; seed < rounds(1500); ++seed) {
        const Problem problem = random_problem(seed);
        Dice dice{seed};
        ConfigSet a = random_set(problem, dice);
        ConfigSet b = random_set(problem, dice);
        if (dice.one_in(2)) a.add(random_set(problem, dice));
        if (dice.one_in(2)) b.add(dice.one_in(3) ? a : random_set(problem, dice));
        const ConfigSet both = intersection(a, b);
        const ConfigSet only_a = difference(problem, a, b);
        const ConfigSet not_b = complement(problem, b);
        const std::vector same{*without_empty_edges(b), with_shared_tails(b),
                               with_states_listed(problem, b)};
        std::optional<std::size_t> least_depth;
        for (const Configuration& each : shallow_configurations(problem, 3)) {
            const bool in_a = a.contains(each);
            const bool in_b = b.contains(each);
            ASSERT_EQ(both.contains(each), in_a && in_b) << seed;
            ASSERT_EQ(only_a.contains(each), in_a && !in_b) << seed;
            ASSERT_EQ(not_b.contains(each), !in_b) << seed;
            for (const ConfigSet& set : same) ASSERT_EQ(set.contains(each), in_b) << seed;
            if (in_a && !in_b && !least_depth) least_depth = each.stack.size();
        }
        const std::optional<Configuration> found = example(problem, only_a);
        ASSERT_EQ(includes(problem, b, a), !found) << seed;
        ASSERT_TRUE(!found || (a.contains(*found) && !b.contains(*found))) << seed;
        ASSERT_TRUE(!least_depth || (found && found->stack.size() == least_depth)) << seed;
    }
}

TEST(Sets, ShareEqualTails) {
    Problem problem;
    ConfigSet set;
    for (std::size_t at = 0; at < 100; ++at)
        set.add(ConfigSet::starting_with(problem.configuration("p", {numbered("a", at / 2), "b"})));
    const ConfigSet shared = with_shared_tails(set);
    EXPECT_EQ(shared.node_count(), 50 + 2);
    EXPECT_EQ(shared.starts().size(), 50);
}

}  // namespace
}  // namespace pds::testing
