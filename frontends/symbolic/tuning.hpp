// The thresholds of the symbolic route. Work is counted in BDD nodes made.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pds::program::detail {

/// Any values give the same verdicts, and the tests vary them.
struct Tuning {
    /// Steps merge into one relation while it has no more nodes than this.
    std::size_t block_size = 1000;
    /// The same for the closure of a loop, in a rival attempt.
    std::size_t closure_size = 20'000;
    /// The work of the first turn of a search. Turns grow from there.
    std::uint64_t first_turn = 50'000;
    /// And more for each edge of the graph, so that a search that is linear ends in it.
    std::uint64_t turn_per_edge = 8;
    /// After so much work, rival attempts begin: with larger closures, and other orders of the
    /// bits.
    std::uint64_t first_rivalry = 400'000;
    /// Each of them then gets one unit of work for so many that have been done.
    std::uint64_t work_per_rival_work = 16;
    /// The work that the abstractions may take together, for each step of the program.
    std::uint64_t abstraction_work = 100;
    /// A slice of fewer bits gets no abstractions.
    std::size_t least_to_abstract = 10;
    /// A loop that writes no more bits ends soon enough without its closure.
    std::size_t least_to_close = 6;
    /// How much more often, with each sweep, a loop on one node goes round before the others go on.
    std::uint32_t loop_rounds = 64;
    /// A node weighs what is new there against all that it has in one of so many steps.
    std::uint32_t steps_per_weighing = 8;
    /// Past so many nodes a bit, the values with which a procedure is called are widened.
    std::size_t widening_size = 8;
    /// The nodes that BuDDy's table begins with.
    int first_nodes = 1 << 13;
};

}  // namespace pds::program::detail
