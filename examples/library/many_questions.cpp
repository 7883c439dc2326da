// Builds a small alias graph in code and asks about it: from two threads, and while it grows.

#include <cstdio>
#include <future>

#include "pds/folding.hpp"
#include "pds/solve.hpp"

int main() {
    // x = o.f; y = o.f; z = o.g
    pds::Problem problem;
    problem.add_rule("x", {}, "o", {"f"}, {.two_way = true});
    problem.add_rule("y", {}, "o", {"f"}, {.two_way = true});
    problem.add_rule("z", {}, "o", {"g"}, {.two_way = true});
    const pds::StateId x = problem.states.intern("x");
    const pds::StateId y = problem.states.intern("y");
    const pds::StateId z = problem.states.intern("z");

    const pds::Solver solver{problem};  // folds once, for all questions
    const auto may_alias = [&solver](pds::StateId a, pds::StateId b) {
        const pds::Answer answer = solver.solve(pds::ConfigSet::of({a}), pds::ConfigSet::of({b}));
        return answer.verdict == pds::Verdict::reachable ? "yes" : "no";
    };
    std::future<const char*> x_y = std::async(std::launch::async, may_alias, x, y);
    std::future<const char*> x_z = std::async(std::launch::async, may_alias, x, z);
    std::printf("x, y: %s; x, z: %s; ", x_y.get(), x_z.get());

    // x = y.f; z = z.f; and then y = z
    const pds::SymbolId f = problem.symbols.intern("f");
    pds::GrowingClasses classes;
    classes.add_edge(x, f, y);
    classes.add_edge(z, f, z);
    std::printf("before: %s; ", classes.same_class(x, z) ? "yes" : "no");
    classes.add_passage(y, z);
    std::printf("after: %s\n", classes.same_class(x, z) ? "yes" : "no");
}
