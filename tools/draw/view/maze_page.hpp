// An HTML page that plays shots on tile mazes side by side.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "draw/view/picture.hpp"
#include "pds/maze/keys.hpp"
#include "pds/model/integer.hpp"

namespace pds::view {

inline constexpr std::size_t max_animated_tiles = 40'000;
inline constexpr std::size_t max_animated_keys = 100'000;

/// Throws Error for a maze of more than max_animated_tiles, which a browser could not play.
void require_animated_size(const maze::Grid& grid);
/// Likewise for more than max_animated_keys.
void require_animated_length(const Integer& keys);

/// Shots under one caption. With several boards, each in turn has one for a frame.
struct Scene {
    std::string caption;
    std::vector<Shot> shots;
    bool ends_in_rest = true;
};

/// The HTML of a page that plays scenes, which have a frame or more.
std::string page_of_scenes(std::string title, std::span<const maze::Board> boards,
                           std::span<const Scene> scenes, double frames_per_second);

/// The HTML of a page that presses `keys` on every board, one a frame. Throws Error past either
/// limit.
std::string page_of_keys(std::string title, std::span<const maze::Board> boards,
                         std::span<const maze::Key> keys);

}  // namespace pds::view
