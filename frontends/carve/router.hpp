// Corridors between given tiles, as a router for printed circuits lays its tracks: one at a time,
// each by a best-first search. Where a corridor meets another, it passes under it by a tunnel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pds/budget.hpp"
#include "pds/maze/tiles.hpp"

namespace pds::maze::carving {

std::uint32_t tiles_between(const Grid& grid, TileId one, TileId other);

/// Whether corridors go out of their way for clear tunnels, which takes a much wider search.
enum class Care : bool { quick, clear };

/// The maze and the meter must outlive the router.
class Router {
public:
    /// The maze has its boxes, and no passage.
    Router(TileMaze& maze, Care care, Meter& meter);

    [[nodiscard]] bool is_free(TileId tile) const { return owners_[index(tile)] == nobody; }
    /// Keeps other wires off a tile, and all wires off the side that its pin takes.
    void add_terminal(TileId tile, std::optional<Key> pin);

    /// Joins the terminals to each other, and to nothing else. False if there is no room.
    bool connect(std::span<const TileId> terminals);
    /// How many tiles that tunnels pass under are anything but a straight corridor.
    [[nodiscard]] std::size_t unclear_tunnels() const { return unclear_tunnels_; }

private:
    using Owner = std::uint32_t;
    static constexpr Owner nobody = 0;
    static constexpr Owner a_box = 1;
    static constexpr Owner a_terminal = 2;  // that is not connected yet

    static constexpr std::uint8_t over_tunnel = 16;

    /// One key press in a straight line, to the next tile that no other wire has.
    struct Hop {
        TileId to{};
        std::uint32_t cost = 0;
    };
    struct Visit {
        std::uint32_t search = 0;  // the others hold only during that search
        std::uint32_t cost = 0;
        TileId from{};
        Key key{};
        bool is_closed = false;
    };

    [[nodiscard]] bool is_over_tunnel(TileId tile) const {
        return (taken_[index(tile)] & over_tunnel) != 0;
    }
    [[nodiscard]] bool is_spared(TileId tile) const;
    [[nodiscard]] bool is_straight_across(TileId tile, Key key) const;
    [[nodiscard]] std::optional<Hop> hop(TileId from, Key key) const;
    /// Searches from `terminal` towards `aim`, and gives the first tile of the wire that it meets.
    std::optional<TileId> find_way(TileId terminal, TileId aim);
    void dig(TileId terminal, TileId end);

    TileMaze* maze_;
    Meter* meter_;
    Care care_;
    bool sparing_ = false;
    std::uint32_t unclear_cost_;
    /// What a tile still to go counts for. The more, the nearer a search keeps to a straight way.
    std::uint32_t hurry_;
    std::vector<Owner> owners_;        // by tile, as are the next two
    std::vector<std::uint8_t> taken_;  // the bits of the sides in use, and over_tunnel
    std::vector<Visit> visits_;
    Owner wire_ = a_terminal;  // being connected
    std::uint32_t search_ = 0;
    std::size_t unclear_tunnels_ = 0;
};

}  // namespace pds::maze::carving
