// The positions of one maze as a graph that is built as it is explored.
//
// The tiles are cut into connected patches of up to eight. When a position is first met, its whole
// patch on that stack gets consecutive numbers, so that tables by position keep neighbours
// together.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pair/stacks.hpp"
#include "pds/maze/keys.hpp"
#include "support/numbering.hpp"

namespace pds::maze::pairing {

/// All the positions that are won count as one.
enum class PositionId : std::uint32_t {};
inline constexpr PositionId won{0};
inline constexpr std::uint32_t patch_size = 8;
/// The tile of that position.
inline constexpr TileId won_tile{~0U};

inline std::string name_of(TileId tile, const TileMaze& maze) {
    return tile == won_tile ? "won" : maze.grid.name(tile);
}

/// A key, and the position that it leads to or, going backward, comes from.
struct Arc {
    PositionId position;
    Distance ahead;   ///< that position's distance in the arc's direction
    Distance behind;  ///< and in the other
    Key key;
};

/// What the arcs of a position look like from the keyboard: for each its key, and whether it is a
/// loop. A maze has few patterns, however many positions it has.
using Pattern = std::vector<std::pair<Key, bool>>;
enum class PatternId : std::uint32_t {};

/// The game and the meter must outlive the graph.
class PositionGraph {
public:
    /// The arcs of one position in one direction.
    struct Fan {
        std::uint32_t first_arc = unexplored;
        PatternId pattern{};
    };

    /// Only reports its memory to the meter.
    PositionGraph(const Game& game, Finish finish, Stacks stacks, Meter& meter);

    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] Finish finish() const { return finish_; }
    [[nodiscard]] PositionId start() const { return start_; }
    PositionId id_of(const Position& position);
    PositionId id_of(TileId tile, StackId stack);
    [[nodiscard]] Position position_of(PositionId position) const;
    [[nodiscard]] TileId tile_of(PositionId position) const {
        return patch_tiles_[(at(position).patch * patch_size) + (index(position) % patch_size)];
    }
    [[nodiscard]] StackId stack_of(PositionId position) const { return at(position).stack; }

    Stacks& stacks() { return stacks_; }

    /// The fewest keys to the goal or, going backward, from the start.
    [[nodiscard]] Distance distance(PositionId position, Direction direction) const {
        if (position != won)
            return stacks_.distance(tile_of(position), stack_of(position), direction);
        return direction == Direction::forward ? 0 : fewest_keys_;
    }

    /// Game::press on a number. The stacks must not be merged.
    PositionId after(PositionId position, Key key);

    /// In order of keys, and without positions whose distance() is unreachable. A key that does
    /// nothing is a loop. The view lasts until another position is explored.
    std::span<const Arc> arcs(PositionId position, Direction direction) {
        const Fan found = fan(position, direction);
        return {arcs(found), pattern(found.pattern).size()};
    }

    // The same in steps, for a caller that overlaps their cache misses.

    [[gnu::always_inline]] void prefetch_fan(PositionId position, Direction direction) const {
        __builtin_prefetch(&fans_[index(direction)][index(position)]);
    }
    Fan fan(PositionId position, Direction direction) {
        const Fan known = fans_[index(direction)][index(position)];
        return known.first_arc == unexplored ? explore(position, direction) : known;
    }
    [[nodiscard]] const Arc* arcs(Fan fan) const { return arcs_.data() + fan.first_arc; }
    [[nodiscard]] const Pattern& pattern(PatternId id) const { return patterns_[id]; }

    /// A shortest way to the goal, whose distance must be less than `far`.
    Keys way_out(PositionId from);

private:
    static constexpr std::uint32_t unexplored = ~0U;

    /// A patch on one stack.
    struct PatchCopy {
        std::uint32_t patch = 0;
        StackId stack = top_level;
    };

    [[nodiscard]] PatchCopy at(PositionId position) const {
        return copies_[index(position) / patch_size];
    }
    void cut_into_patches();

    /// Visits where the key leads: one position, unless stacks are merged. False if it does
    /// nothing.
    template <typename Visit>
    bool for_each_after(PositionId position, Key key, Visit visit);
    Fan explore(PositionId position, Direction direction);
    void add_arcs_into(PositionId position, Key key);
    void add_arcs_into(TileId tile, StackId stack, Key key);
    void add_arc(Key key, PositionId position, Direction direction);

    const Game* game_;
    Finish finish_;
    detail::HeldMemory memory_;
    Stacks stacks_;
    std::vector<Move> jumps_;  // the moves other than passages, by where they end and key

    std::vector<TileId> patch_tiles_;   // patch_size for each; the first patch is that of `won`
    std::vector<std::uint32_t> slots_;  // by tile: its place in patch_tiles_
    std::vector<PatchCopy> copies_{PatchCopy{}};
    boost::unordered_flat_map<std::pair<std::uint32_t, StackId>, std::uint32_t> copy_numbers_;
    std::array<std::vector<Fan>, 2> fans_;  // by Direction, then by position
    std::vector<Arc> arcs_;
    detail::Numbering<PatternId, Pattern> patterns_;
    Pattern pattern_;  // of the position being explored
    PositionId start_{};
    Distance fewest_keys_ = 0;
};

}  // namespace pds::maze::pairing
