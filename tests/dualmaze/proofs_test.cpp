// The abstractions never rule out a solution, and the mazes of a group encode its word problem.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "dualmaze/pairs.hpp"
#include "pair/in_turns.hpp"
#include "pair/lockstep.hpp"
#include "pair/search.hpp"
#include "pds/maze/families.hpp"
#include "pds/maze/group.hpp"
#include "pds/word.hpp"

namespace pds::maze::pairing {
namespace {

void check_abstraction(const AbstractProduct& product, Truth truth) {
    const Answer answer = solve(product.problem, {.objective = Objective::shortest});
    if (truth.verdict == Verdict::unreachable) {
        ASSERT_TRUE(product.forgets || answer.verdict == Verdict::unreachable);
        return;
    }
    ASSERT_EQ(answer.verdict, Verdict::reachable);
    const auto keys = static_cast<std::size_t>(answer.witness->length().to_int64().value());
    ASSERT_LE(keys, truth.keys);
    ASSERT_TRUE(product.forgets || keys == truth.keys);
}

TEST(InnermostBoxes, AllowsEverySolutionAndIsExactUnlessItForgets) {
    Random random{4};
    for (int round = 0; round < 150; ++round) {
        const TwoMazes mazes{random};
        for (const Finish finish : finishes) {
            const Truth truth = brute_force(mazes.boards(), finish);
            if (truth.verdict == Verdict::unknown) continue;
            for (std::size_t depth = 0; depth < 3; ++depth) {
                SCOPED_TRACE(fmt::format("{} {} {}", round, index(finish), depth));
                Meter meter;
                ASSERT_NO_FATAL_FAILURE(
                    check_abstraction(build(InnermostBoxes{random.below(2), depth}, mazes.boards(),
                                            finish, Naming::numbers, meter),
                                      truth));
            }
        }
    }
}

Lockstep random_lockstep(Random& random) {
    const std::uint32_t stacked = random.below(4);
    return {random.below(2) == 0 ? Direction::forward : Direction::backward,
            {stacked != 0, stacked != 1},
            1 + (random.below(4) / 3)};
}

/// Whether some run from the system's start to its target presses just those keys.
bool has_run(const Problem& system, Direction direction, Keys keys) {
    if (direction == Direction::backward) std::ranges::reverse(keys);
    Word word;
    for (const Key key : keys) word.push_back({letter(key)});
    return accepts(system, word, {.want_witness = false}).verdict == Verdict::reachable;
}

/// A solution that wanders first, and so goes deeper than any that a search would choose. Keys that
/// move nothing are left out, as they are from the abstractions.
std::optional<Keys> wandering_solution(Product& product, Random& random, Meter& meter) {
    Keys keys;
    Pair here = product.start();
    for (std::uint32_t left = random.below(60); left > 0 && here != both_won; --left) {
        std::vector<std::pair<Key, Pair>> steps;
        product.for_each_step(here, Direction::forward,
                              [&](Step step) { steps.emplace_back(step.key(), step.pair()); });
        if (steps.empty()) break;
        const auto [key, next] = steps[random.below(steps.size())];
        keys.push_back(key);
        here = next;
    }
    if (product.estimate(here, Direction::forward) == unreachable) return std::nullopt;
    Search search{product, here, Strategy::greedy, meter};
    search.run(500);
    if (!search.best()) return std::nullopt;
    keys.insert(keys.end(), search.best()->begin(), search.best()->end());
    return keys;
}

TEST(Lockstep, HasEverySolutionAsARun) {
    Random random{8};
    int checked = 0;
    int with_gaps = 0;
    std::vector<TileMaze> pool;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const Grid size{3 + random.below(2), 3};
        pool.push_back(seed % 4 == 0 ? random_maze(random)
                                     : random_tiles({size, 1 + random.below(2), 0.4,
                                                     random.below(2) * 0.3, seed}));
    }
    for (int round = 0; checked < 2000; ++round) {
        const TwoMazes mazes{
            std::array{pool[random.below(pool.size())], pool[random.below(pool.size())]}};
        const Finish finish = finishes[random.below(4) == 0 ? 0 : 1];
        Meter meter;
        Product product{mazes.boards(), finish, meter};
        const std::optional<Keys> keys = wandering_solution(product, random, meter);
        if (!keys) continue;
        ASSERT_TRUE(replay(mazes.boards(), *keys, finish).solved) << round;

        const Lockstep lockstep = random_lockstep(random);
        Meter building{{.work_limit = 8'000}};
        AbstractProduct system;
        if (run_to_limit([&] { system = build(lockstep, product, Naming::numbers, building); }))
            continue;
        ASSERT_TRUE(has_run(system.problem, lockstep.direction, *keys)) << round;
        ++checked;
        with_gaps += system.forgets ? 1 : 0;
    }
    EXPECT_GT(with_gaps, checked / 5);
}

TEST(Lockstep, DecidesPairsThatNoInnermostBoxesDo) {
    std::vector<TileMaze> all;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) all.push_back(random_tiles({.seed = seed}));
    int by_lockstep = 0;
    for (std::size_t first = 0; first < all.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            const TwoMazes mazes{all[first], all[second]};
            const PairAnswer answer = solve_pair(
                mazes.boards(), {.finish = Finish::together, .budget = {.work_limit = 10'000'000}});
            ASSERT_NE(answer.verdict, Verdict::unknown) << first << ' ' << second;
            if (answer.proof != Proof::lockstep) continue;
            ASSERT_EQ(brute_force(mazes.boards(), Finish::together).verdict, Verdict::unknown);
            ++by_lockstep;
        }
    }
    EXPECT_GT(by_lockstep, 0);
}

TEST(Group, TheMazesAreReversibleAndBumpTogether) {
    Random random{9};
    const TwoMazes mazes{group_mazes({{"abAB", "c", "aaB"}, "aabbbC"})};
    std::size_t deepest = 0;
    for (const Board& board : mazes.boards()) ASSERT_TRUE(board.game->one_way_moves().empty());
    for (int round = 0; round < 50; ++round) {
        std::array positions{mazes.boards()[0].game->start(), mazes.boards()[1].game->start()};
        Key key{};
        for (int pressed = 0; pressed < 2000 && !positions[0].won && !positions[1].won; ++pressed) {
            if (random.below(2) == 0) key = all_keys[random.below(4)];
            ASSERT_EQ(mazes.boards()[0].game->press(positions[0], key),
                      mazes.boards()[1].game->press(positions[1], key));
            deepest = std::max(deepest, positions[0].boxes.size());
        }
    }
    EXPECT_GT(deepest, 5U);
}

struct Group {
    std::vector<std::string> relators;
    std::string letters;
    std::function<bool(const std::string&)> is_identity;
};

std::ptrdiff_t exponent(const std::string& word, char small) {
    return std::ranges::count(word, small) - std::ranges::count(word, small ^ ' ');
}

bool cancels(const std::string& word) {
    std::string reduced;
    for (const char letter : word) {
        if (reduced.ends_with(static_cast<char>(letter ^ ' ')))
            reduced.pop_back();
        else
            reduced += letter;
    }
    return reduced.empty();
}

/// a swaps two of three things, and b rotates them.
bool permutes_nothing(const std::string& word) {
    std::string things = "123";
    for (const char letter : word) {
        if (letter == 'a' || letter == 'A')
            std::swap(things[0], things[1]);
        else
            std::ranges::rotate(things, things.begin() + (letter == 'b' ? 1 : 2));
    }
    return things == "123";
}

TEST(Group, TheMazesAreSolvedExactlyForTheIdentity) {
    const std::vector<Group> groups{
        {{}, "aAbB", cancels},
        {{"aaa"}, "aA", [](const std::string& word) { return exponent(word, 'a') % 3 == 0; }},
        {{"abAB"},
         "aAbB",
         [](const std::string& word) {
             return exponent(word, 'a') == 0 && exponent(word, 'b') == 0;
         }},
        {{"aa", "bbb", "abab"}, "aAbB", permutes_nothing}};
    Random random{10};
    for (const Group& group : groups) {
        for (int round = 0; round < 16; ++round) {
            const bool is_identity = round % 2 == 0;
            std::string word;
            do {
                word.resize(random.below(7));
                for (char& letter : word)
                    letter = group.letters[random.below(group.letters.size())];
            } while (group.is_identity(word) != is_identity || (round > 0 && word.empty()));
            const bool one_way = round % 4 > 1;
            const TwoMazes mazes{group_mazes({group.relators, word},
                                             one_way ? LastStep::one_way : LastStep::two_way)};
            const PairAnswer answer = solve_pair(
                mazes.boards(), {.finish = one_way ? Finish::own_time : Finish::together,
                                 .budget = {.work_limit = is_identity ? 50'000'000 : 300'000}});
            EXPECT_EQ(answer.verdict == Verdict::reachable, is_identity) << word;
        }
    }
}

}  // namespace
}  // namespace pds::maze::pairing
