// Curves between nodes that stay where they are. There Graphviz lets labels overlap, and it would
// route every frame afresh. Here a new edge fits in among the others, and they keep their shapes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "pds/draw/diagram.hpp"

namespace pds::draw {

class Router {
public:
    /// A cubic Bézier curve that begins and ends inside its nodes, and the room for its label.
    struct Path {
        diagram::Edge edge;
        diagram::Point node_size;  ///< of a loop's node
        std::array<diagram::Point, 4> controls;
        diagram::Rect label;
    };

    /// Gives each edge the bend and the place for its label that collide least with the rest, and
    /// returns the cost of the collisions. An edge of the last frame keeps its shape, as does one
    /// that has lost its label. Edges also avoid `rooms`, into which the nodes will grow.
    double route(diagram::Diagram& frame, const std::vector<diagram::Rect>& rooms = {});

private:
    std::vector<Path> paths_;  // of the last frame
};

/// Places a graph by the centres that its nodes have, spread as far as its labels need. A node with
/// no text is the tail of a start arrow. Returns false if two nodes are nearly at one point.
bool route_around(diagram::Diagram& graph);

}  // namespace pds::draw
