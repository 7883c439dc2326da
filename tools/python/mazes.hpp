#pragma once

#include <memory>
#include <string>
#include <utility>

#include "pds/maze/convert.hpp"

namespace pds::python {

/// A maze of either kind. It never changes.
struct SharedMaze {
    SharedMaze(maze::Maze made, std::string called)
        : maze(std::make_shared<const maze::Maze>(std::move(made))), name(std::move(called)) {}

    std::shared_ptr<const maze::Maze> maze;
    std::string name;
};

}  // namespace pds::python
