// Seeded weighted problems that are too large for the oracle, on which engines check each other.
#pragma once

#include <cstdint>

#include "pds/problem.hpp"

namespace pds::testing {

/// Enough frames to fill several words, and classes that are hashed.
Problem larger_problem(std::uint64_t seed);

/// Two states with hundreds of pops each, and a few procedures with dozens of callers.
Problem larger_program(std::uint64_t seed);

}  // namespace pds::testing
