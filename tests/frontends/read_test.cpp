// Each reader is checked by what its problem looks like as `.pds`.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "texts.hpp"

namespace pds::testing {
namespace {

using namespace std::string_literals;

TEST(Source, PointsAtACharacterAndClipsLongLines) {
    EXPECT_EQ(error_of([] { parse("\n\tα <β> -> q <>\r\n"); }),
              "in:2:8: error: expected '-->' or '<-->', found '-'\n   α <β> -> q <>\n         ^");
    const std::string name(100000, 'a');
    EXPECT_LT(error_of([&] { parse("p <" + name + " ; " + name + ">"); }).size(), 300U);
}

TEST(Source, CountsLinesWithAnyEnding) {
    for (const std::string_view end : {"\n", "\r\n", "\r"}) {
        const auto parse_third = [end](std::string_view line) {
            return parse(std::string{"# one"}.append(end).append(end).append(line).append(end));
        };
        EXPECT_EQ(error_of([&] { parse_third(" ?"); }),
                  "in:3:2: error: expected a rule, 'init' or 'target', found '?'\n   ?\n   ^");
        EXPECT_TRUE(error_of([&] { parse_third("\xE9"); }).starts_with("in:3:1: "));
        EXPECT_EQ(parse_third("p <> --> q <>").line(rule_at(0)), 3U);
    }
}

TEST(Source, ChecksUtf8AtEveryOffset) {
    for (std::size_t offset = 2040; offset < 2056; ++offset) {
        const auto error_for = [offset](const std::string& bytes) {
            return error_of([&] { Source{"in", std::string(offset, ' ') + bytes}; });
        };
        EXPECT_EQ(error_for("\U0001F600é"), "no error");
        for (const char* bad : {"\xF0\x9F\x98", "\x80", "\xC0\xAF", "\xED\xA0\x80", "é\xE9 "})
            EXPECT_NE(error_for(bad).find("UTF-8"), std::string::npos) << offset << bad;
    }
}

TEST(Source, ReadsAFileThatFillsItsLastPage) {
    const std::string text = std::string(4096 - 22, ' ') + "p <> --> q <> weight 7";
    EXPECT_EQ(written(read_problem(saved("page.PDS", text))), "p <> --> q <> weight 7\n");
}

TEST(Source, KeepsItsTextWhenTheFileIsTruncated) {
    std::string text;
    for (int line = 0; line < 10000; ++line) text += "p <a> --> q <> \"x\"\n";
    const Source source = Source::open(saved("cut.pds", text));
    saved("cut.pds", "");
    EXPECT_EQ(read_problem(source).rule_count(), 10000U);
}

TEST(Source, ErrorsHaveTheirPlaceAsFields) {
    try {
        parse("\np <é> ?");
        FAIL();
    } catch (const InputError& error) {
        const Diagnostic& fault = error.diagnostic();
        EXPECT_EQ(fault.file, "in");
        EXPECT_EQ(fault.line, 2U);
        EXPECT_EQ(fault.column, 7U);
        EXPECT_EQ(fault.message, "expected '-->' or '<-->', found '?'");
    }
}

TEST(Names, AreDistinctAtEverySizeAndAmongNumerals) {
    detail::TextTable table;
    table.intern_numerals(12);
    std::vector<std::string> names{"011", "12", "-1", "1x"};
    for (std::size_t size = 0; size < 30; ++size)
        for (std::size_t at = 0; at <= size; ++at)
            names.push_back(std::string(size, '\0').replace(at, 1, at < size ? "x" : ""));
    for (std::size_t at = 0; at < names.size(); ++at) {
        const std::string padded = names[at] + std::string(detail::TextKey::padding, '?');
        EXPECT_EQ(table.intern(names[at]), 12 + at);
        EXPECT_EQ(table.intern(detail::TextKey::padded({padded.data(), names[at].size()})),
                  12 + at);
    }
    table.reserve(1000, 0);
    EXPECT_EQ(table.find(names.back()), 11 + names.size());
    EXPECT_EQ(table.intern("11"), 11U);
    EXPECT_EQ(table.find("0"), 0U);
    EXPECT_EQ(table.find("13"), std::nullopt);
}

TEST(Source, NamesWhatIsWrongWithAFile) {
    EXPECT_EQ(error_of([] { read_problem("missing.pds"); }),
              "missing.pds: error: cannot read: No such file or directory");
    EXPECT_NE(error_of([] { parse("\xFF\xFEp\0"s); }).find("UTF-8"), std::string::npos);
    EXPECT_NE(error_of([] { format_of("notes.txt"); }).find("no format"), std::string::npos);
    EXPECT_TRUE(error_of([] { parse("# one\n# caf\xE9\n"); }).starts_with("in:2:1: error: "));
    EXPECT_EQ(format_of("a.b/maze"), Format::pds);
    EXPECT_EQ(format_of("A.JFF"), Format::jff);
}

TEST(Pds, ReadsRules) {
    expect_readings(
        Format::pds,
        {
            {"p<a b>-->q<>q<*><-->r<c *>\"x\"", "p <a b> --> q <>\nq <*> <--> r <c *> \"x\"\n"},
            {"\uFEFF% one\r\np\t<a.b *> # two\r --> q <> \"\" WEIGHT +1", "p <a.b *> --> q <>\n"},
            {"p <> --> q <> weight -123456789012345678901234567890",
             "p <> --> q <> weight -123456789012345678901234567890\n"},
            {"p <> --> q <> weight 1, # c\n 0\n,4 q <> --> p <>",
             "p <> --> q <> weight 1,0,4\nq <> --> p <>\n"},
            {R"('a #b' <'it\'s' 'x' ''> --> 状態 <'\\'> "say \"\n")",
             R"('a #b' <'it\'s' x ''> --> 状態 <'\\'> "say \"\\n")"
             "\n"},
            {"init <> --> target <> weight\n<> --> atoms <>",
             "init <> --> target <>\nweight <> --> atoms <>\n"},
            {R"(p <> --> q <> "x" AT "C:\a.c:1" weight 2 at <> --> q <> weight 3 at "b")",
             "p <> --> q <> \"x\" weight 2 at \"C:\\\\a.c:1\"\nat <> --> q <> weight 3 at \"b\"\n"},
            {"ATOMS f x, y p <f> --> p <>", "atoms f x\natoms f y\np <f> --> p <>\n"},
            {"states p, q symbols a", "states p, q\nsymbols a\n"},
        });
}

TEST(Pds, ReadsMoped) {
    expect_readings(
        Format::pds,
        {
            {"{ a comment\n(p <a b>)\n} another\np <a> --> p <b>",
             "init p <a b>\n\np <a> --> p <b>\n"},
            {"(p <a>) p <a> { why\n --> p <> \"C:\\\" p <> --> p <> \"\"",
             "init p <a>\n\np <a> --> p <> \"C:\\\\\"\np <> --> p <>\n"},
            {R"((p <a>) p <a> --> p <> "\"")", "init p <a>\n\np <a> --> p <> \"\\\"\"\n"},
            {"(p #)\n ATOMS p p\n ATOMS # #\n ATOMS m m, x\np <#> --> p <m #> % why",
             "init p <'#'>\natoms m x\n\np <'#'> --> p <m '#'>\n"},
            {"(p. <a..b>) p. <a..b> --> q <>", "init 'p.' <'a..b'>\n\n'p.' <'a..b'> --> q <>\n"},
            {"(p <a>) target p <a.+> target p:b. p <b.> --> p <>",
             "init p <a>\ntarget p <a . .*>\ntarget p <'b.' .*>\n\np <'b.'> --> p <>\n"},
        });
}

TEST(Pds, ReadsSets) {
    expect_readings(
        Format::pds,
        {
            {"Init p <a.*> init [p, q] <>",
             "init p <a .*>\ninit [p, q] <>\nstates p, q\nsymbols a\n"},
            {"target . <[a, b] [^a]? c+>", "target . <[a, b] [^a]? c c*>\nsymbols a, b, c\n"},
            {"init p <a (b | c d) | >", "init p <(a (b | c d))?>\nstates p\nsymbols a, b, c, d\n"},
            {"target p:a", "target p <a .*>\nstates p\nsymbols a\n"},
            {"target [] <a>", "target [] <>  # the empty set\nsymbols a\n"},
            {"init p <" + std::string(1000, '(') + "a" + std::string(1000, ')') + ">",
             "init p <a>\nstates p\nsymbols a\n"},
        });
}

TEST(Pds, RecordsTheLineOfEachRule) {
    const Problem problem = parse(
        "# c\np\n<> --> q <>\ninit\np <> p <> --> q <>\r\n\r\nweight\n<> --> q <> weight\n2 q <> "
        "--> q <>");
    std::vector<std::uint32_t> lines;
    problem.for_each_rule([&](RuleId id) { lines.push_back(problem.line(id)); });
    EXPECT_EQ(lines, (std::vector<std::uint32_t>{2, 5, 7, 9}));
}

// Stored certificates refer to these numbers, so they must never change.
TEST(Pds, NumbersTheNodesOfASetInAFixedWay) {
    const ConfigSet set = *parse("init p <a b* (c | .)+ d? | e*> init q:a").initial;
    std::string shape;
    for (const auto& [from, symbols, to] : set.edges())
        shape +=
            std::to_string(index(from)) + (symbols ? ">" : "=") + std::to_string(index(to)) + ' ';
    for (const ConfigSet::Start& start : set.starts())
        shape += 's' + std::to_string(index(start.node));
    for (std::size_t node = 0; node < set.node_count(); ++node)
        if (set.accepts(make_id<SetNode>(node))) shape += 'f' + std::to_string(node);
    EXPECT_EQ(shape, "0>1 1>1 1=2 2>4 4=3 2>5 5=3 3=2 3>6 3=6 0=7 7>7 8>9 9>9 s0s8f6f7f9");
}

TEST(Pds, ReportsFaults) {
    expect_faults(
        Format::pds,
        {
            {"", "1:1", "empty"},
            {"# only a comment\n", "1:17", "empty"},
            {"p <a> --> q <b\n\n", "1:15", "found the end of the input"},
            {"p <a> --> q <> r", "1:17", "'<' after the state 'r'"},
            {"p <a\u00A0b> --> q <>", "1:5", "no-break space (U+00A0)"},
            {"p\u200Bq <a> --> q <>", "1:2", "invisible space (U+200B)"},
            {"p <a\uFE0F> --> q <>", "1:5", "invisible space (U+FE0F)"},
            {"atoms f\np <f> --> q <>", "2:1", "a proposition, found the start of a rule"},
            {"p\0 \0<\0"s, "1:2", "UTF-16"},
            {"p <a> → q <>", "1:7", "U+2192"},
            {"p <* a> --> q <>", "1:6", "'*' comes last"},
            {"p <a> --> q <*>", "1:14", "only if it is on the left"},
            {"p <*> <--> q <>", "1:4", "no mirror"},
            {"p <a.*> --> q <>", "1:5", "found '.'"},
            {"p <'a> --> q <>\n'", "1:4", "not closed"},
            {"p <> --> q <> weight 1.5", "1:22", "integers"},
            {"p <> --> q <> weight 1,", "1:24", "expected an integer"},
            {"p <> --> q <> weight 1,-2", "1:22", "negative"},
            {"p <> --> q <> weight 1 weight 2", "1:24", "one weight"},
            {"p <> --> q <> weight 1 \"x\"", "1:24", "before its weight"},
            {"p <> --> q <> at main.c", "1:18", "a location in double quotes"},
            {R"(p <> --> q <> at "a" at "b")", "1:22", "one location"},
            {"inti p <a>", "1:1", "expected 'init'"},
            {"init p <*>", "1:9", "any stack is '.*'"},
            {"init p <(a>", "1:11", "')'"},
            {"init p <a)>", "1:10", "'>'"},
            {"init p <" + std::string(1001, '('), "1:1009", "nested deeper"},
            {"{p, q} <a> --> r <>", "1:1", "found '{'"},
            {"(p <a>) global bool l;", "1:9", "variables"},
            {"(p <a>) p <a> --> q <> (l & !l')", "1:24", "guards"},
            {"(p (l) <a>)", "1:4", "guards"},
        });
}

TEST(TypedSets, NeedNamesThatTheSystemHas) {
    Problem problem = parse("p <right0> --> q <up0>");
    replace_sets(problem, {"p:right0", " . <up0*> "});
    EXPECT_EQ(written(problem), "init p <right0 .*>\ntarget . <up0*>\n\np <right0> --> q <up0>\n");
    for (const Fault& fault :
         {Fault{"q:rigth0", "1:3", "no symbol 'rigth0'; did you mean 'right0'?"},
          Fault{"[p, Q] <>", "1:5", "no state 'Q'"}, Fault{"p", "1:2", "expected a stack"},
          Fault{"p <up0 *>", "1:8", "write '.*'"}, Fault{"p <> q <>", "1:6", "the end of the set"}})
        EXPECT_TRUE(fault.is_reported_by(error_of([&] { read_set(fault.input, problem, "in"); })))
            << fault.input;
}

TEST(TypedSets, MayUseTheNamesThatAFileDeclares) {
    Problem problem = parse("p <a> --> q <>");
    replace_sets(problem,
                 {"r <z>", '@' + saved("text form", "# c\n< [p, \"r\"] , [a]? [z] > | <q, >")});
    EXPECT_EQ(written(problem),
              "init r <z>\ntarget [p, r] <a? z>\ntarget q <>\n\np <a> --> q <>\n");
}

TEST(TypedSets, MayUseAHashThatIsASymbol) {
    const Problem problem = parse("(p #) p <#> --> q <a #>");
    const WrittenQuery query =
        read_query_lines(Source{"in", "p:# -> q <a #> # why"}, problem).at(0);
    EXPECT_EQ(query.text, "p:# -> q <a #>");
    EXPECT_TRUE(query.target.contains(problem.configuration_named("q", {"a", "#"})));
}

TEST(Queries, AreOneToALine) {
    Problem problem = parse("p <a> --> '#' <>");
    const std::string file = '@' + saved("query set", "<p, [a]>");
    const std::vector<WrittenQuery> queries = read_query_lines(
        Source{"in", "# c\r\n\r\n p:a->'#' <> # why\r\n" + file + " -> " + file}, problem);
    ASSERT_EQ(queries.size(), 2U);
    EXPECT_EQ(queries[0].text, "p:a->'#' <>");
    EXPECT_TRUE(queries[0].target.contains(problem.configuration("#", {})));
    EXPECT_TRUE(queries[1].initial.contains(problem.configuration("p", {"a"})));
}

TEST(Queries, LeaveEachOtherAlone) {
    const Problem problem = parse("p <a> --> q <>");
    const std::string file = '@' + saved("new symbol", "<p, [b]>");
    const std::vector<WrittenQuery> queries = read_query_lines(
        Source{"in", "\np <a>\n" + file + " -> q <b>\nq <b> -> p <>\np:a -> q <>"}, problem);
    ASSERT_EQ(queries.size(), 4U);
    EXPECT_TRUE(
        (Fault{"", "2:6", "'->' between the two sets, found the end of the line"}.is_reported_by(
            queries[0].error->what())));
    EXPECT_EQ(queries[1].new_names.symbols, std::vector<std::string>{"b"});
    EXPECT_TRUE((Fault{"", "4:4", "no symbol 'b'"}.is_reported_by(queries[2].error->what())));
    EXPECT_FALSE(queries[3].error);
    EXPECT_TRUE(queries[3].new_names.empty());
}

}  // namespace
}  // namespace pds::testing
