// Reading, playing, converting and translating mazes.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "carve/random.hpp"
#include "pds/maze/assess.hpp"
#include "pds/maze/game.hpp"
#include "pds/maze/io.hpp"
#include "pds/solve.hpp"
#include "pds/word.hpp"

namespace pds::maze {
namespace {

using carving::Random;

Maze read(const std::string& name, const std::string& text, const ReadOptions& options = {}) {
    return read_maze(Source{name, text}, options);
}

std::string as_wires(Maze maze) {
    std::string text;
    write_wires(to_wires(std::move(maze)), string_sink(text));
    return text;
}

std::string as_tiles(const TileMaze& maze) {
    std::string text;
    write_tiles(maze, string_sink(text));
    return text;
}

std::optional<std::int64_t> shortest(const Problem& problem) {
    const Answer answer = solve(problem, {.objective = Objective::shortest});
    return answer.witness ? answer.witness->length().to_int64() : std::nullopt;
}

struct Reading {
    std::string file;
    std::string text;
    std::string expected;
};

TEST(Mazes, AreReadAsTheirWires) {
    const std::vector<Reading> readings{
        {"a.wires", "\uFEFF# c\r\n α : START,A.4 # d\r\n\r\n\t4 B.C.1 ⊕",
         "α: start A.4\n4: goal 4 B.C.1\n"},
        {"a.wires", "⊖ 1 1 A.1 A.1 start\n01 A.01 goal goal",
         "start: start 1 A.1\n01: goal 01 A.01\n"},
        {"a.wires", "start\rgoal\rgoal", "start: start\ngoal: goal\ngoal_3: goal\n"},
        {"a.wires", "1 start\n1: 2\n1_1: 3", "1_1_: start 1\n1: 2\n1_1: 3\n"},
        {"a.wires", "start A.999999999 A.99999999999\n999999999",
         "start: start A.999999999 A.99999999999\n999999999: 999999999\n"},
        {"a.maze",
         "link A+B goal 0 2\n040100\nplayer 0 0\nEXIT goal 8 0 1\nBLOCK A 0 0 9 9\nBLOCK B 0 0 1 1 "
         "red",
         "r0c0: start _1\nr0c2: A.B._1\n"},
        {"a.maze",
         "0000\nPLAYER 0 0\nTROPHY 0 1\nTELEPORT 0 0 4+1\nTELEPORT 0 1 1+1\nTELEPORT 0 1 1+1",
         "r0c0: start goal\n"},
        {"a.json",
         R"([{"finish": {}, "paths": [{"gates": ["s:1", "[:0"]}, {"gates": []}, {"gates": ["_:0", "f:2"]}]}])",
         "start: start _1.0\n0: goal 0\n"},
        {"a.json",
         R"([{"paths": [{"gates": ["s:3", "_:1"]}, {"gates": ["s:0", "A:1"]}], "finish": null}])",
         "1: 1\nstart: start A.1\n"},
        {"a.json", R"([{"paths": [{"gates": ["_:1"]}], "finish": {}}])",
         "1: 1\nstart: start\ngoal: goal\n"},
        {"a.json", R"([{"paths": [{"gates": ["s:0", "f:1"]}]}])", "start: start goal\n"},
        {"a.wires", "-, A.1\n1 +# end", "start: start A.1\n1: goal 1\n"},
        {"a.json", R"([{"paths": [{"gates": ["S:0", "F:1"]}], "token": "FRACTAL-MAZE.v1"}])",
         "start: start goal\n"},
        {"a.json", R"([{"paths": [{"gates": ["s:0", "F:1"]}], "token": "FRACTAL-MAZE.v2"}])",
         "start: start F.1\n"},
        {"a.wires", "start x 2 A.y 7\ny A.7 0", "start: start x 2 A.y 7\ny: y A.7 0\n"},
    };
    for (const auto& [file, text, expected] : readings) {
        EXPECT_EQ(as_wires(read(file, text)), expected);
        EXPECT_EQ(as_wires(read("again.wires", expected)), expected);
    }
}

TEST(Mazes, FaultsNameTheirPlaceAndCause) {
    const std::string tiles = "0401\nPLAYER 0 0\nEXIT e 8 0 0\nBLOCK A 0 0 1 1\n";
    const std::vector<Reading> faults{
        {"a.wires", "", "a.wires:1:1: error: the maze has no start"},
        {"a.wires", "start\n1 ⊖", ":2:3: error: the maze has two starts"},
        {"a.wires", "start A.1\nA.1: A.11 ⊕ A.1", ":2:13: error: pin 'A.1' is on two wires"},
        {"a.wires", "start p\n\np", ":1:7: note: the other one is here"},
        {"a.wires", "start p\r\rp", ":3:1: error: pin 'p' is on two wires\n  p\n"},
        {"a.wires", "a: start\na: 1", ":2:1: error: two wires are called 'a'"},
        {"a.wires", "goal A-1", ":1:7: error: expected an endpoint"},
        {"a.wires", "goal A- 1", ":1:7: error: expected an endpoint"},
        {"a.json", R"([{"token": "FRACTAL-MAZE.v3"}])", "only versions 1 and 2"},
        {"a.maze", tiles + "TROPHY 0 1.5", ":5:10: error: expected a column number"},
        {"a.wires", "start A.", ":1:8: error: expected an endpoint"},
        {"a.wires", "start\nb:", "found the end of the input"},
        {"a.wires", "start\u00A0A.1", "no-break space"},
        {"a.maze", "# nothing", "no rows of tiles"},
        {"a.maze", "0401", "no PLAYER"},
        {"a.maze", "0416", ":1:3: error: expected a tile"},
        {"a.maze", "040", ":1:3: error: expected a tile"},
        {"a.maze", "0401\n00", ":2:1: error: this row has 1 tile, but the first has 2"},
        {"a.maze", "0405", ":1:3: error: this tile's passage east leads off the grid"},
        {"a.maze", tiles + "PLAYER 0 1", ":5:1: error: the maze has two players"},
        {"a.maze", tiles + "TROPHY 0 2", ":5:8: error: row 0, column 2 is off the grid"},
        {"a.maze", tiles + "TROPHY 0", "expected a column number"},
        {"a.maze", tiles + "TROPHY\u00A00 1", "no-break space"},
        {"a.maze", tiles + "EXIT f 3 0 0", ":5:8: error: expected a direction"},
        {"a.maze", tiles + "EXIT e 2 0 0", ":5:6: error: two exits are called 'e'"},
        {"a.maze", tiles + "EXIT f 2 0 0 # no", ":5:14: error: expected the end of the line"},
        {"a.maze", tiles + "TELEPORT 0 0 4+2", ":5:16: error: this teleport leads off the grid"},
        {"a.maze", tiles + "LINK B e 0 1", "no BLOCK is called 'B'"},
        {"a.maze", tiles + "LINK A+A e 0 1\nLINK A e 0 0",
         ":6:1: error: exit 'e' could lead back to either"},
        {"a.maze", tiles + "WALL 0 0", ":5:1: error: expected a row of tiles, PLAYER"},
        {"a.json", "[]", "holds no mazes"},
        {"a.json", R"([{"name": "x"}])", ":1:2: error: this maze has no \"paths\""},
        {"a.json", R"([{"paths": [{"gates": ["A"]}]}])", ":1:24: error: expected a gate"},
        {"a.json", R"([{"paths": [{"gates": ["_:1"]}, {"gates": ["_:1"]}]}])",
         ":1:44: error: pin '1' is on two"},
        {"a.json", R"([{"name": "x", "paths": []}, {"name": "y", "paths": []}])",
         "by its name:\n  x\n  y"},
        {"a.pds", "init p <>", "not read as a maze"},
    };
    for (const auto& [file, text, expected] : faults) {
        try {
            read(file, text);
            ADD_FAILURE() << "no error for: " << text;
        } catch (const InputError& error) {
            EXPECT_NE(std::string{error.what()}.find(expected), std::string::npos) << error.what();
        }
    }
}

TEST(Mazes, AnExactNameBeatsAPartOfOne) {
    const Source source{"a.json",
                        R"([{"name": "tomb 2", "paths": []}, {"name": "tomb", "paths": []}])"};
    EXPECT_EQ(read_mazes(source).size(), 2);
    EXPECT_EQ(read_mazes(source, {.maze = "tomb"}).at(0).name, "tomb");
    EXPECT_EQ(read_mazes(source, {.maze = "2"}).at(0).name, "tomb 2");
    EXPECT_THROW(read_mazes(source, {.maze = "om"}), InputError);
    EXPECT_THROW(read_mazes(source, {.maze = "3"}), InputError);
    EXPECT_THROW(read_problem(Source{"a.wires", "start"}, {.maze = "tomb"}), InputError);
}

TEST(Game, AKeyTakesTheFirstThingThatApplies) {
    const std::string base =
        "PLAYER 0 0\nBLOCK A 0 0 0 0\nBLOCK B 0 0 0 0\nEXIT out 4 0 0\nEXIT in 1 0 3\n";
    const std::string link = "LINK A+B in 0 0\n";
    const std::string teleport = "TELEPORT 0 0 4+2\n";
    const std::vector<BoxId> inside{BoxId{0}, BoxId{1}};
    const std::vector<std::tuple<std::string, std::string, Position>> plays{
        {"04000000\n" + teleport + link, "E", {TileId{1}}},
        {"00000000\n" + teleport + link, "E", {TileId{2}}},
        {"00000000\n" + link, "NE", {TileId{3}, inside}},
        {"00000000\n" + link, "EW", {TileId{0}}},
        {"00000000\n" + link + link + "LINK B+A in 0 1\n", "EW", {TileId{0}}},
        {"00000000\n", "E", {TileId{0}, {}, true}},
        {"00000000\nTROPHY 0 3\n", "E", {TileId{0}}},
        {"00000000\nTROPHY 0 3\n" + link, "E", {TileId{3}, inside}},
        {"04050100\nTROPHY 0 1\n", "EE", {TileId{1}, {}, true}},
    };
    for (const auto& [text, keys, expected] : plays) {
        const TileMaze maze = read_tiles(Source{"a.maze", base + text});
        const Game game{maze};
        Position position = game.start();
        for (const char key : keys) game.press(position, *key_for(key));
        EXPECT_EQ(position, expected) << text << keys;
    }
}

/// A small maze with every feature, and pins anywhere, so that they often hide one another.
TileMaze random_tiles(Random& random, bool one_way_passages) {
    TileMaze maze{.grid = {2 + random.below(3), 2 + random.below(2)}};
    const auto tile = [&] { return TileId{random.below(maze.grid.size())}; };
    const auto key = [&] { return all_keys[random.below(4)]; };
    maze.passages.resize(maze.grid.size());
    for (std::size_t count = maze.grid.size(); count > 0; --count) {
        const TileId from = tile();
        const Key way = key();
        const std::uint32_t reach = random.below(6) == 0 ? 2 : 1;
        const std::optional<TileId> to = maze.grid.ahead(from, way, reach);
        if (to && reach == 2) maze.teleports = {{from, way, *to}, {*to, opposite(way), from}};
        if (!to || reach == 2) continue;
        maze.passages[index(from)] |= bit(way);
        if (!one_way_passages || random.below(4) > 0)
            maze.passages[index(*to)] |= bit(opposite(way));
    }
    for (const char* name : {"A", "B"}) maze.boxes.intern(name);
    maze.blocks.resize(2);
    const std::vector<std::vector<BoxId>> chains{
        {BoxId{0}}, {BoxId{1}, BoxId{0}}, {BoxId{1}, BoxId{1}}};
    for (const Key side : all_keys) {
        TileId place = tile();
        while (maze.has_passage(place, side)) place = tile();
        maze.exits.push_back({std::string{letter(side)}, place, side});
        for (const std::vector<BoxId>& chain : chains)
            if (random.below(3) == 0) maze.links.push_back({chain, index(side), tile()});
    }
    maze.player = tile();
    if (random.below(3) > 0) maze.trophies = {tile()};
    return maze;
}

/// The fewest keys that win, by trying them all; none if that takes more than `most`.
std::optional<std::int64_t> play_out(const Game& game, std::int64_t most) {
    std::vector<Position> frontier{game.start()};
    std::map<std::pair<TileId, std::vector<BoxId>>, bool> seen;
    for (std::int64_t keys = 0; keys <= most; ++keys) {
        for (const Position& position : std::exchange(frontier, {})) {
            if (position.won) return keys;
            if (std::exchange(seen[{position.tile, position.boxes}], true)) continue;
            for (const Key key : all_keys) game.press(frontier.emplace_back(position), key);
        }
    }
    return std::nullopt;
}

TEST(Tiles, TranslationAgreesWithPlaying) {
    constexpr std::int64_t most_keys = 9;
    Random random{1};
    int reversible = 0;
    for (int round = 0; round < 1500; ++round) {
        const std::string text = as_tiles(random_tiles(random, round % 2 == 0));
        SCOPED_TRACE(text);
        const TileMaze maze = read_tiles(Source{"a.maze", text});
        ASSERT_EQ(as_tiles(maze), text);
        const Game game{maze};
        const Problem problem = to_problem(maze);
        const std::optional<std::int64_t> length = shortest(problem);
        ASSERT_EQ(play_out(game, most_keys),
                  length && *length <= most_keys ? length : std::nullopt);

        const std::optional<Solution> solution = shortest_solution(maze);
        ASSERT_EQ(solution ? solution->length.to_int64() : std::nullopt, length);

        if (const Answer answer = solve(problem); answer.witness) {
            Position position = game.start();
            for (const Step& step : answer.witness->steps())
                game.press(position, *key_for(problem.label(step.rule).front()));
            ASSERT_TRUE(position.won);
        }

        const Problem dpda = to_dpda(maze);
        ASSERT_EQ(find_clash(dpda), std::nullopt);
        ASSERT_EQ(shortest(dpda), length ? std::optional{*length + 1} : std::nullopt);

        if (trace_wires(maze).one_way) {
            ASSERT_THROW(to_wires(maze), Error);
            continue;
        }
        ++reversible;
        ASSERT_FALSE(find_one_way_rule(problem));
        ASSERT_EQ(shortest(to_problem(to_wires(maze))).has_value(), length.has_value());
    }
    EXPECT_GT(reversible, 100);
}

/// Its names are those that a conversion would like to use.
std::string random_wires(Random& random) {
    std::vector<std::string> wires(3 + random.below(6));
    for (std::size_t wire = 0; wire < wires.size(); ++wire)
        wires[wire] =
            (wire == 0 ? "after" : "w" + std::to_string(wire)) + ": Z." + std::to_string(wire);
    const auto add = [&](const std::string& endpoint) {
        wires[random.below(wires.size())] += ' ' + endpoint;
    };
    add("start");
    for (std::uint32_t goals = random.below(3); goals > 0; --goals) add("goal");
    for (const char* pin : {"1", "s", "t1", "x"}) {
        for (const std::string chain : {"", "A.", "S.", "A.S."})
            if (random.below(4) > 0) add(chain + pin);
    }
    std::string text;
    for (const std::string& wire : wires) text += wire + '\n';
    return text;
}

TEST(Wires, BothGoalConversionsKeepTheAnswer) {
    Random random{2};
    std::map<std::pair<bool, bool>, int> kinds;
    for (int round = 0; round < 1500; ++round) {
        const std::string text = random_wires(random);
        SCOPED_TRACE(text);
        const WireMaze maze = read_wires(Source{"a.wires", text});
        const std::optional<std::int64_t> length = shortest(to_problem(maze));
        const auto longer = [&length](int more) {
            return length ? std::optional{*length + more} : length;
        };
        ++kinds[{maze.goals.empty(), length.has_value()}];

        for (const Goal goal : {Goal::exit, Goal::wire}) {
            const WireMaze converted =
                read_wires(Source{"b.wires", as_wires(with_goal(maze, goal))});
            ASSERT_EQ(converted.goals.empty(), goal == Goal::exit);
            ASSERT_EQ(shortest(to_problem(converted)),
                      longer(converted.goals.empty() == maze.goals.empty() ? 0 : 2));
        }
        const Problem dpda = to_dpda(maze);
        ASSERT_EQ(find_clash(dpda), std::nullopt);
        ASSERT_EQ(shortest(dpda), longer(1));
    }
    ASSERT_EQ(kinds.size(), 4);
    for (const auto& [kind, count] : kinds) EXPECT_GT(count, 30);
}

TEST(Wires, EachDualEdgeIsOneTwoWayRule) {
    const Problem problem = to_problem(read("a.wires", "a: start C.A.3 B.9\n\nb: 3 A.3"));
    ASSERT_EQ(problem.rule_count(), 2);
    EXPECT_EQ(problem.describe(rule_at(0)), "a <> --> b <A C>");
    EXPECT_TRUE(problem.is_two_way(rule_at(0)));
    EXPECT_EQ(problem.label(rule_at(0, true)), "~C.A.3");
    EXPECT_EQ(problem.line(rule_at(1)), 3);
}

}  // namespace
}  // namespace pds::maze
