// Builds a pushdown system in code, and prints a shortest run to its target.
#include <iostream>

#include <pds/solve.hpp>

int main() {
    pds::Problem problem;
    problem.add_rule("run", {"main"}, "run", {"work", "exit"}, {.label = "call"});
    problem.add_rule("run", {"work"}, "run", {"work", "work"}, {.label = "recurse"});
    problem.add_rule("run", {"work"}, "run", {}, {.label = "return"});
    problem.add_rule("run", {"exit"}, "done", {}, {.label = "exit"});
    problem.initial = pds::ConfigSet::of(problem.configuration("run", {"main"}));
    problem.target = pds::ConfigSet::of(problem.configuration("done", {}));

    const pds::Answer answer = pds::solve(problem, {.objective = pds::Objective::shortest});
    if (!answer.witness) return 1;
    for (const pds::Step& step : answer.witness->steps())
        std::cout << problem.label(step.rule) << ": " << problem.describe(step.rule) << '\n';
    return answer.witness->length() == 3 ? 0 : 1;
}
