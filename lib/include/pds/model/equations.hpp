// Sets of runs as a system of equations, which is also a context-free grammar over the rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "pds/model/ids.hpp"

namespace pds {

/// An unknown, or nonterminal. It stands for a set of runs.
enum class Variable : std::uint32_t {};

/// The variable whose one run has no steps. No term defines it.
inline constexpr Variable empty_run{0};

/// The production `result ::= rule first second`.
struct Term {
    Variable result{};
    std::optional<RuleId> rule;
    Variable first = empty_run;
    Variable second = empty_run;
};

/// Terms that define the variables from `begin` up to `end`. They may use earlier ones too.
struct Equations {
    std::size_t begin = 1;
    std::size_t end = 1;
    std::vector<Term> terms;

    Variable add_variable() { return make_id<Variable>(end++); }
};

}  // namespace pds
