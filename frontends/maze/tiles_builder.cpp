#include "maze/tiles_builder.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::maze {

void TilesBuilder::begin_line(Word start) {
    line_start_ = start.where;
    ++line_;
}

void TilesBuilder::add_row(Word row) {
    for (std::size_t at = 0; at < row.text.size(); at += 2) {
        const char* digits = row.where + at;
        const int value = (10 * (digits[0] - '0')) + (digits[1] - '0');
        if (!text::is_digit(digits[0]) || !text::is_digit(digits[1]) || value > 15)
            source_->fail(digits, "expected a tile: two digits from 00 to 15, found " +
                                      text::shown(row.text.substr(at, 2)));
        maze_.passages.push_back(static_cast<std::uint8_t>(value));
    }
    if (maze_.passages.size() > max_ids)
        source_->fail(row.where, "more tiles than the limit of 2^30 - 2");
    const auto width = static_cast<std::uint32_t>(row.text.size() / 2);
    if (maze_.grid.height++ == 0) maze_.grid.width = width;
    if (width != maze_.grid.width)
        source_->fail(row.where,
                      fmt::format("this row has {}, but the first has {}",
                                  text::counted(std::size_t{width}, "tile"), maze_.grid.width));
    maze_.row_lines.push_back(line_);
    rows_.push_back(row.where);
}

void TilesBuilder::end_rows() {
    if (maze_.passages.empty()) source_->fail(source_->end(), "the maze has no rows of tiles");
    constexpr std::array<std::string_view, 4> side_names{"north", "east", "south", "west"};
    const Grid& grid = maze_.grid;
    const auto check = [&](std::uint32_t row, std::uint32_t column, Key key) {
        if (!maze_.has_passage(grid.at(row, column), key)) return;
        source_->fail(
            rows_[row] + (std::size_t{2} * column),
            fmt::format("this tile's passage {} leads off the grid", side_names[index(key)]));
    };
    for (std::uint32_t column = 0; column < grid.width; ++column) {
        check(0, column, Key::north);
        check(grid.height - 1, column, Key::south);
    }
    for (std::uint32_t row = 0; row < grid.height; ++row) {
        check(row, 0, Key::west);
        check(row, grid.width - 1, Key::east);
    }
    line_ = 0;
}

TileId TilesBuilder::tile(Number row, Number column) const {
    const Grid& grid = maze_.grid;
    if (row.value >= grid.height || column.value >= grid.width)
        source_->fail(
            row.where,
            fmt::format("row {}, column {} is off the grid, which ends at row {}, column {}",
                        row.value, column.value, grid.height - 1, grid.width - 1));
    return grid.at(static_cast<std::uint32_t>(row.value), static_cast<std::uint32_t>(column.value));
}

void TilesBuilder::set_player(Number row, Number column) {
    if (player_ != nullptr) fail_twice(line_start_, "the maze has two players", player_);
    player_ = line_start_;
    maze_.player = tile(row, column);
}

void TilesBuilder::note_name(Word name, std::uint32_t number, std::vector<const char*>& places,
                             std::string_view kind) const {
    if (number < places.size())
        fail_twice(name.where, fmt::format("two {} are called {}", kind, text::shown(name.text)),
                   places[number]);
    places.push_back(name.where);
}

void TilesBuilder::add_exit(Word name, Key key, Number row, Number column) {
    note_name(name, exit_names_.intern(name.text), exit_places_, "exits");
    maze_.exits.push_back({std::string{name.text}, tile(row, column), key, line_});
}

// A block is only a picture, so whatever part of it is off the grid is cut off.
void TilesBuilder::add_block(Word name, Number row, Number column, Number width, Number height) {
    note_name(name, index(maze_.boxes.intern(name.text)), block_places_, "blocks");
    const auto at_most = [](Number number, std::uint32_t most) {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(number.value, most));
    };
    Block& block = maze_.blocks.emplace_back();
    block.row = at_most(row, maze_.grid.height);
    block.column = at_most(column, maze_.grid.width);
    block.width = at_most(width, maze_.grid.width - block.column);
    block.height = at_most(height, maze_.grid.height - block.row);
}

void TilesBuilder::add_teleport(Number row, Number column, Key key, Number reach) {
    const TileId from = tile(row, column);
    if (reach.value == 0) source_->fail(reach.where, "a teleport must reach at least 1 tile");
    const std::optional<TileId> to =
        maze_.grid.ahead(from, key, static_cast<std::uint32_t>(reach.value));
    if (!to) source_->fail(reach.where, "this teleport leads off the grid");
    const auto [other, is_new] = teleports_.try_emplace({from, key}, *to, line_start_);
    if (is_new) maze_.teleports.push_back({from, key, *to, line_});
    if (other->second.first != *to)
        fail_twice(line_start_, "two teleports leave this tile in one direction",
                   other->second.second);
}

void TilesBuilder::add_link(const std::vector<Word>& blocks, Word exit, Number row, Number column) {
    links_.push_back({line_start_, blocks, exit});
    maze_.links.push_back({.tile = tile(row, column), .line = line_});
}

std::uint32_t TilesBuilder::look_up(Word name, AnyNames names, std::string_view keyword) const {
    if (const std::optional<std::uint32_t> number = names.find(name.text)) return *number;
    source_->fail(name.where, fmt::format("no {} is called {}{}", keyword, text::shown(name.text),
                                          did_you_mean(name.text, {names})));
}

// One stack fits two links of an exit if the chain of one begins the other's. Sorting makes
// such links neighbours. A link that is merely repeated is dropped.
void TilesBuilder::check_links() {
    std::vector<Link>& links = maze_.links;
    const auto door = [&](std::size_t link) {
        const Exit& exit = maze_.exits[links[link].exit];
        return std::pair{exit.tile, exit.key};
    };
    std::vector<std::size_t> order(links.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        if (door(a) != door(b)) return door(a) < door(b);
        return std::tie(links[a].chain, a) < std::tie(links[b].chain, b);
    });
    for (std::size_t at = 1; at < order.size(); ++at) {
        const Link& shorter = links[order[at - 1]];
        Link& longer = links[order[at]];
        if (door(order[at - 1]) != door(order[at]) ||
            std::ranges::mismatch(shorter.chain, longer.chain).in1 != shorter.chain.end())
            continue;
        if (shorter.chain != longer.chain || shorter.tile != longer.tile) {
            const auto [first, second] = std::minmax(order[at - 1], order[at]);
            fail_twice(links_[second].where,
                       fmt::format("exit {} could lead back to either of two links",
                                   text::shown(maze_.exits[longer.exit].name)),
                       links_[first].where);
        }
        longer.line = 0;
    }
    std::erase_if(links, [](const Link& link) { return link.line == 0; });
}

TileMaze TilesBuilder::finish() && {
    if (player_ == nullptr) source_->fail(source_->end(), "the maze has no PLAYER line");
    for (std::size_t at = 0; at < links_.size(); ++at) {
        Link& link = maze_.links[at];
        for (const Word block : links_[at].blocks)
            link.chain.push_back(BoxId{look_up(block, maze_.boxes, "BLOCK")});
        std::ranges::reverse(link.chain);
        link.exit = look_up(links_[at].exit, exit_names_, "EXIT");
    }
    check_links();
    return std::move(maze_);
}

}  // namespace pds::maze
