// solve() splices only long searches, and turns to waves later still. So here short searches are
// stopped again and again.

#include "weigh/splice.hpp"

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <gtest/gtest.h>

#include "saturate/query_splice.hpp"
#include "saturate/wave_verdict.hpp"
#include "support/larger_problems.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"
#include "weigh/costs.hpp"

namespace pds::testing {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

/// Both directions of a problem's plain graph.
struct Graphs {
    explicit Graphs(const Problem& problem)
        : system(problem),
          query(system.as_posed(meter).graph(), *problem.initial, *problem.target) {}

    std::shared_ptr<const SearchGraph> operator[](Direction direction) {
        return std::make_shared<const SearchGraph>(system.as_posed(meter), nullptr, query,
                                                   direction);
    }

    Meter meter;
    Compilations system;
    Query query;
};

/// Returns how many tries gave a run. A try must give a cheapest one exactly when that costs less
/// than the two clocks together.
std::size_t check_splices(const Problem& problem, std::optional<double> least, std::uint64_t seed) {
    using Search = Splice<BigCosts>::Search;
    constexpr std::uint64_t unlimited = 1ULL << 40U;
    Graphs graphs{problem};
    Meter& meter = graphs.meter;
    const auto start = [&](Direction direction) {
        return Search{graphs[direction], Until::sink_is_reached, BigCosts{problem}};
    };
    std::array searches{start(Direction::forward), start(Direction::backward)};

    std::size_t found = 0;
    Dice dice{seed};
    const auto some_work = [&] {
        return 1 + dice.below(2 + ((meter.work() + searches[0].work() + searches[1].work()) / 32));
    };
    while (!searches.at(dice.below(2)).advance(some_work())) {
        const double clocks =
            as_number(searches[0].path_edges().now() + searches[1].path_edges().now());
        const std::optional<Witness> run = Splice{searches[0], searches[1], meter}.find(unlimited);
        EXPECT_EQ(run.has_value(), least && *least < clocks) << "seed " << seed;
        const std::optional<Witness> hurried =
            Splice{searches[0], searches[1], meter}.find(some_work());
        for (const std::optional<Witness>& witness : {run, hurried}) {
            if (!witness) continue;
            EXPECT_EQ(as_number(witness->weight(problem)), least) << "seed " << seed;
            EXPECT_EQ(witness_fault(problem, *witness), "") << "seed " << seed;
        }
        found += run ? 1 : 0;
    }
    return found;
}

TEST(Splice, AgreesWithTheOracle) {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < rounds(9000) && !HasFailure(); ++seed) {
        constexpr std::array weights{Weights::unit, Weights::non_negative, Weights::vectors};
        const Problem problem = random_problem(seed, {weights.at(seed % 3), seed % 5 == 0});
        found += check_splices(problem, oracle_weight(problem, Objective::shortest), seed);
    }
    EXPECT_GT(found, rounds(9000) / 10);
}

TEST(Splice, AgreesWithAWholeSearchOnLargerProblems) {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < rounds(200) && !HasFailure(); ++seed) {
        const Problem problem = seed % 4 > 0 ? larger_problem(seed) : larger_program(seed);
        const Answer whole = solve(problem, {Engine::post, Objective::shortest});
        if (whole.witness)
            found += check_splices(problem, as_number(whole.witness->weight(problem)), seed);
    }
    EXPECT_GT(found, 100U);
}

/// Advances both directions at random, and splices them after one step in `rarity`. Checks the run,
/// and returns the verdict.
bool reaches_with_splices(const Problem& problem, std::uint64_t seed, std::size_t rarity) {
    using Search = Saturation<PlainPathEdges>;
    Graphs graphs{problem};
    std::array searches{
        Search{graphs[Direction::forward], Until::sink_is_reached, Summaries::needed},
        Search{graphs[Direction::backward], Until::sink_is_reached, Summaries::needed}};
    Dice dice{seed};
    std::size_t side = 0;
    do {
        side = dice.below(2);
        if (dice.one_in(rarity)) splice_to_query(searches.at(side), searches.at(1 - side), ~0ULL);
    } while (!searches.at(side).advance(1 + dice.below(4)));

    const Search& ended = searches.at(side);
    if (!ended.reached_sink()) return false;
    EXPECT_EQ(witness_fault(problem, trace(ended, graphs.meter, &searches.at(1 - side))), "")
        << "seed " << seed;
    return true;
}

TEST(QuerySplice, LeavesASummaryEdgeForAnEntryThatComesLater) {
    // The entry n is spliced to the target. The entry e reaches n only after that.
    Problem problem;
    problem.add_rule("s", {}, "n", {"c"});
    problem.add_rule("n", {}, "m", {"a"});
    problem.add_rule("m", {}, "q", {});
    problem.add_rule("e0", {}, "n", {});
    constexpr int delay = 6;
    for (int at = 1; at <= delay; ++at)
        problem.add_rule("e" + std::to_string(at), {}, "e" + std::to_string(at - 1), {});
    problem.add_rule("s", {}, "e" + std::to_string(delay), {"b"});
    problem.initial = ConfigSet::of(problem.configuration("s", {}));
    problem.target = ConfigSet::of(problem.configuration("q", {"a", "b"}));

    const Tuning usual = tuning;
    tuning.summaries_before_pruning_percent = 0;
    for (std::uint64_t seed = 0; seed < 2000 && !HasFailure(); ++seed)
        EXPECT_TRUE(reaches_with_splices(problem, seed, 8)) << "seed " << seed;
    tuning = usual;
}

TEST(QuerySplice, AgreesWithTheOracle) {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < rounds(9000); ++seed) {
        const Problem problem = random_problem(seed, {Weights::unit, seed % 5 == 0});
        const bool is_reachable = reaches_with_splices(problem, seed, 1 + (seed % 4));
        ASSERT_EQ(is_reachable, oracle_reaches(problem)) << "seed " << seed;
        found += is_reachable ? 1 : 0;
    }
    EXPECT_GT(found, rounds(9000) / 10);
}

TEST(WaveVerdict, AgreesWithTheOracleHoweverOftenItIsStopped) {
    for (std::uint64_t seed = 0; seed < rounds(4000); ++seed) {
        const Problem problem = random_problem(seed, {Weights::unit, seed % 5 == 0});
        Graphs graphs{problem};
        const std::shared_ptr<const SearchGraph> forward = graphs[Direction::forward];
        WaveVerdict waves{graphs.meter};
        std::optional<bool> verdict;
        for (std::uint64_t work = 1; !verdict; work *= 2) verdict = waves.advance(*forward, work);
        ASSERT_EQ(verdict, oracle_reaches(problem)) << "seed " << seed;
    }
}

}  // namespace
}  // namespace pds::testing
