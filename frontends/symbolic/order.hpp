// The order of the bits in the diagrams.
#pragma once

#include <cstdint>
#include <vector>

#include "program/machine.hpp"

namespace pds::program::detail {

/// Which integers have their bits interleaved. No choice suits all programs.
enum class Interleaving : std::uint8_t {
    related,  ///< those that meet, but for arrays that are long for their width
    all,      ///< all but the indices, which do so apart
    none,
};

struct Order {
    std::vector<Bit> bits;
    /// By Bit: it belongs to an integer whose bits alternate with those of others.
    std::vector<bool> is_interleaved;
};

/// `bits` in an order that should keep the diagrams small.
Order choose_order(Machine& machine, const std::vector<Bit>& bits, Interleaving interleaving,
                   Meter& meter);

}  // namespace pds::program::detail
