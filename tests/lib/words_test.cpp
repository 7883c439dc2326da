// Rules as an automaton over their labels: accepting words, and determinism.

#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "pds/semiring.hpp"
#include "pds/word.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"
#include "support/small_problems.hpp"

namespace pds::testing {
namespace {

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

}  // namespace
}  // namespace pds::testing
