// From tiles to wires: a wire is a set of tiles that walks connect.
#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <tuple>
#include <utility>

#include "maze/wiring.hpp"
#include "pds/maze/convert.hpp"
#include "pds/maze/game.hpp"

namespace pds::maze {
namespace {

/// Something that a wire touches.
struct Contact {
    enum class Kind : std::uint8_t { start, goal, pin };

    TileId tile;
    Kind kind;
    std::string chain;
    std::string pin;
};

/// For each tile, the first of those that are connected to it.
std::vector<TileId> first_tiles(const Game& game) {
    const std::size_t size = game.maze().grid.size();
    boost::disjoint_sets_with_storage<> sets{size};
    game.for_each_move([&sets](const Move& move) {
        if (move.kind == Move::Kind::walk)
            sets.union_set(std::size_t{index(move.from)}, std::size_t{index(move.to)});
    });
    std::vector<TileId> first(size, make_id<TileId>(size));
    for (std::size_t tile = 0; tile < size; ++tile) {
        TileId& of_root = first[sets.find_set(tile)];
        of_root = std::min(of_root, make_id<TileId>(tile));
        first[tile] = of_root;
    }
    return first;
}

/// Exits and links that no key can use, because something else takes precedence, are left out.
std::vector<Contact> contacts_of(const Game& game) {
    const TileMaze& maze = game.maze();
    std::vector<bool> exit_works(maze.exits.size(), !maze.trophies.empty());
    std::vector<bool> link_works(maze.links.size());
    game.for_each_move([&](const Move& move) {
        if (move.exit != nullptr) exit_works[move.exit - maze.exits.data()] = true;
        if (move.link != nullptr) link_works[move.link - maze.links.data()] = true;
    });

    std::vector<Contact> contacts{{maze.player, Contact::Kind::start}};
    for (const TileId trophy : maze.trophies) contacts.push_back({trophy, Contact::Kind::goal});
    WordNames pin_word;
    WordNames box_word;
    for (std::size_t number = 0; number < maze.exits.size(); ++number) {
        const Exit& exit = maze.exits[number];
        if (exit_works[number])
            contacts.push_back({exit.tile, Contact::Kind::pin, {}, pin_word(exit.name)});
    }
    for (std::size_t number = 0; number < maze.links.size(); ++number) {
        if (!link_works[number]) continue;
        const Link& link = maze.links[number];
        std::string chain;
        for (std::size_t depth = link.chain.size(); depth > 0; --depth)
            chain += box_word(maze.boxes[link.chain[depth - 1]]) + (depth > 1 ? "." : "");
        contacts.push_back(
            {link.tile, Contact::Kind::pin, chain, pin_word(maze.exits[link.exit].name)});
    }
    return contacts;
}

std::optional<std::string> describe_one_way(const Game& game) {
    const std::vector<Move> moves = game.one_way_moves();
    if (moves.empty()) return std::nullopt;
    const Move& move = moves.front();
    const Grid& grid = game.maze().grid;
    return fmt::format("key {} leads from {} to {}{}, but {} does not lead back", letter(move.key),
                       grid.name(move.from), grid.name(move.to),
                       move.line == 0 ? "" : fmt::format(" (line {})", move.line),
                       letter(opposite(move.key)));
}

}  // namespace

TileWires trace_wires(const TileMaze& tiles) {
    const Game game{tiles};
    const std::vector<TileId> first = first_tiles(game);
    std::vector<Contact> contacts = contacts_of(game);
    for (Contact& contact : contacts) contact.tile = first[index(contact.tile)];
    std::ranges::sort(contacts, {}, [](const Contact& contact) {
        return std::tie(contact.tile, contact.chain, contact.pin);
    });

    Wiring wiring{contacts.size()};
    std::vector<std::optional<WireId>> wire_of_tile(first.size());
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const Contact& contact = contacts[at];
        if (contact.kind == Contact::Kind::start) wiring.add_start();
        if (contact.kind == Contact::Kind::goal) wiring.add_goal();
        if (contact.kind == Contact::Kind::pin) wiring.add_pin(contact.chain, contact.pin);
        if (at + 1 < contacts.size() && contacts[at + 1].tile == contact.tile) continue;
        wire_of_tile[index(contact.tile)] =
            wiring.end_wire(tiles.grid.name(contact.tile), Wiring::Naming::given);
    }
    for (std::size_t tile = 0; tile < first.size(); ++tile)
        wire_of_tile[tile] = wire_of_tile[index(first[tile])];
    return {std::move(wiring).finish(), std::move(wire_of_tile), describe_one_way(game)};
}

WireMaze to_wires(Maze maze) {
    if (auto* wires = std::get_if<WireMaze>(&maze)) return std::move(*wires);
    TileWires traced = trace_wires(std::get<TileMaze>(maze));
    if (traced.one_way) throw Error{"wires cannot express a one-way passage: " + *traced.one_way};
    return std::move(traced.maze);
}

}  // namespace pds::maze
