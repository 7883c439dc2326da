// What a key press does in a tile maze. Translating, replaying and playing all go through Game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pds/maze/tiles.hpp"

namespace pds::maze {

/// Something that a key can do on a tile.
struct Move {
    enum class Kind : std::uint8_t {
        walk,    ///< a passage or a teleport; fits every stack
        enter,   ///< pushes the link's chain; fits every stack
        leave,   ///< pops the link's chain; fits a stack that begins with it
        escape,  ///< wins a maze that has no trophy; fits the empty stack
    };

    TileId from{};
    Key key{};
    Kind kind{};
    TileId to{};                 ///< `from` again for an escape
    const Link* link = nullptr;  ///< for enter and leave
    const Exit* exit = nullptr;  ///< for all but a walk
    std::uint32_t line = 0;      ///< what in the file allows it
};

struct Position {
    TileId tile{};
    std::vector<BoxId> boxes;  ///< those entered, innermost last
    bool won = false;

    friend bool operator==(const Position&, const Position&) = default;
};

/// The rules of one maze, which must outlive the game and stay unchanged.
class Game {
public:
    explicit Game(const TileMaze& maze);
    explicit Game(TileMaze&&) = delete;

    [[nodiscard]] const TileMaze& maze() const { return *maze_; }

    /// Calls `visit(const Move&)` on what `key` can do on `tile`: one walk, or one enter, or any
    /// number of leaves and perhaps an escape. At most one of them fits a given stack; if none
    /// does, the key does nothing.
    template <typename Visit>
    void for_each_move(TileId tile, Key key, Visit visit) const {
        if (maze_->has_passage(tile, key)) {
            visit(passage(tile, key));
            return;
        }
        for (const Move& move : jumps(tile, key)) visit(move);
    }

    /// The same for every tile and key in order.
    template <typename Visit>
    void for_each_move(Visit visit) const {
        for (std::size_t tile = 0; tile < maze_->grid.size(); ++tile)
            for (const Key key : all_keys) for_each_move(make_id<TileId>(tile), key, visit);
    }

    /// The move that takes `move` back, by the opposite key. An escape has none.
    [[nodiscard]] std::optional<Move> mirror(const Move& move) const;

    /// Those that have no mirror and are no escape, in order. With none, the maze is reversible.
    [[nodiscard]] std::vector<Move> one_way_moves() const;
    /// Whether standing on `tile` with an empty stack wins.
    [[nodiscard]] bool is_trophy(TileId tile) const { return (marks_[index(tile)] & trophy) != 0; }

    [[nodiscard]] Position start() const;
    /// Makes the move that fits, and says whether there was one. A won maze ignores keys.
    bool press(Position& position, Key key) const;

private:
    static constexpr std::uint8_t trophy = 16;

    [[nodiscard]] Move passage(TileId tile, Key key) const;
    /// The moves other than passages.
    [[nodiscard]] std::span<const Move> jumps(TileId tile, Key key) const;

    const TileMaze* maze_;
    std::vector<Move> jumps_;          // sorted by tile and key
    std::vector<std::uint8_t> marks_;  // by tile: the bits of the keys that jump, and `trophy`
};

}  // namespace pds::maze
