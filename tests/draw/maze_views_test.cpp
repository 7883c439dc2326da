// Pictures of mazes and of folding, and how frames are published.
#include <array>
#include <pugixml.hpp>
#include <random>
#include <sstream>

#include "draw/parsed.hpp"
#include "pds/folding.hpp"

namespace pds::draw {
namespace {

/// Wires in a row, each joined to the next through a box that holds the first wire.
std::string row_of_wires(int count) {
    std::string text = "hub: 1 2\nw0: start B0.1\n";
    for (int wire = 1; wire < count; ++wire)
        text += fmt::format("w{0}: B{1}.2 B{0}.1\n", wire, wire - 1);
    return text + fmt::format("end: goal B{}.2\n", count - 1);
}

TEST(Dual, HasTheWiresTheMovesAndOneColourABox) {
    Parsed graph = parse(dual_of(paper()));
    EXPECT_THAT(graph.nodes,
                UnorderedElementsAre("α\\nstart", "β\\nexit", "γ\\nexit", "δ\\nexit", "ε"));
    EXPECT_THAT(graph.edges,
                UnorderedElementsAre("α |A.4| β", "β |B.1| γ", "γ |C.3| δ", "γ |D.1| γ",
                                     "δ |C.5| δ", "δ |A.2| γ", "ε |B.2| γ", "ε |D.3| δ"));
    EXPECT_EQ(graph.colours["A.4"], graph.colours["A.2"]);
    EXPECT_NE(graph.colours["A.4"], graph.colours["B.1"]);
}

TEST(Dual, CutsABigGraphAroundTheQueryAndSaysSo) {
    const maze::WireMaze maze = maze_of(row_of_wires(5000));
    const Drawing drawing = dual_of(maze);
    const Parsed graph = parse(drawing);
    EXPECT_EQ(graph.nodes.size(), Settings{}.cut_nodes);
    EXPECT_THAT(graph.nodes, IsSupersetOf({"w0\\nstart", "end\\ngoal"}));
    EXPECT_THAT(drawing.notes, ElementsAre(HasSubstr("24 of 5002 wires")));
    EXPECT_THAT(graph.caption, HasSubstr("24 of 5002 wires"));
}

TEST(Circuit, JoinsEachPinToItsWire) {
    const Diagram picture = draw_maze(paper(), false, {}).frames.front();
    // What a reader does: follow a line up to its pin and its box, and across to its wire.
    const auto text_at = [&picture](auto is_wanted) {
        for (const diagram::Node& node : picture.nodes)
            if (!node.text.empty() && is_wanted(node.box)) return node.text;
        return std::string{};
    };
    std::vector<std::string> joints;
    for (const diagram::Shape& line : picture.shapes) {
        const diagram::Point top = line.points.front();
        const diagram::Point end = line.points.back();
        if (top.x != end.x) continue;
        joints.push_back(
            text_at([&](diagram::Rect box) { return box.centre.y == end.y; }) + " " +
            text_at([&](diagram::Rect box) { return box.padded(14).contains({top.x, 10}); }) + "." +
            text_at([&](diagram::Rect box) { return box.contains({top.x, top.y - 9}); }));
    }
    EXPECT_THAT(joints, UnorderedElementsAre("α start A.4", "β B.1", "γ C.3", "γ D.1", "δ C.5",
                                             "δ A.2", "ε B.2", "ε D.3"));
    EXPECT_THAT(Parsed{picture}.nodes, IsSupersetOf({"4\\l", "1, 2\\l", "3, 5\\l"}));
}

TEST(Fold, LightsTheWormholeAndThenMerges) {
    const Drawing drawing = folding_of(maze_of("a: start X.1\nb: goal X.2\nc: 1 2"));
    ASSERT_EQ(drawing.frames.size(), 4);
    EXPECT_THAT(Parsed{drawing.frames[0]}.thick, testing::IsEmpty());
    EXPECT_THAT(Parsed{drawing.frames[1]}.thick, UnorderedElementsAre("a |X.1| c", "b |X.2| c"));
    const Parsed merged{drawing.frames[2]};
    EXPECT_THAT(merged.nodes, Contains("{a, b}\\nstart, goal"));
    EXPECT_THAT(merged.dashed,
                ElementsAre(testing::AnyOf("{a, b} |X.1 ~X.2| b", "a |X.1 ~X.2| {a, b}",
                                           "{a, b} |X.2 ~X.1| a", "b |X.2 ~X.1| {a, b}")));
    EXPECT_EQ(merged.edges.size(), 2);
    EXPECT_EQ(drawing.frames[3].caption, "4. Solvable: start and goal have merged");
}

std::string random_wires(std::mt19937& random) {
    const std::size_t count = 2 + (random() % 7);
    std::vector<std::string> wires(count);
    wires.front() = " start";
    wires.back() = " goal";
    for (int pin = 1; pin <= 4; ++pin) {
        for (const char* box : {"", "A.", "B.", "C.", "A.B."})
            if (random() % 3 != 0) wires[random() % count] += fmt::format(" {}{}", box, pin);
    }
    std::string text;
    for (std::size_t wire = 0; wire < count; ++wire)
        if (!wires[wire].empty()) text += fmt::format("w{}:{}\n", wire, wires[wire]);
    return text;
}

TEST(Fold, FollowsTheEngineWithNodesThatStayPutAndApart) {
    std::mt19937 random = seeded(5);
    for (int round = 0; round < 60; ++round) {
        const std::string text = random_wires(random);
        SCOPED_TRACE(text);
        const Problem problem = to_problem(maze_of(text));
        const Drawing drawing = folding_of(maze_of(text));
        ASSERT_EQ(drawing.frames.size(), (2 * Folding{problem}.merge_count()) + 2);
        EXPECT_EQ(drawing.frames.back().caption.find("Solvable") != std::string::npos,
                  solve(problem).verdict == Verdict::reachable);
        const Parsed first{drawing.frames.front()};
        for (std::size_t at = 1; at + 1 < drawing.frames.size(); ++at) {
            const Parsed frame{drawing.frames[at]};
            EXPECT_EQ(frame.places, first.places);
            EXPECT_EQ(frame.thick.size(), at % 2 == 1 ? 2 : 1);
            EXPECT_EQ(frame.dashed.size(), at / 2);
            const std::vector<diagram::Node>& nodes = drawing.frames[at].nodes;
            for (std::size_t one = 0; one < nodes.size(); ++one)
                for (std::size_t other = 0; other < one; ++other)
                    EXPECT_FALSE(nodes[one].box.overlaps(nodes[other].box));
        }
    }
}

std::vector<std::string> moves_on(const Diagram& frame) {
    std::vector<std::string> moves;
    for (const diagram::Edge& edge : frame.edges) {
        std::istringstream names{edge.text.find('~') == std::string::npos ? edge.text : ""};
        for (std::string name; std::getline(names >> std::ws, name, ',');) moves.push_back(name);
    }
    std::ranges::sort(moves);
    moves.erase(std::ranges::unique(moves).begin(), moves.end());
    return moves;
}

TEST(Fold, CitesAndShowsOnlyMovesThatTheLastFrameShowed) {
    std::mt19937 random = seeded(6);
    for (int round = 0; round < 40; ++round) {
        const std::string text = random_wires(random);
        const std::vector<Diagram> frames = folding_of(maze_of(text)).frames;
        for (std::size_t at = 1; at < frames.size(); ++at) {
            const std::vector<std::string> before = moves_on(frames[at - 1]);
            EXPECT_THAT(moves_on(frames[at]), testing::IsSubsetOf(before)) << text << at;
            std::istringstream caption{frames[at].caption};
            std::array<std::string, 5> words;  // a number, "Wormhole:", a move, "and", a move
            for (std::string& word : words) caption >> word;
            if (words[1] != "Wormhole:") continue;
            EXPECT_THAT(before, Contains(words[2])) << text << at;
            EXPECT_THAT(before, Contains(words[4])) << text << at;
        }
    }
}

TEST(Fold, TellsWiresFromMovesOfTheSameName) {
    EXPECT_EQ(folding_of(maze_of("start X.1\ngoal X.2\nY.1 1 2")).frames[1].caption,
              "2. Wormhole: X.1 and X.2 are two moves into wire Y.1");
}

TEST(Fold, InRoundsEndsInTheClassesOfTheEngine) {
    EXPECT_EQ(folding_of(paper(), {.max_fold_frames = 0}).frames.front().caption,
              "Round 1: the thick edges merge 5 nodes into 3");
    std::mt19937 random = seeded(8);
    for (int round = 0; round < 40; ++round) {
        const maze::WireMaze maze = maze_of(random_wires(random));
        const Diagram last = folding_of(maze, {.max_fold_frames = 0}).frames.back();
        const Diagram by_steps = folding_of(maze).frames.back();
        EXPECT_THAT(by_steps.caption, testing::EndsWith(last.caption));
        const auto is_gone = [](const diagram::Node& node) {
            return std::ranges::count(node.look, "invis", &diagram::Look::value_type::second) > 0;
        };
        const Problem problem = to_problem(maze);
        EXPECT_EQ(std::ranges::count_if(last.nodes, is_gone), Folding{problem}.merge_count());
    }
}

TEST(Fold, TakesAnyReversibleSystem) {
    const std::map<std::string, std::string> verdicts{
        {"init p <> target r <> p <> --> q <> q <> --> p <> q <> <--> r <>", "Reachable: start"},
        {"init p <a> target q <b c> p <a> <--> q <b c>", "Reachable, by the edges"},
        {"init p <> target q <> p <*> <--> q <*>", "Unreachable"},
        {"p <> <--> q <X>", "No wormhole"},
        {"init . <>", "No wormhole"}};
    for (const auto& [text, verdict] : verdicts)
        EXPECT_THAT(draw_folding(system_of(text), {}).frames.back().caption, HasSubstr(verdict));
    EXPECT_THROW(draw_folding(system_of("p <> --> q <X>"), {}), Error);
}

TEST(Fold, OfAPartStillGivesTheVerdictOfTheWhole) {
    const Drawing drawing = folding_of(maze_of(row_of_wires(500)));
    EXPECT_THAT(drawing.notes, ElementsAre(HasSubstr("24 of 502 wires")));
    EXPECT_THAT(drawing.frames.back().caption, HasSubstr("Solvable"));
}

TEST(Tiles, ShowEachDepthWithItsLegsInOrder) {
    const maze::TileMaze maze = maze::read_tiles(Source::open(EXAMPLES "/carved-easy.maze"));
    const Problem problem = to_problem(maze);
    std::vector<std::size_t> depths{0};  // by leg
    const Witness run = shortest_run(problem);
    for (Replay at{run.start}; const Step& step : run.steps())
        if (at.apply(problem.rule(step.rule)) && at.depth() != depths.back())
            depths.push_back(at.depth());
    const Drawing drawing = draw_maze(maze, true, {});
    ASSERT_GT(depths.size(), 2);
    ASSERT_EQ(drawing.frames.size(), std::ranges::max(depths) + 1);
    const auto plain = std::ssize(draw_maze(maze, false, {}).frames.front().nodes);
    for (std::size_t leg = 0; leg < depths.size(); ++leg) {
        const std::vector<std::string> texts = texts_of(drawing.frames[depths[leg]]);
        EXPECT_THAT(std::vector(texts.begin() + plain, texts.end()),
                    Contains(testing::ContainsRegex(fmt::format("(^| ){}(,|$)", leg + 1))));
    }
}

TEST(Tiles, NameTheWiresAsTheDualGraphDoes) {
    const maze::TileMaze maze = maze::read_tiles(Source::open(EXAMPLES "/first.maze"));
    const auto texts = texts_of(draw_maze(maze, false, {.name_wires = true}).frames.front());
    for (const std::string& node : parse(dual_of(maze)).nodes)
        EXPECT_THAT(texts, Contains(node.substr(0, node.find('\\'))));
}

TEST(Tiles, NeedNoPluginThatLoadsImages) {
    const maze::TileMaze maze = maze::read_tiles(Source::open(EXAMPLES "/first.maze"));
    Diagram picture = sheet(draw_maze(maze, false, {}));
    EXPECT_THAT(render(picture, diagram::Format::dot), testing::Not(HasSubstr("image")));
    const std::string png = render(picture, diagram::Format::png);
    picture.shapes.resize(1);
    EXPECT_NE(render(picture, diagram::Format::png), png);
}

TEST(Publish, ScalesAndTitles) {
    Drawing drawing = draw_dual(to_problem(paper()), {});
    drawing.title = "Figure 1";
    EXPECT_EQ(parse(drawing).caption, "Figure 1\\n ");
    const auto width = [&drawing](double scale) {
        pugi::xml_document svg;
        svg.load_string(render(sheet(drawing), diagram::Format::svg, scale).c_str());
        return svg.child("svg").attribute("width").as_double();
    };
    EXPECT_NEAR(width(2.5), 2.5 * width(1), 2);
    EXPECT_NEAR(width(0.5), 0.5 * width(1), 2);
}

TEST(Publish, GivesEveryFrameTheSameSize) {
    const Drawing drawing = folding_of(paper());
    const std::vector<Diagram> pictures = separate_pictures(drawing);
    for (const Diagram& picture : pictures) {
        EXPECT_NEAR(picture.bounds().size.x, pictures.front().bounds().size.x, 0.01);
        EXPECT_NEAR(picture.bounds().size.y, pictures.front().bounds().size.y, 0.01);
    }
    EXPECT_NEAR(sheet(drawing, 5).bounds().size.x, 5 * pictures.front().bounds().size.x, 0.01);
}

}  // namespace
}  // namespace pds::draw
