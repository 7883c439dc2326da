// Seeded random problems, small enough for the oracle and odd enough to reach every corner.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>

#include "pds/problem.hpp"

namespace pds::testing {

enum class Weights : std::uint8_t { unit, non_negative, any_sign, vectors };

struct Shape {
    Weights weights = Weights::unit;
    bool reversible = false;
    bool labelled = false;  ///< with the letters a, b and c
};

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}
    /// From 0 to `count` - 1.
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }

private:
    std::mt19937_64 engine_;
};

/// Has both sets. States are p0, p1, … and symbols are A, B, ….
Problem random_problem(std::uint64_t seed, const Shape& shape = {});
ConfigSet random_set(const Problem& problem, Dice& dice);

/// How many seeds a property test tries: PDSREACH_ROUNDS if that is set, or else `usual`.
std::uint64_t rounds(std::uint64_t usual);

/// The rules and sets, for the message of a failed test.
std::string dump(const Problem& problem);

}  // namespace pds::testing
