// Problems that tests write out by name.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "pds/problem.hpp"

namespace pds::testing {

inline std::string numbered(std::string_view prefix, std::size_t number) {
    return std::string{prefix}.append(std::to_string(number));
}

inline void ask(Problem& problem, std::string_view from, const std::vector<std::string_view>& stack,
                std::string_view to) {
    problem.initial = ConfigSet::of(problem.configuration(from, stack));
    problem.target = ConfigSet::of(problem.configuration(to, {}));
}

/// Emptying the stack takes 2^(levels + 1) - 1 steps.
inline Problem doubling(std::size_t levels) {
    Problem problem;
    problem.add_rule("p", {"f0"}, "p", {});
    for (std::size_t level = 1; level <= levels; ++level)
        problem.add_rule("p", {numbered("f", level)}, "p",
                         {numbered("f", level - 1), numbered("f", level - 1)});
    ask(problem, "p", {numbered("f", levels)}, "p");
    return problem;
}

}  // namespace pds::testing
