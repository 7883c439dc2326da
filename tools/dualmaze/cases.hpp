// A key press as rules that rewrite the top of the stack. Unlike the moves of a maze, the cases
// cover every stack: they include the key that does nothing, and they know when the maze is won.
#pragma once

#include <array>
#include <boost/unordered/unordered_map.hpp>
#include <span>
#include <vector>

#include "dualmaze/keys.hpp"

namespace pds::dual {

/// Stands for every position that is won.
inline constexpr maze::TileId won_tile{~0U};

/// The symbol under the outermost box.
inline maze::BoxId bottom_of(const maze::TileMaze& maze) {
    return make_id<maze::BoxId>(maze.boxes.size());
}

struct Case {
    std::vector<maze::BoxId> reads;  ///< top first, and may end with the bottom
    std::vector<maze::BoxId> writes;
    maze::TileId to{};
};

/// The game must outlive the cases.
class Cases {
public:
    Cases(const maze::Game& game, Reading reading) : game_(&game), reading_(reading) {}

    [[nodiscard]] maze::TileId start() const {
        return game_->start().won ? won_tile : game_->maze().player;
    }
    /// Exactly one fits each stack. If the mazes must win together, a won maze has none.
    std::span<const Case> of(maze::TileId tile, maze::Key key);

private:
    [[nodiscard]] std::vector<Case> derive(maze::TileId tile, maze::Key key) const;
    [[nodiscard]] Case press(maze::TileId tile, maze::Key key,
                             std::vector<maze::BoxId> boxes) const;
    [[nodiscard]] bool begins_longer_chain(maze::TileId tile, maze::Key key,
                                           std::span<const maze::BoxId> boxes) const;

    const maze::Game* game_;
    Reading reading_;
    boost::unordered_map<maze::TileId, std::array<std::vector<Case>, 4>> known_;
};

}  // namespace pds::dual
