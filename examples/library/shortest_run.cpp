// Reads a problem in any format and prints a shortest run.

#include <cstdio>

#include "pds/read.hpp"
#include "pds/solve.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: shortest_run FILE\n", stderr);
        return 2;
    }
    try {
        const pds::Problem problem = pds::read_problem(argv[1]);
        const pds::Answer answer = pds::solve(problem, {.objective = pds::Objective::shortest});
        if (!answer.witness) return 1;
        for (const pds::Step& step : answer.witness->steps())
            std::printf("%s ", problem.label(step.rule).c_str());
        std::printf("(%s steps)\n", answer.witness->length().to_string().c_str());
    } catch (const pds::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
