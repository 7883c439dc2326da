// The library's interfaces, on inputs that are built in memory.

#include <cstdint>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "pds/folding.hpp"
#include "pds/read.hpp"
#include "pds/solve.hpp"
#include "pds/word.hpp"
#include "support/random_problem.hpp"

namespace pds {
namespace {

/// Three edges a wire. Where they are one-way, each pushes or pops.
std::string maze_text(std::size_t wires, bool reversible) {
    testing::Dice dice{wires};
    const auto wire = [&] { return 'w' + std::to_string(dice.below(wires)); };
    std::string text = "init w0 <> target nowhere <>\n";
    for (std::size_t edge = 0; edge < 3 * wires; ++edge) {
        const std::string outer = wire() + " <>";
        const std::string box = " <B" + std::to_string(dice.below(16)) + '>';
        const std::string inner = wire() + box;
        const bool pops = !reversible && dice.one_in(2);
        text.append(pops ? inner : outer)
            .append(reversible ? " <--> " : " --> ")
            .append(pops ? outer : inner) += '\n';
    }
    return text;
}

Problem maze(const benchmark::State& state, bool reversible = true) {
    return read_problem(
        Source{"maze.pds", maze_text(static_cast<std::size_t>(state.range()), reversible)});
}

void reading(benchmark::State& state) {
    const std::string text = maze_text(static_cast<std::size_t>(state.range()), true);
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(read_problem(Source{"maze.pds", text}));
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
}

void solving(benchmark::State& state, bool reversible, Objective objective) {
    Problem problem = maze(state, reversible);
    if (objective != Objective::any)
        problem.target = ConfigSet::of(problem.configuration("w1", {}));
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(solve(problem, {.objective = objective}));
}

void asking_again(benchmark::State& state) {
    const Problem problem = maze(state);
    const Solver solver{problem};
    testing::Dice dice{1};
    const auto wire = [&] {
        return ConfigSet::of({make_id<StateId>(dice.below(problem.states.size()))});
    };
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(solver.solve(wire(), wire(), {.want_witness = false}));
}

void growing_classes(benchmark::State& state) {
    const auto wires = static_cast<std::size_t>(state.range());
    for ([[maybe_unused]] auto round : state) {
        testing::Dice dice{1};
        GrowingClasses classes;
        for (std::size_t edge = 0; edge < 3 * wires; ++edge)
            classes.add_edge(make_id<StateId>(dice.below(wires)), make_id<SymbolId>(dice.below(16)),
                             make_id<StateId>(dice.below(wires)));
        benchmark::DoNotOptimize(classes.same_class(StateId{0}, StateId{1}));
    }
    state.SetItemsProcessed(state.iterations() * 3 * state.range());
}

void accepting(benchmark::State& state) {
    const Problem brackets =
        read_problem(Source{"brackets.pds", R"(init p <> target p <> p <> <--> p <A> "a")"});
    Word word(static_cast<std::size_t>(state.range()), "a");
    word.resize(2 * word.size(), "~a");
    for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(accepts(brackets, word));
}

BENCHMARK(reading)->Arg(100)->Arg(100'000);
BENCHMARK_CAPTURE(solving, fold, true, Objective::any)->Arg(100)->Arg(100'000);
BENCHMARK_CAPTURE(solving, saturate, false, Objective::any)->Arg(100)->Arg(1000);
BENCHMARK_CAPTURE(solving, shortest, true, Objective::shortest)->Arg(100)->Arg(1000);
BENCHMARK(asking_again)->Arg(100)->Arg(100'000);
BENCHMARK(growing_classes)->Arg(100)->Arg(100'000);
BENCHMARK(accepting)->Arg(100)->Arg(100'000);

}  // namespace
}  // namespace pds
