// The rest of the library's interface: words, weights, folding, budgets, threads and extremes of
// size.

#include <limits>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "pds/folding.hpp"
#include "pds/semiring.hpp"
#include "pds/word.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace pds::testing {
namespace {

std::string numbered(std::string_view prefix, std::size_t number) {
    return std::string{prefix}.append(std::to_string(number));
}

void ask(Problem& problem, std::string_view from, const std::vector<std::string_view>& stack,
         std::string_view to) {
    problem.initial = ConfigSet::of(problem.configuration(from, stack));
    problem.target = ConfigSet::of(problem.configuration(to, {}));
}

/// Emptying the stack takes 2^(levels + 1) - 1 steps.
Problem doubling(std::size_t levels) {
    Problem problem;
    problem.add_rule("p", {"f0"}, "p", {});
    for (std::size_t level = 1; level <= levels; ++level)
        problem.add_rule("p", {numbered("f", level)}, "p",
                         {numbered("f", level - 1), numbered("f", level - 1)});
    ask(problem, "p", {numbered("f", levels)}, "p");
    return problem;
}

TEST(Integer, GoesBeyondAWordAndBack) {
    const Integer largest = std::numeric_limits<std::int64_t>::max();
    EXPECT_EQ((largest + 1).to_string(), "9223372036854775808");
    EXPECT_EQ((largest + 1 + -1).to_int64(), largest.to_int64());
    EXPECT_EQ((largest * -4).to_string(), "-36893488147419103228");
    EXPECT_EQ(Integer::parse("-0036893488147419103228"), largest * -4);
    EXPECT_LT(largest * -4, 0);
    EXPECT_THROW(Integer::parse("1e3"), Error);
}

TEST(Witness, HasAnExactLengthFarBeyondAWord) {
    for (const Engine engine : {Engine::post, Engine::pre, Engine::grammar}) {
        for (const Objective objective :
             {Objective::any, Objective::shortest, Objective::longest}) {
            const Answer answer = solve(doubling(99), {engine, objective});
            EXPECT_EQ(answer.witness.value().length().to_string(),
                      "1267650600228229401496703205375");
            EXPECT_LT(answer.witness->part_count(), 200U);
        }
    }
}

TEST(Problem, LabelsEarlierRulesOnDemand) {
    Problem problem;
    const RuleId bare = problem.add_rule("p", {}, "q", {"a", "b"}, {.two_way = true});
    const RuleId written = problem.add_rule("p", {}, "q", {}, {.label = "own"});
    problem.label_rules_by([](const Rule& rule, std::size_t position) {
        return std::to_string(position) + " pushes " + std::to_string(rule.right.size());
    });
    const RuleId later = problem.add_rule("p", {}, "q", {});
    EXPECT_EQ(problem.label(bare), "0 pushes 2");
    EXPECT_EQ(problem.label(rule_at(0, true)), "~0 pushes 2");
    EXPECT_EQ(problem.label(written), "own");
    EXPECT_EQ(problem.label(later), "");
}

TEST(Witness, GoesAMillionCallsDeep) {
    constexpr std::size_t depth = 1'000'000;
    Problem problem;
    for (std::size_t at = 0; at <= 2 * depth + 1; ++at) problem.states.intern(std::to_string(at));
    const std::vector box{problem.symbols.intern("A")};
    const auto state = make_id<StateId>;
    for (std::size_t at = 0; at < 2 * depth; ++at)
        problem.add_rule({state(at), {}, state(at + 2), box}, {.two_way = true});
    problem.add_rule({state(2 * depth), {}, state((2 * depth) + 1), {}}, {.two_way = true});
    ask(problem, "0", {}, "1");
    for (const Engine engine : {Engine::fold, Engine::post}) {
        const Witness witness = solve(problem, {engine}).witness.value();
        EXPECT_EQ(witness.length(), (2 * depth) + 1);
        EXPECT_EQ(witness_fault(problem, witness), "");
    }
}

TEST(Witness, StopsAtTheFirstTarget) {
    Problem problem;
    problem.add_rule("start", {}, "near", {}, {.two_way = true});
    problem.add_rule("near", {}, "far", {}, {.two_way = true});
    ask(problem, "start", {}, "far");
    problem.target->add_start(problem.states.intern("near"), SetNode{0});
    EXPECT_EQ(solve(problem).witness.value().length(), 1);
}

TEST(Witness, GrowsInStepWithARecursiveProgram) {
    const Witness witness = solve(doubling(5000)).witness.value();
    std::size_t items = 0;
    for (std::size_t part = 0; part < witness.part_count(); ++part)
        items += witness.part(make_id<PartId>(part)).size();
    EXPECT_LT(items, 50'000U);
}

TEST(Folding, LeavesTwoLongStacksToSaturation) {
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

TEST(Solver, RefusesAProblemThatHasGrown) {
    Problem problem = doubling(1);
    const Solver solver{problem};
    const ConfigSet late = ConfigSet::of(problem.configuration("new", {"name"}));
    EXPECT_THROW(static_cast<void>(solver.solve(late, late)), Error);
}

TEST(Weights, DoNotCarryFromOneComponentToTheNext) {
    Problem problem;
    const Integer large = std::int64_t{1} << 58U;
    const WeightId late = problem.add_weight(Weight{{0, large}});
    for (std::size_t at = 0; at < 40; ++at)
        problem.add_rule(numbered("q", at), {}, numbered("q", at + 1), {}, {.weight = late});
    problem.add_rule("q0", {}, "q40", {});
    ask(problem, "q0", {}, "q40");
    const Answer answer = solve(problem, {.objective = Objective::shortest});
    EXPECT_EQ(answer.witness.value().weight(problem), Weight({0, large * 40}));
    EXPECT_THROW(solve(problem, {.objective = Objective::longest}), Error);
}

/// Sets of words, cut to their first few letters. Extending does not commute.
struct Prefixes {
    using Value = std::set<std::string>;
    static Value zero() { return {}; }
    static Value one() { return {""}; }
    static Value combine(Value a, const Value& b) {
        a.insert(b.begin(), b.end());
        return a;
    }
    static Value extend(const Value& a, const Value& b) {
        Value joined;
        for (const std::string& first : a)
            for (const std::string& second : b) joined.insert((first + second).substr(0, 3));
        return joined;
    }
};

/// The runs that read `word`, with every position spelled out. If `must_finish` is false they may
/// end anywhere.
Problem naive_product(const Problem& problem, const std::string& word, bool must_finish) {
    Problem product;
    product.symbols = problem.symbols;
    const std::size_t count = problem.states.size();
    const auto at = [count](StateId state, std::size_t read) {
        return make_id<StateId>((read * count) + index(state));
    };
    while (product.states.size() < count * (word.size() + 1))
        product.states.intern(numbered("s", product.states.size()));
    for (std::size_t read = 0; read <= word.size(); ++read) {
        problem.for_each_rule([&](RuleId id) {
            Rule rule = problem.rule(id);
            if (!word.substr(read).starts_with(problem.label(id))) return;
            rule.from = at(rule.from, read);
            rule.to = at(rule.to, read + problem.label(id).size());
            product.add_rule(rule);
        });
    }
    const auto shifted = [&](const ConfigSet& set, std::size_t read) {
        ConfigSet moved;
        for (std::size_t node = 0; node < set.node_count(); ++node)
            if (const SetNode added = moved.add_node(); set.accepts(added)) moved.accept(added);
        for (const ConfigSet::Edge& edge : set.edges())
            moved.add_edge(edge.from, edge.symbols, edge.to);
        for (const ConfigSet::Start& start : set.starts())
            for (std::size_t state = 0; state < count; ++state)
                if (!start.state || index(*start.state) == state)
                    moved.add_start(at(make_id<StateId>(state), read), start.node);
        return moved;
    };
    ConfigSet anywhere = ConfigSet::starting_with({});
    anywhere.add_start(std::nullopt, SetNode{0});
    product.initial = shifted(problem.initial.value(), 0);
    product.target = shifted(must_finish ? problem.target.value() : anywhere, word.size());
    return product;
}

void check_word(const Problem& problem, const std::string& word, bool expected) {
    const WordAnswer result = accepts(problem, split_word(problem, word));
    ASSERT_EQ(result.answer.verdict, expected ? Verdict::reachable : Verdict::unreachable);
    if (expected) {
        std::string read;
        for (const Step& step : result.answer.witness.value().steps())
            read += problem.label(step.rule);
        EXPECT_EQ(read, word);
        EXPECT_EQ(witness_fault(problem, *result.answer.witness), "");
        return;
    }
    for (std::size_t read = 1; read <= word.size(); ++read)
        EXPECT_EQ(oracle_reaches(naive_product(problem, word.substr(0, read), false)),
                  read <= result.letters_read);
}

TEST(Words, AndASemiringOfThemAgreeWithTheOracle) {
    for (std::uint64_t seed = 0; seed < rounds(300) && !HasFailure(); ++seed) {
        const Problem problem = random_problem(seed, {.labelled = true});
        const auto label = [&problem](RuleId rule) { return Prefixes::Value{problem.label(rule)}; };
        const Prefixes::Value words =
            WeightedReach{problem, Prefixes{}, label}.weight_of(*problem.target);
        EXPECT_EQ(words, WeightedReach(problem, Prefixes{}, label, Direction::backward)
                             .weight_of(*problem.initial));
        for (const std::string word : {"", "a", "c", "ab", "ba", "cc"}) {
            SCOPED_TRACE(word + '\n' + dump(problem));
            const bool expected = oracle_reaches(naive_product(problem, word, true));
            EXPECT_EQ(words.contains(word), expected);
            check_word(problem, word, expected);
        }
    }
}

TEST(Words, AreSplitAsTheLabelsSuggest) {
    Problem problem;
    problem.add_rule("p", {}, "p", {}, {.label = "é"});
    EXPECT_EQ(split_word(problem, "éa é"), (Word{"é", "a", "é"}));
    problem.add_rule("p", {}, "p", {}, {.label = "A.4"});
    EXPECT_EQ(split_word(problem, " A.4\t~A.4 "), (Word{"A.4", "~A.4"}));
    problem.labels_are_strings = true;
    ask(problem, "p", {}, "p");
    EXPECT_EQ(accepts(problem, split_word(problem, "A.4éA.4")).answer.verdict, Verdict::reachable);
    EXPECT_EQ(accepts(problem, split_word(problem, "A.4A.")).letters_read, 3U);
}

TEST(Determinism, NeedsDistinctLettersWhereverTwoRulesFit) {
    Problem problem;
    problem.add_rule("p", {"A"}, "q", {}, {.label = "a"});
    problem.add_rule("p", {"B"}, "q", {});
    problem.add_rule("p", {"A", "B"}, "q", {}, {.label = "ab"});
    EXPECT_TRUE(is_deterministic(problem));
    Problem strings = problem;
    strings.labels_are_strings = true;
    EXPECT_FALSE(is_deterministic(strings));
    problem.add_rule("p", {}, "q", {},
                     {.label = "c"});  // competes with the rule that reads nothing
    EXPECT_FALSE(is_deterministic(problem));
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

TEST(Solver, AnswersFromSeveralThreads) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Problem problem = random_problem(seed, {.reversible = seed % 2 == 0});
        const Solver solver{problem};
        const auto ask_some = [&](std::uint64_t thread) {
            Dice dice{thread};
            Problem question = problem;
            for (const Objective objective :
                 {Objective::any, Objective::shortest, Objective::any}) {
                question.initial = random_set(problem, dice);
                question.target = random_set(problem, dice);
                const Answer answer =
                    solver.solve(*question.initial, *question.target, {.objective = objective});
                EXPECT_EQ(answer.witness && witness_fault(question, *answer.witness).empty(),
                          oracle_reaches(question));
            }
        };
        std::vector<std::jthread> threads(4);
        for (std::size_t thread = 0; thread < threads.size(); ++thread)
            threads[thread] = std::jthread{ask_some, thread};
    }
}

}  // namespace
}  // namespace pds::testing
