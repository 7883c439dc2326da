#include "pds/cfl.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <string>

#include "pairs/naive_cfl.hpp"
#include "support/random_problem.hpp"

namespace pds::testing {
namespace {

using cfl::NodeId;
using ::testing::HasSubstr;

cfl::Graph graph_of(const std::string& text) {
    return cfl::read_graph({"graph", text});
}

cfl::Grammar grammar_of(const std::string& text) {
    return cfl::read_grammar({"grammar", text});
}

std::string pairs_of(const std::string& graph_text, const std::string& grammar_text) {
    const cfl::Graph graph = graph_of(graph_text);
    std::string pairs;
    cfl::Relation{graph, grammar_of(grammar_text)}.for_each(
        [&](NodeId source, std::span<const NodeId> targets) {
            for (const NodeId target : targets)
                pairs.append(graph.nodes[source]).append(graph.nodes[target]).append(" ");
        });
    return pairs;
}

std::string random_graph(Dice& dice, std::size_t nodes, std::size_t edges,
                         const std::vector<std::string>& labels) {
    std::string text;
    for (std::size_t edge = 0; edge < edges; ++edge) {
        text += std::to_string(dice.below(nodes)) + ' ';
        text += std::to_string(dice.below(nodes)) + ' ';
        text += labels[dice.below(labels.size())] + ' ';
        text += std::to_string(dice.below(2)) + '\n';
    }
    return text;
}

std::string random_grammar(Dice& dice) {
    const std::array<std::string, 5> lefts{"S", "T", "X_i", "U", "Y_i"};
    const std::array<std::string, 4> terminals{"a", "b", "f_i", "g_i"};
    const std::size_t left_count = 1 + dice.below(lefts.size());
    std::string text;
    for (std::size_t count = left_count + dice.below(7); count-- > 0;) {
        text += lefts.at(count % left_count) + " ->";
        for (std::size_t size = dice.below(5); size-- > 0;)
            text += ' ' + (dice.one_in(2) ? lefts.at(dice.below(left_count))
                                          : terminals.at(dice.below(terminals.size())));
        text += '\n';
    }
    return text;
}

/// A path must be as short as the naive one, and as a graph of its own must spell a word.
void check_path(const cfl::Graph& graph, const cfl::Grammar& grammar, const cfl::Path& path,
                std::size_t length) {
    ASSERT_EQ(path.length, static_cast<std::int64_t>(length));
    if (length > 12) return;
    cfl::Graph line{.labels = graph.labels, .indices = graph.indices};
    line.nodes.intern_numerals(length + 1);
    NodeId at = path.from;
    path.for_each_step([&](cfl::PathStep step) {
        const cfl::Graph::Edge& edge = graph.edges[step.edge];
        EXPECT_EQ(std::exchange(at, edge.to), edge.from);
        line.edges.push_back({make_id<NodeId>(line.edges.size()),
                              make_id<NodeId>(line.edges.size() + 1), edge.label, edge.index});
        return true;
    });
    EXPECT_EQ(at, path.to);
    EXPECT_TRUE(naive_distances(line, grammar).contains({NodeId{0}, make_id<NodeId>(length)}));
}

void check_against_naive(const std::string& graph_text, const std::string& grammar_text,
                         Dice& dice) {
    SCOPED_TRACE(grammar_text + '\n' + graph_text);
    const cfl::Graph graph = graph_of(graph_text);
    const cfl::Grammar grammar = grammar_of(grammar_text);
    cfl::Options options{.threads = 1};
    Distances expected = naive_distances(graph, grammar);
    const auto some = make_id<NodeId>(dice.below(graph.nodes.size()));
    if (dice.one_in(4)) options.sources = {some};
    if (dice.one_in(4)) options.targets = {some};
    std::erase_if(expected, [&](const auto& pair) {
        return (options.sources && pair.first.first != some) ||
               (options.targets && pair.first.second != some);
    });

    const cfl::Relation relation{graph, grammar, options};
    ASSERT_EQ(relation.count(), expected.size());
    auto next = expected.begin();
    relation.for_each([&](NodeId source, std::span<const NodeId> targets) {
        for (const NodeId target : targets) {
            ASSERT_NE(next, expected.end());
            ASSERT_EQ(std::pair(source, target), next++->first);
        }
    });
    ASSERT_EQ(next, expected.end());
    ASSERT_EQ(cfl::shortest_path(graph, grammar, options).has_value(), !expected.empty());
    if (expected.empty()) return;
    const auto& [pair, length] =
        *std::next(expected.begin(), static_cast<std::ptrdiff_t>(dice.below(expected.size())));
    check_path(graph, grammar, relation.path(pair.first, pair.second).value(), length);
}

TEST(Cfl, RandomGrammarsAgreeWithANaiveSolver) {
    for (std::uint64_t seed = 0; seed < rounds(1500) && !HasFailure(); ++seed) {
        Dice dice{seed};
        const std::string grammar = random_grammar(dice);
        const std::size_t nodes = 2 + dice.below(8);
        check_against_naive(
            random_graph(dice, nodes, nodes + dice.below(2 * nodes), {"a", "b", "f_i", "g_i"}),
            grammar, dice);
    }
}

struct Language {
    std::size_t state_count;  ///< that its machine needs
    std::vector<std::string> labels;
    std::vector<std::string> grammars;
};

const std::vector<Language> languages{
    {1,
     {"a", "in_i", "out_i"},
     {"S -> S S | a | in_i S out_i | epsilon", "S -> a S | in_i S out_i S |",
      "S -> S a | S in_i S out_i |", "S -> S in_i S out_i S | S a S |",
      "S -> T S |\nT -> a | in_i S out_i", "S S S\nS C_i out_i\nS a\nS\nC_i in_i S",
      "S -> T U | a | in_i T out_i |\nT -> U S | a | in_i U out_i |\nU -> S T | a | in_i S out_i |",
      "S -> S S | a | in_0 S out_0 | in_1 S out_1 |"}},
    {4,
     {"a", "in_i", "out_i"},
     {"S -> P N\nP -> B P | out_i P |\nN -> B N | in_i N |\nB -> B B | in_i B out_i | a |"}},
    {5,
     {"a", "b", "d", "e", "f_i", "g_i"},
     {"V -> B V | V A | g_i V f_i | M |\nM -> e V d\nA -> A A | a M | a |\nB -> B B | M b | b |",
      "V -> B V A | g_i V f_i | M |\nM -> e V d\nA -> a M A | a A |\nB -> B M b | B b |",
      "V -> B W A\nW -> g_i V f_i | N\nN -> e V d |\nA -> a N A |\nB -> N b B |"}},
    {5,
     {"new", "wen", "a", "b", "load_i", "daol_i", "store_i", "erots_i"},
     {"P -> new | a P | load_i P F store_i P\nF -> wen | F b | F erots_i P F daol_i",
      "P -> H new\nH -> a H | load_i A store_i H |\nA -> P F\nF -> wen G\n"
      "G -> b G | erots_i A daol_i G |"}}};

TEST(Cfl, ALanguageGetsOneSmallMachineHoweverItIsWritten) {
    for (const Language& language : languages) {
        std::string loops;  // on one node, the product is the machine
        for (const std::string& label : language.labels)
            loops.append("n n ").append(label).append(" 0\nn n ").append(label).append(" 1\n");
        for (const std::string& grammar : language.grammars)
            EXPECT_EQ(cfl::to_problem(graph_of(loops), grammar_of(grammar)).states.size(),
                      language.state_count)
                << grammar;
    }
}

TEST(Cfl, TheAnalysesAgreeWithANaiveSolverOnLargerGraphs) {
    for (std::uint64_t seed = 0; seed < rounds(8) && !HasFailure(); ++seed) {
        Dice dice{seed};
        const Language& language = languages[seed % languages.size()];
        const std::string graph =
            random_graph(dice, 150, 110 + (35 * language.labels.size()), language.labels);
        check_against_naive(graph, language.grammars.front(), dice);
        for (const std::string& grammar : language.grammars)
            EXPECT_EQ(pairs_of(graph, grammar), pairs_of(graph, language.grammars.front()));
    }
}

TEST(Cfl, FamiliesThatNestWithinThemselvesAgreeWithANaiveSolver) {
    const std::vector<std::string> grammars{
        "S -> X_i\nX_i -> f_i X_i g_i | a", "S -> X_i S |\nX_i -> a X_i b | f_i S g_i | g_i",
        "S -> f_i X_i | a\nX_i -> a X_i S b X_i | g_i T f_i |\nT -> X_i X_i | f_i T g_i",
        "X_i -> Y_i X_i Y_i | f_i\nY_i -> g_i | S\nS -> a X_i b | b"};
    for (std::uint64_t seed = 0; seed < rounds(200) && !HasFailure(); ++seed) {
        Dice dice{seed};
        check_against_naive(random_graph(dice, 14, 30, {"a", "b", "f_i", "g_i"}),
                            grammars[seed % grammars.size()], dice);
    }
}

TEST(Cfl, AnIndexCostsOnlyWhatItsEdgesReach) {
    const auto states_for = [](int size) {
        std::string graph;
        for (int at = 0; at < size; ++at)
            graph +=
                fmt::format("p{0} q{0} a\nq{0} r{0} f_{0}\nr{0} s{0} g_{0}\ns{0} t{0} b\n", at);
        return cfl::to_problem(graph_of(graph), grammar_of("X_i -> a X_i b | f_i X_i g_i |"))
            .states.size();
    };
    EXPECT_EQ(states_for(100), 10 * states_for(10));
}

TEST(Cfl, CountsALongNarrowGraphInAFewSweeps) {
    constexpr std::uint64_t diamonds = 20'000;
    std::string text;
    for (std::uint64_t at = 0; at < diamonds; ++at)
        text += fmt::format("n{0} l{0} a\nn{0} r{0} a\nl{0} n{1} a\nr{0} n{1} a\n", at, at + 1);
    const cfl::Graph graph = graph_of(text);
    const std::uint64_t nodes = graph.nodes.size();
    const cfl::Relation relation{graph, grammar_of("S -> a S |"), {.threads = 1}};
    EXPECT_EQ(relation.count({.work_limit = 40 * nodes}), (nodes * (nodes + 1) / 2) - diamonds);
}

TEST(Cfl, ManyEntriesAlongOneChainNeedLittleMemory) {
    constexpr std::uint64_t calls = 30'000;
    std::string text;
    for (std::uint64_t at = 0; at < calls; ++at)
        text += fmt::format("c{0} n{0} f_{0}\nn{0} n{1} a\nn{2} r{0} g_{0}\n", at, at + 1, calls);
    const cfl::Relation relation{graph_of(text),
                                 grammar_of("S -> f_i A g_i\nA -> a A | S A |"),
                                 {.budget = {.memory_limit = 30'000'000}}};
    EXPECT_EQ(relation.count(), calls);
}

TEST(Cfl, APathMayBeExponentiallyLongOrHaveExponentiallyManyEmptyParts) {
    std::string doubling;
    for (int level = 70; level > 0; --level)
        doubling += "A" + std::to_string(level) + " -> A" + std::to_string(level - 1) + " A" +
                    std::to_string(level - 1) + '\n';
    const cfl::Graph loop = graph_of("n n a");
    EXPECT_EQ(cfl::shortest_path(loop, grammar_of(doubling + "A0 -> a"))->length.to_string(),
              "1180591620717411303424");
    std::size_t steps = 0;
    cfl::shortest_path(loop, grammar_of("S -> A70 a\n" + doubling + "A0 -> a |"))
        ->for_each_step([&](cfl::PathStep) { return ++steps > 0; });
    EXPECT_EQ(steps, 1);
}

TEST(CflFormats, AllSpellingsOfAnEdgeListAgree) {
    const std::string grammar = "S -> f_i a g_i";
    for (const char* graph :
         {"p\tq\tf_i\t7\nq\tr\ta\t3\nr\ts\tg_i\t7\nr\tt\tg_i\t8",
          "p q f_7\nq r a\nr s g_7\nr t g_8\n",
          "\xEF\xBB\xBFsource,target,label\r\n\"p\",\"q\",\"f_7\"\r\nq, r, a,\r\n\r\nr,s,g_i,7\r\n",
          "# a comment\np q f_7 # another\rq r a\rr s g_7"})
        EXPECT_EQ(pairs_of(graph, grammar), "ps ") << graph;
    EXPECT_EQ(pairs_of("p q f_i 7\np r f_i 8", "S -> f_7"), "pq ");
}

TEST(CflFormats, ANodeInATableMayHaveSpaces) {
    EXPECT_EQ(pairs_of("int x\ty\ta\ny\tf(x, y) \ta", "S -> a a"), "int xf(x, y) ");
    EXPECT_EQ(pairs_of("x,int y,a\nint y, z, a", "S -> a a"), "xz ");
    EXPECT_EQ(pairs_of("p\tq\ta\nq r\ta\nr s a\t# a\tb\ns t a # c\td\te", "S -> a a a a"), "pt ");
}

TEST(CflFormats, ReversedEdgesAreImpliedUnlessTheGraphHasThem) {
    EXPECT_EQ(pairs_of("p q a\nr q a", "S -> a a_r"), "pp pr rp rr ");
    EXPECT_EQ(pairs_of("p q a\nq s a_r", "S -> a a_r"), "ps ");
    EXPECT_EQ(pairs_of("p q f_1\nr q f_1\ns q f_2", "S -> f_i f_r_i"), "pp pr rp rr ss ");
    EXPECT_EQ(pairs_of("p q f_1\nq r f_1_r\nq s f_r_2", "S -> f_i f_r_i"), "pr ");
}

TEST(CflFormats, AllSpellingsOfAGrammarAgree) {
    for (const char* grammar :
         {"S->a S b|epsilon", "S → a S b\r\n  | ε # nothing\r\n",
          "S ::= 'a' S \"b\"\nS ::=", "S a S b\nS",
          "Production:\nT\ta\tS\nS\tT\tb\nS\n\nInsert:\nS,\tT\nFollow:\nT\nCount:\nS\n",
          "T a S\nS T b\nS\nCount: S"})
        EXPECT_EQ(pairs_of("p q a\nq r b", grammar), "pp pr qq rr ") << grammar;
    EXPECT_EQ(pairs_of("p q a\nq r b", "A a\nB b\nCount:\nA, B"), "pq qr ");
    EXPECT_EQ(pairs_of("p q n\nq r e\ns p e", "n n e"), "pq pr ")
        << "an edge may bear a nonterminal";
}

template <typename Read>
std::string error_of(Read read, const std::string& text) {
    try {
        read(text);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(CflFormats, ErrorsNameThePlaceAndTheCause) {
    EXPECT_THAT(error_of(graph_of, "0 1 a\n1 2"),
                HasSubstr("2:4: error: expected the edge's label"));
    EXPECT_THAT(error_of(graph_of, "0 1 f_i\n"), HasSubstr("1:8: error: expected an index"));
    EXPECT_THAT(error_of(graph_of, "0 1 a 2 3"),
                HasSubstr("1:9: error: expected the end of the line"));
    EXPECT_THAT(error_of(graph_of, "0\u00A01 a"), HasSubstr("no-break space"));
    EXPECT_THAT(error_of(graph_of, "0 \"1 a\n"), HasSubstr("1:3: error: this quote is not closed"));
    EXPECT_THAT(error_of(graph_of, "0;1;a"), HasSubstr("1:2: error: columns are split by"));
    EXPECT_THAT(error_of(graph_of, "from,label,to\n0,a,1"), HasSubstr("must be in the order"));
    EXPECT_THAT(error_of(grammar_of, "# none\n"), HasSubstr("no productions"));
    EXPECT_THAT(error_of(grammar_of, "S -> a\nT b"),
                HasSubstr("2:1: error: either every production"));
    EXPECT_THAT(error_of(grammar_of, "S a | b"), HasSubstr("1:5: error: '|' goes on"));
    EXPECT_THAT(error_of(grammar_of, "S = a"), HasSubstr("1:3: error: expected '->'"));
    EXPECT_THAT(error_of(grammar_of, "S -> a -> b"), HasSubstr("1:8: error: expected a symbol or"));
    EXPECT_THAT(error_of(grammar_of, "Flow a\nCount:\nFlwo"),
                HasSubstr("3:1: error: the grammar has no"));
}

TEST(CflFormats, OnlyALikelySlipGetsAWarning) {
    const auto warnings = [](const std::string& grammar) {
        std::string all;
        cfl::read_grammar({"grammar", grammar}, graph_of("0 1 assign\n1 2 call_3"),
                          [&](const Warning& warning) { all += warning.text(); });
        return all;
    };
    EXPECT_EQ(warnings("S -> assign | call_i S ret_i"), "");
    EXPECT_EQ(warnings("S -> assign"), "");
    EXPECT_THAT(warnings("S -> asign call_i"),
                HasSubstr("1:6: warning: 'asign' has no production and "
                          "no edge; did you mean 'assign'?"));
    EXPECT_THAT(warnings("Flow -> assign call_i Flows"), HasSubstr("did you mean 'Flow'?"));
}

TEST(Cfl, RefusesIdsThatDoNotExist) {
    cfl::Graph graph = graph_of("0 1 a");
    const cfl::Grammar grammar = grammar_of("S -> a");
    EXPECT_THROW(cfl::Relation(graph, grammar, {.sources = {{NodeId{2}}}}), Error);
    EXPECT_THROW(cfl::Relation(graph, {}), Error);
    graph.edges.push_back({NodeId{0}, NodeId{5}});
    EXPECT_THROW(cfl::Relation(graph, grammar), Error);
}

}  // namespace
}  // namespace pds::testing
