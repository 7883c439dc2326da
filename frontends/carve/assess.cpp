#include "pds/maze/assess.hpp"

#include <algorithm>
#include <bit>

#include <utility>
#include "pds/maze/convert.hpp"
#include "pds/maze/game.hpp"
#include "pds/solve.hpp"
#include "transform/rules.hpp"

namespace pds::maze {
namespace {

/// Fills each corridor that leads to nothing. Most of a carved maze does, and no shortest way goes
/// there.
TileMaze without_dead_ends(TileMaze maze) {
    std::vector<bool> matters(maze.grid.size());
    matters[index(maze.player)] = true;
    for (const TileId trophy : maze.trophies) matters[index(trophy)] = true;
    for (const Exit& exit : maze.exits) matters[index(exit.tile)] = true;
    for (const Link& link : maze.links) matters[index(link.tile)] = true;
    for (const Teleport& teleport : maze.teleports)
        matters[index(teleport.from)] = matters[index(teleport.to)] = true;
    Game{maze}.for_each_move([&](const Move& move) {
        if (!maze.has_passage(move.to, opposite(move.key)))
            matters[index(move.from)] = matters[index(move.to)] = true;
    });
    for (std::size_t first = 0; first < matters.size(); ++first) {
        auto tile = make_id<TileId>(first);
        while (!matters[index(tile)] && std::has_single_bit(maze.passages[index(tile)])) {
            const Key way = *std::ranges::find(all_keys, maze.passages[index(tile)], bit);
            const TileId next = maze.grid.next(tile, way);
            if (matters[index(next)]) break;  // its passage may be hiding a pin
            maze.passages[index(tile)] = 0;
            maze.passages[index(next)] ^= bit(opposite(way));
            tile = next;
        }
    }
    return maze;
}

/// The greatest height of the stack in a run from the empty one, without expanding the run.
std::size_t peak_height(const Problem& problem, const Witness& witness) {
    struct Profile {
        std::ptrdiff_t change = 0;
        std::ptrdiff_t peak = 0;
    };
    const auto of_rule = [&problem](RuleId id) {
        const Rule rule = problem.rule(id);
        const std::ptrdiff_t change = std::ssize(rule.right) - std::ssize(rule.left);
        return Profile{change, change};
    };
    const auto concatenate = [](Profile first, Profile next) {
        return Profile{first.change + next.change, std::max(first.peak, first.change + next.peak)};
    };
    return witness.fold(Profile{}, of_rule, concatenate).peak;
}

}  // namespace

std::optional<Solution> shortest_solution(const TileMaze& maze, const Budget& budget) {
    const Problem problem = to_problem(without_dead_ends(maze));
    const Answer answer =
        solve(problem, {.objective = Objective::shortest, .budget = budget}).or_throw();
    if (!answer.witness) return std::nullopt;
    Solution solution{answer.witness->length(), peak_height(problem, *answer.witness)};
    for (const Step& step : answer.witness->steps()) {
        if (solution.keys.size() == max_listed_keys) break;
        solution.keys.push_back(*key_for(problem.label(step.rule).front()));
    }
    return solution;
}

std::optional<Integer> fewest_box_moves(const TileMaze& maze, const Budget& budget) {
    const Answer answer =
        solve(to_problem(to_wires(maze)), {.objective = Objective::shortest, .budget = budget})
            .or_throw();
    return answer.witness ? std::optional{answer.witness->length()} : std::nullopt;
}

// A state's tag counts the boxes entered, and the count stops at `depth`.
bool is_solvable_within(const TileMaze& maze, std::uint32_t depth, const Budget& budget) {
    const Problem problem = to_problem(to_wires(maze));
    Meter meter{budget};
    ProductBuilder builder{problem, meter};
    builder.start(problem.initial_set(), {0});
    const auto count = [&](Tag before, RuleId id, auto visit) {
        const Rule rule = problem.rule(id);
        const std::int64_t after = before + std::ssize(rule.right) - std::ssize(rule.left);
        if (after >= 0 && std::cmp_less_equal(after, depth)) visit(static_cast<Tag>(after));
    };
    const auto steps = detail::explore_steps(builder, problem, meter, count);
    for (const auto& [rule, from, to] : steps.all()) builder.copy_rule(rule, from, to);
    builder.problem().target = builder.lower(problem.target_set(), [](Tag) { return true; });
    const Answer answer =
        solve(builder.problem(), {.want_witness = false, .budget = budget}).or_throw();
    return answer.verdict == Verdict::reachable;
}

}  // namespace pds::maze
