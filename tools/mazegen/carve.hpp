// Carving tile mazes, plain or recursive, and searching them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mazegen/walk.hpp"
#include "pds/budget.hpp"
#include "pds/maze/tiles.hpp"

namespace pds::generate {

inline constexpr std::size_t max_carved_tiles = 100'000'000;
inline constexpr std::uint32_t max_carved_boxes = 100;

struct CarveOptions {
    maze::Grid size{20, 12};
    std::uint32_t loops = 0;  ///< walls to open beyond those of a perfect maze
    std::uint32_t boxes = 0;
    std::uint32_t depth = 3;  ///< with boxes: how many a solution must be inside at once; positive
    std::uint64_t seed = 1;
};

struct Carving {
    maze::TileMaze maze;
    Walk walk;  ///< of the carver
};

/// Without boxes, the player starts at the top left and the one exit is at the bottom right. With
/// boxes there is a trophy: some solution goes `depth` boxes deep, and none is shallower.
/// Throws Error for a request that cannot be met.
Carving carve(const CarveOptions& options, const Budget& budget = {});

enum class Search : std::uint8_t { depth_first, breadth_first };

/// Looks for the trophy or the exit of a carved maze, without entering a box. A route to the exit
/// ends with the key that leaves.
Walk search(const maze::TileMaze& maze, Search how, std::uint64_t seed);

}  // namespace pds::generate
