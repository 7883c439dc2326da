// What each subcommand of mazegen does with its options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "pds/maze/carve.hpp"
#include "pds/maze/convert.hpp"
#include "pds/maze/families.hpp"
#include "pds/maze/group.hpp"
#include "pds/read.hpp"

namespace pds::maze::mazegen {

struct Request {
    std::optional<std::string> output;
    std::uint64_t seed = 1;
    CarveOptions carve;
    bool has_size = false;
    std::optional<std::uint32_t> depth;
    Traversal solver = Traversal::depth_first;
    std::uint32_t levels = 0;
    RandomOptions random;
    bool unsolvable = false;
    RandomTilesOptions tiles;
    std::size_t count = 1;
    WordProblem group;
    bool one_way = false;
    std::string input;
    ReadOptions read;
    std::optional<Goal> goal;
    bool as_tiles = false;
};

void run_carve(const Request& request);
void run_doubling(const Request& request);
void run_random(const Request& request);
void run_tiles(const Request& request);
void run_group(const Request& request);
void run_convert(const Request& request);
void run_watch(const Request& request);

/// Plays one film after another in the terminal, each with the next seed, until the viewer quits.
/// With `fit_terminal`, each maze takes the size that the terminal has then.
void watch(CarveOptions options, Traversal how, bool fit_terminal, const Budget& budget);

}  // namespace pds::maze::mazegen
