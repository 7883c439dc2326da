// Two mazes on one keyboard, against breadth-first search over Game::press.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "carve/random.hpp"
#include "dualmaze/pairs.hpp"
#include "pair/in_turns.hpp"
#include "pair/shortest.hpp"
#include "pds/maze/carve.hpp"
#include "pds/maze/families.hpp"
#include "pds/maze/group.hpp"
#include "pds/maze/io.hpp"

namespace pds::maze::pairing {
namespace {

/// Row i leads from its west exit to its east one through row i − 1 of box A, then of box B.
TileMaze doubling_maze(int rows) {
    std::string text = "040501\n";
    for (int row = 1; row <= rows; ++row) text += "000000\n";
    text += fmt::format("PLAYER {0} 0\nTROPHY {0} 2\nBLOCK A 0 0 1 1\nBLOCK B 0 2 1 1\n", rows);
    for (int row = 0; row < rows; ++row) {
        text += fmt::format(
            "EXIT w{0} 1 {0} 0\nEXIT e{0} 4 {0} 2\nLINK A w{0} {1} 0\n"
            "LINK A e{0} {1} 1\nLINK B w{0} {1} 1\nLINK B e{0} {1} 2\n",
            row, row + 1);
    }
    return read_tiles({"doubling", text});
}

/// `keys` is how far the start is from `position`.
void check_place(PositionGraph& graph, const Game& game, const Position& position, Distance keys) {
    const PositionId place = graph.id_of(position);
    ASSERT_EQ(graph.position_of(place), position);
    ASSERT_EQ(graph.distance(place, Direction::backward), keys);
    Distance nearest = unreachable;
    for (const Key key : all_keys) {
        Position next = position;
        game.press(next, key);
        const PositionId there = graph.after(place, key);
        ASSERT_EQ(there, graph.id_of(next));
        nearest = std::min(nearest, graph.distance(there, Direction::forward));
        ASSERT_TRUE(std::ranges::any_of(graph.arcs(there, Direction::backward), [&](Arc arc) {
            return arc.key == key && arc.position == place;
        }));
    }
    ASSERT_EQ(graph.distance(place, Direction::forward), add(nearest, 1));
    const std::span<const Arc> view = graph.arcs(place, Direction::backward);
    for (const Arc arc : std::vector(view.begin(), view.end()))
        ASSERT_EQ(graph.after(arc.position, arc.key), place);
}

TEST(PositionGraph, HasTheMovesAndDistancesOfTheGame) {
    Random random{1};
    for (int round = 0; round < 500; ++round) {
        SCOPED_TRACE(round);
        const TileMaze maze = random_maze(random);
        const Game game{maze};
        Meter meter;
        PositionGraph graph{game, Finish::own_time, Stacks{game, meter, {}}, meter};
        std::vector<std::pair<Position, Distance>> queue{{game.start(), 0}};
        std::set seen{as_tuple(game.start())};
        for (std::size_t at = 0; at < std::min<std::size_t>(queue.size(), 200); ++at) {
            const auto [position, keys] = queue[at];
            if (position.won) continue;
            ASSERT_NO_FATAL_FAILURE(check_place(graph, game, position, keys));
            for (const Key key : all_keys) {
                Position next = position;
                game.press(next, key);
                if (seen.insert(as_tuple(next)).second) queue.emplace_back(next, keys + 1);
            }
        }
    }
}

void check_outcome(const PairAnswer& answer, Truth truth, bool shortest) {
    if (truth.verdict != Verdict::unknown) {
        ASSERT_EQ(answer.verdict, truth.verdict) << answer.reason;
    }
    if (answer.verdict != Verdict::reachable) return;
    ASSERT_GE(answer.keys->size(), truth.keys);
    if (truth.verdict != Verdict::reachable) return;
    ASSERT_LE(answer.lower_bound, truth.keys);
    if (shortest) {
        ASSERT_EQ(answer.keys->size(), truth.keys);
    }
}

TEST(Decide, AgreesWithBruteForce) {
    Random random{2};
    std::map<std::string, int> met;
    for (int round = 0; round < 600; ++round) {
        const TwoMazes mazes{random};
        for (const Finish finish : finishes) {
            const Truth truth = brute_force(mazes.boards(), finish);
            for (const bool shortest : {false, true}) {
                SCOPED_TRACE(fmt::format("{} {} {}", round, index(finish), shortest));
                const PairAnswer answer =
                    solve_pair(mazes.boards(), {finish, shortest, {.work_limit = 1'000'000}});
                ASSERT_NO_FATAL_FAILURE(check_outcome(answer, truth, shortest));
                if (answer.keys) {
                    ASSERT_TRUE(replay(mazes.boards(), *answer.keys, finish).solved);
                }
                ++met[answer.keys ? "solved" : answer.reason.substr(0, 8)];
            }
        }
    }
    for (const char* kind : {"solved", "a cannot", "no key c", "from the", "the goal", "the push"})
        EXPECT_GT(met[kind], 0) << kind;
}

// In solve_pair(), a beam has usually found the answer that this search then confirms.
TEST(Search, FindsTheFewestKeysUnaided) {
    Random random{6};
    int solved = 0;
    for (int round = 0; round < 600; ++round) {
        const TwoMazes mazes{random};
        const Finish finish = finishes[random.below(2)];
        const Truth truth = brute_force(mazes.boards(), finish);
        if (truth.verdict != Verdict::reachable) continue;
        Meter meter;
        Product product{mazes.boards(), finish, meter};
        Search search{product, product.start(), Strategy::shortest, meter};
        for (; !search.finished(); search.run(1))
            ASSERT_LE(search.lower_bound(), truth.keys) << round;
        ASSERT_EQ(search.best().value().size(), truth.keys) << round;
        ASSERT_TRUE(replay(mazes.boards(), *search.best(), finish).solved) << round;
        ++solved;
    }
    EXPECT_GT(solved, 100);
}

// Merging above no height at all makes the most runs that the mazes lack.
TEST(ShortestSearch, FindsTheFewestKeysWithMergedStacks) {
    Random random{7};
    int merged = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const TwoMazes mazes{seed % 2 == 0 ? random_maze(random) : random_tiles({.seed = seed}),
                             random_tiles({.size = {3, 3}, .boxes = 3, .seed = seed})};
        const Finish finish = finishes[random.below(2)];
        const Truth truth = brute_force(mazes.boards(), finish);
        if (truth.verdict != Verdict::reachable) continue;
        Meter meter;
        Product product{mazes.boards(), finish, meter};
        ShortestSearch search{mazes.boards(), product, meter, 0};
        search.try_merging();
        if (!search.is_merging()) continue;
        for (; !search.finished(); search.run(1))
            ASSERT_LE(search.lower_bound(), truth.keys) << seed;
        ASSERT_EQ(search.best().value().size(), truth.keys) << seed;
        ASSERT_TRUE(replay(mazes.boards(), *search.best(), finish).solved) << seed;
        ++merged;
    }
    EXPECT_GT(merged, 25);
}

// In these mazes a swap of one stack for another is a short cut.
TEST(ShortestSearch, GoesBackWhenMergingFindsFalseKeys) {
    const TwoMazes mazes{group_mazes({{"abAB"}, "aabbAABB"})};
    Meter meter;
    Product product{mazes.boards(), Finish::together, meter};
    ShortestSearch search{mazes.boards(), product, meter, 0};
    search.try_merging();
    ASSERT_TRUE(search.is_merging());
    while (!search.finished()) search.run(100);
    EXPECT_FALSE(search.is_merging());
    Search plain{product, product.start(), Strategy::shortest, meter};
    while (!plain.finished()) plain.run(100);
    EXPECT_EQ(search.best().value().size(), plain.best().value().size());
}

TEST(PairTable, HoldsNumbersOfAnySize) {
    Meter meter;
    PairTable table{meter};
    const Pair pair{PositionId{9}, PositionId{70}};
    for (const Distance number : {70'000U, 254U, 253U, 0U}) {
        ASSERT_TRUE(PairTable::may_lower(table.cell(pair, Direction::forward), number));
        table.write(table.cell(pair, Direction::forward), pair, Direction::forward, number);
        EXPECT_EQ(table.read(pair, Direction::forward), number);
        EXPECT_EQ(table.read(pair, Direction::backward), unreachable);
    }
}

TEST(Decide, NeedsOnlyEachMazeAloneIfOneIsReversible) {
    Random random{3};
    int solved = 0;
    for (int round = 0; round < 500; ++round) {
        const TwoMazes mazes{random};
        const auto [first, second] = std::pair{mazes.boards()[0], mazes.boards()[1]};
        if (!first.game->one_way_moves().empty() && !second.game->one_way_moves().empty()) continue;
        const bool each_alone = std::ranges::all_of(mazes.boards(), [](const Board& board) {
            return solve(to_problem(board.game->maze())).verdict == Verdict::reachable;
        });
        Meter meter;
        Product product{mazes.boards(), Finish::own_time, meter};
        ASSERT_EQ(solve_in_turns(product, product.start()).has_value(), each_alone) << round;
        solved += each_alone ? 1 : 0;
    }
    EXPECT_GT(solved, 50);
}

TEST(Decide, GivesTheVerdictAloneForAnExponentialSolution) {
    const TwoMazes small{doubling_maze(5), doubling_maze(1)};
    EXPECT_EQ(solve_pair(small.boards(), {.shortest = true}).keys, Keys(188, Key::east));

    const TwoMazes large{doubling_maze(80), doubling_maze(1)};
    const PairAnswer answer = solve_pair(large.boards(), {});
    EXPECT_EQ(answer.verdict, Verdict::reachable);
    EXPECT_FALSE(answer.keys);
    EXPECT_EQ(solve_pair(large.boards(), {.shortest = true}).verdict, Verdict::unknown);
}

TEST(Decide, KeepsTrueBoundsWhereverItIsStopped) {
    const auto carved = [](std::uint64_t seed) {
        return carve({.size = {14, 14}, .boxes = 2, .seed = seed}).maze;
    };
    const TwoMazes mazes{carved(1), carved(2)};
    const std::size_t fewest = solve_pair(mazes.boards(), {.shortest = true}).keys.value().size();
    int with_keys = 0;
    for (std::uint64_t work = 0;; work += 1000 + (work / 2)) {
        const PairAnswer answer =
            solve_pair(mazes.boards(), {.shortest = true, .budget = {.work_limit = work}});
        ASSERT_LE(answer.lower_bound, fewest);
        if (answer.verdict == Verdict::reachable) {
            ASSERT_EQ(answer.keys->size(), fewest);
            break;
        }
        ASSERT_EQ(answer.verdict, Verdict::unknown);
        ASSERT_EQ(answer.reason, "work limit");
        with_keys += answer.keys ? 1 : 0;
    }
    EXPECT_GT(with_keys, 0);
}

TEST(Hint, WinsFromWhereThePlayerIs) {
    Random random{5};
    int plans = 0;
    for (int round = 0; round < 150; ++round) {
        const TwoMazes mazes{random};
        const Finish finish = finishes[random.below(2)];
        const Truth truth = brute_force(mazes.boards(), finish);
        if (truth.verdict != Verdict::reachable) continue;
        EXPECT_EQ(find_hint(mazes.boards(), finish, {}).kind, Hint::Kind::plan);
        Keys keys(random.below(6));
        for (Key& key : keys) key = all_keys[random.below(4)];
        const Hint hint = find_hint(mazes.boards(), finish, keys);
        if (hint.kind != Hint::Kind::plan) continue;
        keys.insert(keys.end(), hint.keys.begin(), hint.keys.end());
        ASSERT_TRUE(replay(mazes.boards(), keys, finish).solved) << round;
        ++plans;
    }
    EXPECT_GT(plans, 20);
}

}  // namespace
}  // namespace pds::maze::pairing
