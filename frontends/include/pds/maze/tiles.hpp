// A recursive maze as tiles, with its geometry: what a `.maze` file says. game.hpp has the rules.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pds/model/ids.hpp"
#include "pds/model/names.hpp"

namespace pds::maze {

/// A box is a copy of the whole maze inside it. Entering one pushes it on the stack.
using BoxId = SymbolId;

enum class Key : std::uint8_t { north, east, south, west };

inline constexpr std::array<Key, 4> all_keys{Key::north, Key::east, Key::south, Key::west};

constexpr Key opposite(Key key) {
    return all_keys[(index(key) + 2) % 4];
}

/// `N`, `E`, `S` or `W`.
constexpr char letter(Key key) {
    return "NESW"[index(key)];
}

/// The key with that capital letter.
constexpr std::optional<Key> key_for(char capital) {
    for (const Key key : all_keys)
        if (letter(key) == capital) return key;
    return std::nullopt;
}

/// The number for a direction in a file, and its bit in TileMaze::passages: 8, 4, 2 or 1.
constexpr std::uint8_t bit(Key key) {
    return static_cast<std::uint8_t>(8U >> index(key));
}

/// Tiles are numbered row by row, from the top left.
enum class TileId : std::uint32_t {};

struct Grid {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] std::size_t size() const { return std::size_t{width} * height; }
    [[nodiscard]] std::uint32_t row(TileId tile) const { return index(tile) / width; }
    [[nodiscard]] std::uint32_t column(TileId tile) const { return index(tile) % width; }
    [[nodiscard]] TileId at(std::uint32_t row, std::uint32_t column) const {
        return TileId{(row * width) + column};
    }
    /// The next tile in a direction, which must be on the grid.
    [[nodiscard]] TileId next(TileId tile, Key key) const {
        const std::array<std::uint32_t, 4> offsets{-width, 1, width, -1U};
        return TileId{index(tile) + offsets[index(key)]};
    }
    /// The tile `reach` steps away in a direction; none if that is off the grid.
    [[nodiscard]] std::optional<TileId> ahead(TileId tile, Key key, std::uint32_t reach = 1) const;
    /// As in `r3c12`, counted from 0 like the numbers in a file.
    [[nodiscard]] std::string name(TileId tile) const;
};

// In each of the following, `line` is where the file declares it, or 0.

struct Teleport {
    TileId from{};
    Key key{};
    TileId to{};
    std::uint32_t line = 0;
};

/// An outer pin: the side `key` of `tile`.
struct Exit {
    std::string name;
    TileId tile{};
    Key key{};
    std::uint32_t line = 0;
};

/// The tiles that a box covers in a picture. They do not affect the moves.
struct Block {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// An inner pin: joins `tile` to an exit of the copy inside a chain of boxes.
struct Link {
    std::vector<BoxId> chain;  ///< innermost first, like a stack: `A+B` is {B, A}
    std::uint32_t exit = 0;    ///< a position in TileMaze::exits
    TileId tile{};
    std::uint32_t line = 0;
};

struct TileMaze {
    Grid grid;
    std::vector<std::uint8_t> passages;    ///< by TileId: the bits of the keys that walk on
    std::vector<std::uint32_t> row_lines;  ///< by row; empty if the maze is not from a file
    std::vector<Teleport> teleports;
    std::vector<Exit> exits;
    Names<BoxId> boxes;
    std::vector<Block> blocks;  ///< by BoxId
    std::vector<Link> links;
    TileId player{};
    std::vector<TileId> trophies;  ///< with none, the aim is to leave by an exit

    [[nodiscard]] bool has_passage(TileId tile, Key key) const {
        return (passages[index(tile)] & bit(key)) != 0;
    }
};

}  // namespace pds::maze
