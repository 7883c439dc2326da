// The positions of one maze as a graph that is built as it is explored. A position gets a 32-bit
// number, and its stack is shared with every other that has the same boxes.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "dualmaze/distances.hpp"
#include "dualmaze/keys.hpp"

namespace pds::dual {

/// A position. All those that are won count as one.
enum class PlaceId : std::uint32_t {};
inline constexpr PlaceId won{0};

/// A key, and the place that it leads to or, going backward, comes from.
struct Arc {
    maze::Key key;
    PlaceId place;
};

constexpr Direction reverse(Direction direction) {
    return direction == Direction::forward ? Direction::backward : Direction::forward;
}

/// The game and the meter must outlive the atlas.
class Atlas {
public:
    /// Throws Stopped at a limit. The other members only report their memory to the meter.
    Atlas(const maze::Game& game, Reading reading, Meter& meter);

    [[nodiscard]] PlaceId start() const { return start_; }
    PlaceId place_of(const maze::Position& position);
    [[nodiscard]] maze::Position position_of(PlaceId place) const;

    /// The fewest keys to the goal or, going backward, from the start.
    [[nodiscard]] Distance distance(PlaceId place, Direction direction) const {
        return distances_[index(place)][index(direction)];
    }

    /// Game::press on a place.
    PlaceId after(PlaceId place, maze::Key key);

    /// In order of keys, and without places whose distance() is unreachable. A key that does
    /// nothing is a loop. The view lasts until the next call.
    std::span<const Arc> arcs(PlaceId place, Direction direction) {
        if (places_[index(place)].arcs[index(direction)].begin == unexplored)
            explore(place, direction);
        const auto [begin, end] = places_[index(place)].arcs[index(direction)];
        return {arcs_.data() + begin, arcs_.data() + end};
    }

    /// A shortest way to the goal, whose distance must be less than `far`.
    Keys way_out(PlaceId from);

private:
    static constexpr std::uint32_t unexplored = ~0U;

    struct Stack {
        maze::BoxId top;
        StackId below;
    };
    struct Range {
        std::uint32_t begin = unexplored;
        std::uint32_t end = 0;
    };
    struct Place {
        maze::TileId tile{};
        StackId stack{};
        std::array<Range, 2> arcs;  // by Direction
    };

    StackId push(std::span<const maze::BoxId> chain, StackId stack);
    /// None unless the stack begins with the chain.
    [[nodiscard]] std::optional<StackId> pop(std::span<const maze::BoxId> chain,
                                             StackId stack) const;
    PlaceId intern(maze::TileId tile, StackId stack);

    /// Where `move` began, if it can have ended on `stack`.
    std::optional<PlaceId> before(const maze::Move& move, StackId stack);
    void explore(PlaceId place, Direction direction);
    void add_arcs_into(PlaceId place, maze::Key key);
    void add_arcs_into(maze::TileId tile, StackId stack, maze::Key key);
    void add_arc(maze::Key key, PlaceId place, Direction direction);

    const maze::Game* game_;
    Reading reading_;
    Meter* meter_;
    Distances to_goal_;
    Distances from_start_;
    std::vector<maze::Move> jumps_;  // the moves other than passages, by where they end and key

    std::vector<Stack> stacks_{Stack{}};
    boost::unordered_flat_map<std::pair<maze::BoxId, StackId>, StackId> stack_ids_;
    std::vector<Place> places_{Place{}};
    std::vector<std::array<Distance, 2>> distances_{{0, 0}};  // by place, then by Direction
    boost::unordered_flat_map<std::pair<maze::TileId, StackId>, PlaceId> place_ids_;
    std::vector<Arc> arcs_;
    PlaceId start_{};
};

}  // namespace pds::dual
