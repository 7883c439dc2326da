// Pictures of systems, automata and runs.
#include <array>
#include <pugixml.hpp>
#include <random>
#include <set>

#include "draw/parsed.hpp"

namespace pds::draw {
namespace {

TEST(System, PutsRulesOnTheEdgesBetweenStates) {
    const Parsed graph = parse(draw_system(system_of(R"(
        init p <a> target r <.*>
        p <a> --> q <b a> "x" weight 3   p <b> --> q <>   q <> <--> r <a>   r <*> --> r <b *>)"),
                                           {}));
    EXPECT_THAT(graph.nodes, UnorderedElementsAre("p\\nstart", "r\\ntarget", "q"));
    EXPECT_THAT(graph.edges,
                UnorderedElementsAre("p |x: <a> → <b a>, weight 3\\n<b> → <>, weight 1| q",
                                     "q |<> ↔ <a>, weight 1| r", "r |<*> → <b *>, weight 1| r"));
}

constexpr std::string_view program = R"(
    init q <main> target q <end>
    q <main> --> q <f back>   q <f> --> q <g>   q <g> --> q <>   q <back> --> q <end>)";

TEST(System, ShowsAProgramByItsHeads) {
    EXPECT_THAT(parse(draw_system(system_of(program), {})).edges,
                UnorderedElementsAre("q <main> |<main> → <f back>| q <f>", "q <main> || q <back>",
                                     "q <f> |<f> → <g>| q <g>", "q <g> |<g> → <>| q <…>",
                                     "q <back> |<back> → <end>| q <end>"));
    EXPECT_THAT(parse(draw_system(system_of(program), {.nodes = NodeKind::states})).nodes,
                ElementsAre("q\\nstart, target"));
}

TEST(Automaton, SetsAddedTransitionsApart) {
    const Problem problem = system_of("init p <a> target q <b> p <a> --> q <b>");
    const Parsed post = parse(draw_automaton(problem, Direction::forward, {}));
    EXPECT_THAT(post.edges, UnorderedElementsAre("p |a| s0", "q |b| s0"));
    EXPECT_THAT(post.dashed, ElementsAre("q |b| s0"));
    EXPECT_THAT(parse(draw_automaton(problem, Direction::backward, {})).dashed,
                ElementsAre("p |a| s0"));
}

TEST(Automaton, DashesAnAddedTransitionThatReadsAGivenSymbol) {
    const Parsed post =
        parse(draw_automaton(system_of("init p <a> p <a> --> p <a a>"), Direction::forward, {}));
    EXPECT_EQ(post.dashed.size() + 1, post.edges.size());
    const Problem given = system_of("init p <a [a, b]* .> target q <c>");
    EXPECT_THAT(parse(draw_automaton(given, Direction::forward, {})).dashed, ElementsAre());
}

/// Reads a configuration as a person would from the picture. All names are one letter.
bool picture_accepts(const Diagram& picture, char state, std::string_view stack) {
    std::set<diagram::NodeId> reached;
    for (std::size_t node = 0; node < picture.nodes.size(); ++node)
        if (picture.nodes[node].text.find(state) != std::string::npos)
            reached.insert(make_id<diagram::NodeId>(node));
    for (const char symbol : stack) {
        std::set<diagram::NodeId> next;
        for (const diagram::Edge& edge : picture.edges) {
            const bool reads = edge.text.find(symbol) != std::string::npos;
            if (reads && reached.contains(edge.from)) next.insert(edge.to);
        }
        reached = next;
    }
    return std::ranges::any_of(reached, [&](diagram::NodeId node) {
        return std::ranges::count(picture.nodes[index(node)].look, "peripheries",
                                  &diagram::Look::value_type::first) > 0;
    });
}

TEST(Automaton, AcceptsWhatTheStartReaches) {
    std::mt19937 random = seeded(7);
    const auto place = [&random] {
        const char state = "pqr"[random() % 3];
        return fmt::format("{} <{}>", state, std::array{"", "A", "B", "A B", "B B"}[random() % 5]);
    };
    for (int round = 0; round < 100; ++round) {
        std::string text = "init p <A>";
        for (int rule = 0; rule < 5; ++rule)
            text.append(" ")
                .append(place())
                .append(random() % 3 == 0 ? " <--> " : " --> ")
                .append(place());
        Problem problem = system_of(text);
        const Diagram picture = draw_automaton(problem, Direction::forward, {}).frames.front();
        for (const std::string_view state : {"p", "q", "r"}) {
            for (const std::string_view stack : {"", "A", "B", "AA", "AB", "BA", "BBA"}) {
                std::vector<std::string_view> symbols;
                for (const char& symbol : stack) symbols.emplace_back(&symbol, 1);
                problem.target = ConfigSet::of(problem.configuration(state, symbols));
                EXPECT_EQ(picture_accepts(picture, state.front(), stack),
                          solve(problem).verdict == Verdict::reachable)
                    << text << ": " << state << ' ' << stack;
            }
        }
    }
}

TEST(Witness, NumbersTheStepsAndFollowsAReturn) {
    const Problem problem = system_of(program);
    const Parsed graph =
        parse(draw_run(problem, solve(problem, {.objective = Objective::shortest}), {}));
    EXPECT_THAT(graph.thick, IsSupersetOf({"q <main> |(1) <main> → <f back>| q <f>",
                                           "q <g> |(3) <g> → <>| q <back>"}));
    EXPECT_EQ(std::ranges::count(graph.nodes, "back"), 3);  // in the stacks after steps 1 to 3
}

TEST(Witness, KeepsTheNumbersOfEveryReturnToOneHead) {
    const Problem problem = system_of(R"(init q <m> target r <end>
        q <m> --> q <f b> "a"  q <f> --> q <>  q <b> --> q <f b> "b"  q <b> --> r <end> "c")");
    Answer answer;
    answer.witness.emplace().start = problem.configuration_named("q", {"m"});
    answer.witness->add_part(
        std::vector<Witness::Item>{rule_at(0), rule_at(1), rule_at(2), rule_at(1), rule_at(3)});
    EXPECT_THAT(parse(draw_run(problem, answer, {.nodes = NodeKind::heads})).thick,
                Contains(testing::AllOf(HasSubstr("(2"), HasSubstr("4)"))));
}

TEST(Witness, ShowsAnExponentialRunAsAProgram) {
    std::string text = "init q <a40> target q <> q <a0> --> q <>";
    for (int level = 1; level <= 40; ++level)
        text += fmt::format(" q <a{0}> --> q <a{1} a{1}>", level, level - 1);
    const Problem problem = system_of(text);
    EXPECT_THAT(
        parse(draw_run(problem, solve(problem, {.objective = Objective::shortest}), {})).nodes,
        IsSupersetOf(
            {HasSubstr("in 2199023255551 steps"), HasSubstr("run = "), HasSubstr("stack height")}));
    EXPECT_THAT(
        parse(draw_run(problem, solve(problem, {.objective = Objective::shortest}), {})).nodes,
        Contains("41"));
}

TEST(Witness, OfAHugeRouteKeepsTheEndAndTheChangesOfState) {
    std::string text = "init p <n0> target q <n300>";
    for (int point = 0; point < 300; ++point)
        text += fmt::format("\n{} <n{}> --> {} <n{}>", point <= 50 ? 'p' : 'q', point,
                            point < 50 ? 'p' : 'q', point + 1);
    Problem problem = system_of(text);
    problem.add_rule("q", {"n300"}, "q", {"end"}, {.label = "open", .location = "main.c:12"});
    problem.target = ConfigSet::of(problem.configuration("q", {"end"}));
    const Parsed graph = parse(draw_run(problem, solve(problem), {}));
    EXPECT_THAT(graph.edges, IsSupersetOf({"p <n0> |50 steps| (51) <n50> → <n51>, to q",
                                           "(301) open: <n300> → <end> at main.c:12 || q <end>"}));
}

TEST(Witness, MarksWhereAMonitorMoves) {
    const Problem monitor = system_of(
        R"(init ok <> target bad <> ok <> --> jail <> "chroot" jail <> --> bad <> "open")");
    for (const int length : {9, 200}) {
        std::string text = "init p <n0>";
        for (int point = 0; point < length; ++point) {
            const char* label = point == 2 ? R"("chroot")" : "";
            text += fmt::format("\np <n{}> --> p <n{}> {}", point, point + 1,
                                point + 1 == length ? R"("open")" : label);
        }
        const Problem problem = system_of(text);
        const Parsed graph =
            parse(draw_violation(problem, monitor, MonitoredSystem{problem, monitor}.check(), {}));
        EXPECT_THAT(graph.edges, Contains(testing::AllOf(HasSubstr("(3"), HasSubstr("⇒ jail"))));
        EXPECT_THAT(graph.edges, Contains(testing::AllOf(HasSubstr("open"), HasSubstr("⇒ bad"))));
    }
}

Problem palindromes() {
    return read_problem(EXAMPLES "/palindromes.jff");
}

Drawing reading_of(const Word& word) {
    const Problem problem = palindromes();
    return draw_word(problem, word, accepts(problem, word), {});
}

TEST(Textbook, HasAStartArrowDoubleCirclesAndEpsilons) {
    const Drawing drawing = draw_system(palindromes(), {});
    EXPECT_THAT(parse(drawing).edges,
                IsSupersetOf({" || push", "push |ε, ε → ε| match", "match |ε, Z → Z| done",
                              "push |a, ε → A\\nb, ε → B| push"}));
    for (const diagram::Node& node : drawing.frames.front().nodes)
        EXPECT_EQ(node.outline == diagram::Outline::two_rings, node.text == "done");
    const Problem finite = system_of(R"(p <> --> q <> "a"  p <> --> q <> " ")");
    EXPECT_THAT(parse(draw_system(finite, {.notation = Notation::textbook})).edges,
                ElementsAre("p |a, ␣| q"));
}

TEST(Textbook, KeepsTheAuthorsLayoutWithLabelsApart) {
    std::mt19937 random = seeded(9);
    for (int round = 0; round < 30; ++round) {
        Problem problem;
        Settings settings{.notation = Notation::textbook};
        for (int state = 0; state < 5; ++state) {
            problem.states.intern(fmt::format("q{}", state));
            settings.positions.push_back({50.0 * state, static_cast<double>(random() % 150)});
        }
        for (int rule = 0; rule < 12; ++rule)
            problem.add_rule(fmt::format("q{}", random() % 5), {"Z"},
                             fmt::format("q{}", random() % 5), {"A", "Z"}, {.label = "a"});
        const Diagram picture = draw_system(problem, settings).frames.front();
        const double scale = picture.nodes[1].box.centre.x / 50;
        std::vector<diagram::Rect> taken;
        for (std::size_t state = 0; state < 5; ++state) {
            taken.push_back(picture.nodes[state].box);
            EXPECT_LT(length(taken.back().centre - settings.positions[state] * scale), 0.01);
        }
        for (const diagram::Edge& edge : picture.edges) {
            const diagram::Rect label{edge.course.text_at,
                                      diagram::text_size(edge.text, diagram::edge_font_size)};
            for (const diagram::Rect& box : taken) EXPECT_FALSE(box.overlaps(label)) << round;
            taken.push_back(label);
        }
    }
}

TEST(Word, HasAFrameAStepWithTheTapeAndTheStack) {
    const Drawing drawing = reading_of({"a", "b", "b", "a"});
    ASSERT_EQ(drawing.frames.size(), 7);
    EXPECT_FALSE(drawing.failure);
    EXPECT_THAT(texts_of(drawing.frames[2]), ElementsAre("push", "", "match", "done", "input", "a",
                                                         "b", "b", "a", "Z", "A", "B", "stack"));
    EXPECT_THAT(Parsed{drawing.frames[3]}.thick, ElementsAre("push |ε, ε → ε| match"));
    EXPECT_EQ(drawing.frames.back().caption, "Step 6: ε, Z → Z\nThe word is accepted");
}

TEST(Word, ShowsHowFarARejectedOneGets) {
    const Drawing drawing = reading_of({"a", "c", "a"});
    EXPECT_EQ(drawing.failure, "rejected: no run reads more than 1 letter");
    EXPECT_THAT(drawing.frames.back().caption, HasSubstr("is rejected"));
    EXPECT_THAT(texts_of(drawing.frames.back()), Contains("A"));
}

TEST(Witness, TellsALoopFromItsStem) {
    const Problem problem =
        system_of(R"(init p <a> p <a> --> q <a> "go" q <a> --> q <a a> "grow")");
    TemporalAnswer answer;
    Lasso& lasso = answer.counterexample.emplace();
    lasso.stem.start = {StateId{0}, {SymbolId{0}}};
    lasso.stem.add_part(std::vector<Witness::Item>{rule_at(0)});
    lasso.loop.start = {StateId{1}, {SymbolId{0}}};
    EXPECT_THAT(draw_violation(problem, answer, {}).frames.front().caption,
                HasSubstr("no rule applies"));
    lasso.loop.add_part(std::vector<Witness::Item>{rule_at(1)});
    const Parsed graph = parse(draw_violation(problem, answer, {}));
    EXPECT_THAT(graph.thick, Contains("p |(1) go: <a> → <a>| q"));
    EXPECT_THAT(graph.dashed, ElementsAre("q |(2) grow: <a> → <a a>| q"));
}

TEST(Text, StaysTextInSvg) {
    for (const std::string name : {"a\"b", "back\\", R"(\N\l\G)", "</text><script>", "&amp;&#65;&",
                                   "<b>x</b>", "{a|b}", "迷路 λ", "%s %n"}) {
        Problem problem;
        problem.add_rule(name, {}, "q", {name}, {.two_way = true, .label = name});
        for (const Drawing& drawing : {draw_dual(problem, {}), draw_folding(problem, {})}) {
            EXPECT_EQ(Parsed{drawing.frames.front()}.edges.size(), 1) << name;
            pugi::xml_document svg;
            ASSERT_TRUE(
                svg.load_string(render(drawing.frames.front(), diagram::Format::svg).c_str()));
            std::vector<std::string> texts;
            for (const pugi::xpath_node text : svg.select_nodes("//text"))
                texts.emplace_back(text.node().child_value());
            EXPECT_THAT(texts, Contains(name).Times(2));
        }
    }
}

TEST(Text, LosesWhatXmlForbids) {
    for (const std::string_view odd : {"\uFFFF", "\uFFFE", "\xED\xA0\x80", "\xFF", "\x01"}) {
        Problem problem;
        problem.add_rule(fmt::format("a{}b", odd), {}, "q", {});
        Drawing drawing = draw_system(problem, {});
        drawing.title = odd;
        for (const std::string& file :
             {render(sheet(drawing), diagram::Format::svg), page(drawing)}) {
            EXPECT_EQ(file.find(odd), std::string::npos);
            EXPECT_THAT(file, testing::AnyOf(HasSubstr("a\uFFFD"), HasSubstr("a␁b")));
        }
    }
}

}  // namespace
}  // namespace pds::draw
