// Rules as an automaton over their labels: accepting words, and determinism.

#include <algorithm>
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

void check_word(const Problem& problem, const Word& word, const std::string& text, bool expected) {
    const WordAnswer answer = accepts(problem, word);
    ASSERT_EQ(answer.verdict, expected ? Verdict::reachable : Verdict::unreachable);
    ASSERT_EQ(solve(restrict_to_word(problem, word).problem).verdict, answer.verdict);
    if (expected) {
        EXPECT_EQ(word_of(problem, answer.witness.value()), word);
        EXPECT_EQ(witness_fault(problem, *answer.witness), "");
        return;
    }
    const Rejection& rejection = answer.rejection.value();
    for (std::size_t read = 0; read <= word.size(); ++read)
        EXPECT_EQ(oracle_reaches(naive_product(problem, text.substr(0, read), false)),
                  rejection.run && read <= rejection.letters_read);
    if (!rejection.run) return;
    Problem anywhere = problem;
    anywhere.target = ConfigSet::everything();
    EXPECT_EQ(witness_fault(anywhere, *rejection.run), "");
    EXPECT_EQ(word_of(problem, *rejection.run),
              Word(word.begin(), word.begin() + rejection.letters_read));
}

/// The same language over a to c, with so many rules that its products are made by head.
Problem with_many_rules(Problem problem) {
    for (int count = 0; count < 100; ++count) problem.add_rule({}, {.label = "z"});
    return problem;
}

/// All words of up to `max_length` letters from a to c, shortest first.
std::vector<Word> all_words(std::size_t max_length) {
    std::vector<Word> words{{}};
    for (std::size_t at = 0; words[at].size() < max_length; ++at)
        for (const char* letter : {"a", "b", "c"})
            words.emplace_back(words[at]).emplace_back(letter);
    return words;
}

std::vector<Word> listed(const Language& language, std::size_t max_length) {
    std::vector<Word> words;
    language.for_each_word(max_length, [&words](const Word& word) { words.push_back(word); });
    return words;
}

/// Even palindromes over a and b.
Problem palindromes() {
    Problem problem;
    for (const std::string_view letter : {"a", "b"}) {
        problem.add_rule("p", {}, "p", {letter}, {.label = letter});
        problem.add_rule("q", {letter}, "q", {}, {.label = letter});
    }
    problem.add_rule("p", {}, "q", {});
    ask(problem, "p", {}, "q");
    return problem;
}

TEST(Words, AndASemiringOfThemAgreeWithTheOracle) {
    for (std::uint64_t seed = 0; seed < rounds(300) && !HasFailure(); ++seed) {
        const Problem problem = random_problem(seed, {.labelled = true});
        const Language language{problem};
        const auto label = [&problem](RuleId rule) { return Prefixes::Value{problem.label(rule)}; };
        const Prefixes::Value words =
            WeightedReach{problem, Prefixes{}, label}.weight_of(*problem.target);
        EXPECT_EQ(words, WeightedReach(problem, Prefixes{}, label, Direction::backward)
                             .weight_of(*problem.initial));
        for (const std::string word : {"", "a", "c", "ab", "ba", "cc"}) {
            SCOPED_TRACE(word + '\n' + dump(problem));
            const bool expected = oracle_reaches(naive_product(problem, word, true));
            EXPECT_EQ(words.contains(word), expected);
            const Word letters = language.alphabet().split(word);
            EXPECT_EQ(language.contains({letters}).front(), expected);
            check_word(seed % 2 == 0 ? problem : with_many_rules(problem), letters, word, expected);
        }
    }
}

TEST(Language, ListsAndComparesWhatIsAcceptedOneByOne) {
    constexpr std::size_t max_length = 5;
    const std::vector<Word> words = all_words(max_length);
    std::optional<Language> previous;
    std::vector<bool> in_previous;
    for (std::uint64_t seed = 0; seed < rounds(600); ++seed) {
        const Problem problem = random_problem(seed, {.labelled = true});
        SCOPED_TRACE(dump(problem));
        const Language language{problem};
        const std::vector<bool> is_in = language.contains(words);
        std::vector<Word> expected;
        for (std::size_t at = 0; at < words.size(); ++at) {
            if (is_in[at]) expected.push_back(words[at]);
            if (at % 60 != seed % 60) continue;
            ASSERT_EQ(
                accepts(problem, words[at], {.want_witness = false}).verdict == Verdict::reachable,
                is_in[at]);
        }
        ASSERT_EQ(listed(language, max_length), expected);
        ASSERT_EQ(language.count(max_length), expected.size());
        if (previous) {
            const std::size_t at = std::ranges::mismatch(is_in, in_previous).in1 - is_in.begin();
            const auto found = language.first_difference(*previous, max_length);
            ASSERT_EQ(found.has_value(), at < words.size());
            ASSERT_TRUE(!found || (found->word == words[at] && found->is_in_this == is_in[at]));
        }
        if (expected.empty()) continue;
        previous = language;
        in_previous = is_in;
    }
}

TEST(Language, TriesOnlyPrefixesThatCanBeFinished) {
    Problem problem = palindromes();
    const Budget budget{.work_limit = 20'000'000};  // there are 2^25 prefixes
    EXPECT_EQ(Language{problem}.count(24, budget), (1U << 13U) - 1);
    Problem longer = problem;
    longer.conventions.labels_are_strings = true;
    longer.add_rule("q", {"b", "a", "a", "a", "a"}, "q", {}, {.label = "aaaaaa"});
    const auto found = Language{problem}.first_difference(Language{longer}, 1000, budget);
    EXPECT_EQ(Alphabet{problem}.spell(found.value().word), "aaaabaaaaaa");
    EXPECT_FALSE(found->is_in_this);
}

TEST(Words, OfALogCostLinearWork) {
    constexpr std::size_t handlers = 2000;
    Problem problem;
    Word log;
    for (std::size_t at = 0; at < handlers; ++at) {
        const std::string& name = log.emplace_back(numbered("h", at));
        problem.add_rule("p", {"m"}, "p", {name, "m"}, {.label = name});
        problem.add_rule("p", {name}, "p", {"write", "after " + name});
        problem.add_rule("p", {"after " + name}, "p", {});
        log.emplace_back("tick");
    }
    problem.add_rule("p", {"write"}, "p", {});
    problem.add_rule("p", {}, "p", {}, {.label = "tick"}, Wildcard::keep);
    problem.initial = problem.target = ConfigSet::of(problem.configuration("p", {"m"}));
    const Options options{.budget = {.work_limit = 200 * handlers}};
    EXPECT_EQ(accepts(problem, log, options).verdict, Verdict::reachable);
}

TEST(Words, ThatAreRejectedShowWhereTheRunGetsStuck) {
    Problem problem;
    problem.add_rule("p", {}, "q", {"A"}, {.label = "a"});
    problem.add_rule("q", {"A"}, "r", {"B", "A"});
    ask(problem, "p", {"Z"}, "p");
    const Rejection rejection = accepts(problem, {"a", "b"}).rejection.value();
    EXPECT_EQ(rejection.letters_read, 1);
    EXPECT_EQ(rejection.states.size(), 2);
    EXPECT_EQ(rejection.run.value().end(problem), problem.configuration("r", {"B", "A", "Z"}));
}

Alphabet alphabet_of(const Word& labels, const RuleTraits& traits = {}, bool are_strings = false) {
    Problem problem;
    problem.conventions.labels_are_strings = are_strings;
    for (const std::string& label : labels)
        problem.add_rule("p", {}, "p", {}, {.two_way = traits.two_way, .label = label});
    return Alphabet{problem};
}

TEST(Alphabet, SplitsAsTheLabelsSuggest) {
    const auto check = [](const Alphabet& alphabet, std::string_view text, const Word& word) {
        EXPECT_EQ(alphabet.split(text), word) << text;
        EXPECT_EQ(alphabet.split(alphabet.spell(word)), word) << alphabet.spell(word);
    };
    check(alphabet_of({"é"}), "éa é", {"é", "a", "é"});
    check(alphabet_of({"é", "A.4"}), " A.4\t~A.4 ", {"A.4", "~A.4"});
    check(alphabet_of({"a", "b"}, {.two_way = true}), "ab~b ~a", {"a", "b", "~b", "~a"});
    check(alphabet_of({"a", "~"}, {.two_way = true}), "a~ a~a ~ a",
          {"a", "~", "a", "~a", "~", "a"});
    check(alphabet_of({"open file"}), R"("open file" "a \"b\\" x)", {"open file", R"(a "b\)", "x"});
    check(alphabet_of({"a", " "}), R"(a" "a)", {"a", " ", "a"});
    check(alphabet_of({"a", "\""}), R"("a")", {"\"", "a", "\""});
    check(alphabet_of({"ab"}, {}, true), R"(a "b)", {"a", " ", "\"", "b"});
    for (const char* empty : {"", "ε", "λ"}) {
        check(alphabet_of({"ab"}), empty, {});
        check(alphabet_of({"ab"}, {}, true), empty, {});
    }
    check(alphabet_of({"ε"}), "ε", {"ε"});
    check(alphabet_of({"ε"}), "λ", {});
    check(alphabet_of({"a"}), R"("ε")", {"ε"});
    EXPECT_THROW((void)alphabet_of({"ab"}).split(R"("open file)"), Error);
}

TEST(Alphabet, WarnsOfALetterThatIsNearALabel) {
    EXPECT_EQ(alphabet_of({"enter", "a"}).near_misses({"entre", "b", "enter", "entre", "leave"}),
              std::vector<std::string>{"no rule reads 'entre'; did you mean 'enter'?"});
}

TEST(Words, MayBeReadSeveralLettersAtATime) {
    Problem problem;
    problem.conventions.labels_are_strings = true;
    problem.add_rule("p", {}, "p", {}, {.label = "é"});
    problem.add_rule("p", {}, "p", {}, {.label = "A 4"});
    ask(problem, "p", {}, "p");
    const Word word = Alphabet{problem}.split("A 4éA 4");
    EXPECT_EQ(word_of(problem, accepts(problem, word).witness.value()), word);
    EXPECT_EQ(accepts(problem, {"A", " ", "4", "A", " "}).rejection.value().letters_read, 3);
    EXPECT_EQ(listed(Language{problem}, 3).size(), 5);
}

TEST(Determinism, NeedsDistinctLettersWhereverTwoRulesFit) {
    Problem problem;
    problem.add_rule("p", {"A"}, "q", {}, {.label = "a"});
    problem.add_rule("p", {"B"}, "q", {});
    problem.add_rule("p", {"A", "B"}, "q", {}, {.label = "ab"});
    EXPECT_EQ(find_clash(problem), std::nullopt);
    Problem strings = problem;
    strings.conventions.labels_are_strings = true;
    EXPECT_EQ(find_clash(strings), std::pair(rule_at(0), rule_at(2)));
    problem.add_rule("p", {}, "q", {},
                     {.label = "c"});  // competes with the rule that reads nothing
    EXPECT_EQ(find_clash(problem), std::pair(rule_at(1), rule_at(3)));
}

}  // namespace
}  // namespace pds::testing
