// The geometry of a tile maze's picture: light corridors in dark rock. The player writes it as SVG
// whose spots can be painted, and Graphviz draws it in still pictures.
#pragma once

#include <string>
#include <vector>

#include "draw/view/picture.hpp"
#include "pds/draw/diagram.hpp"

namespace pds::view {

/// The side of a spot.
inline constexpr double unit = 10;

diagram::Point middle(const maze::Grid& grid, maze::TileId tile);
/// One `unit` in a direction.
diagram::Point heading(maze::Key key);
/// A triangle around `at` that points along `forward`, which is half as long as it.
diagram::Shape arrowhead(diagram::Point at, diagram::Point forward, const char* colour);

/// The members are in the order in which they are drawn.
struct Sketch {
    struct Floor {
        Spot spot{};
        maze::TileId tile{};
        diagram::Rect box;
    };
    struct Sign {
        diagram::Point at;
        double font_size = 0;
        std::string text;
    };

    explicit Sketch(const maze::Game& game);

    diagram::Rect rock;
    diagram::Rect whole;                 ///< with a margin for the names of the exits
    std::vector<diagram::Shape> ground;  ///< the rock, boxes and tunnels
    std::vector<Floor> floor;
    std::vector<diagram::Shape> marks;  ///< one-way moves, the start and the trophies
    std::vector<Sign> signs;
};

}  // namespace pds::view
