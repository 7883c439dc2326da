// The floor plan is a ladder with two rails, and each rung spells a letter or nothing:
//
//     +---------+   a blank rung makes the two rails one place
//     +--- a ---+   each generator is a rung, in both mazes
//     +--- a --+|   a relator zigzags from rail to rail, and is spelt in the second maze alone;
//     |+-- B --+|   this one is abb, since a rung that is taken westward spells its inverse
//     |+-- b ---+
//     +--- a --+    the word zigzags to the trophy, also in the second maze alone
//
// A maze remembers the reduced word of its walk. It has a copy of the ladder for each last letter
// t, and one for the empty word. The other letters are its stack: a rung that spells s runs into
// box t, which stands across the rungs, and in there a teleport leads from the rim to that rung's
// far end in copy s. If t is the inverse of s, the same way is taken backward, out of the box.
// Either takes three keys, and so does a rung that spells nothing and passes under the box.
#include "pds/maze/group.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "carve/digging.hpp"
#include "pds/model/error.hpp"
#include "text/messages.hpp"

namespace pds::maze {
namespace {

/// A generator, its inverse, or `nothing`.
using Letter = char;
constexpr Letter nothing = '1';

constexpr bool is_small(Letter letter) {
    return letter >= 'a' && letter <= 'z';
}
constexpr Letter inverse(Letter letter) {
    return letter == nothing ? nothing : static_cast<Letter>(letter ^ ('a' ^ 'A'));
}

/// The columns of one copy of the ladder.
enum Column : std::uint32_t {
    west_rail = 0,
    west_end = 1,
    west_door = 2,
    box = 3,
    east_door = 6,
    east_end = 7,
    east_rail = 8,
    copy_width = 10,
};

class Ladder {
public:
    struct Rung {
        std::array<Letter, 2> eastward;  // by maze
    };

    std::string last_letters{nothing};  // one for each copy
    std::vector<Rung> rungs;            // by row
    /// Passages east or south from a row and column, besides the rungs.
    struct Passage {
        std::uint32_t row;
        Column column;
        Key key;
    };
    std::vector<Passage> passages;
    Column trophy_column = west_rail;  // in the row under the last rung

    explicit Ladder(const WordProblem& problem) {
        std::string used = problem.word;
        for (const std::string& relator : problem.relators) used += relator;
        add_loop({&nothing, 1}, false);
        for (Letter letter = 'a'; letter <= 'z'; ++letter) {
            if (used.find_first_of({letter, inverse(letter)}) == std::string::npos) continue;
            last_letters += {letter, inverse(letter)};
            add_loop({&letter, 1}, true);
        }
        for (const std::string& relator : problem.relators)
            if (!relator.empty()) add_loop(relator, false);
        add_rail(east_rail, last_on_east_rail_);
        add_rail(west_rail, problem.word.empty() ? rows() - 1 : rows());
        if (!problem.word.empty()) trophy_column = add_zigzag(problem.word, false);
    }

    [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(rungs.size()); }

private:
    /// Leaves the west rail, and gives the end of the last rung at which it arrives.
    Column add_zigzag(std::string_view word, bool in_both) {
        passages.push_back({rows(), west_rail, Key::east});
        Column end = west_end;
        for (std::size_t at = 0; at < word.size(); ++at) {
            if (at > 0) passages.push_back({rows() - 1, end, Key::south});
            const Letter eastward = end == west_end ? word[at] : inverse(word[at]);
            rungs.push_back({{in_both ? eastward : nothing, eastward}});
            end = end == west_end ? east_end : west_end;
        }
        return end;
    }

    void add_loop(std::string_view word, bool in_both) {
        const bool ends_east = add_zigzag(word, in_both) == east_end;
        passages.push_back({rows() - 1, ends_east ? east_end : west_rail, Key::east});
        if (ends_east) last_on_east_rail_ = rows() - 1;
    }

    void add_rail(Column column, std::uint32_t last_row) {
        for (std::uint32_t row = 0; row < last_row; ++row)
            passages.push_back({row, column, Key::south});
    }

    std::uint32_t last_on_east_rail_ = 0;
};

class GroupMaze {
public:
    GroupMaze(const Ladder& ladder, std::size_t which, LastStep last_step) : ladder_(ladder) {
        const auto copies = static_cast<std::uint32_t>(ladder.last_letters.size());
        maze_.grid = {(copies * copy_width) + (2 * margin) - 1, ladder.rows() + 1};
        if (maze_.grid.size() > max_carved_tiles)
            throw Error{
                fmt::format("the mazes would be past the limit of {} tiles", max_carved_tiles)};
        maze_.passages.resize(maze_.grid.size());
        for (const Letter last : ladder.last_letters) add_copy(last, last_step);
        for (std::uint32_t row = 0; row < ladder.rows(); ++row)
            add_rung(row, ladder.rungs[row].eastward[which]);
        maze_.player = tile(nothing, 0, west_rail);
        maze_.trophies = {tile(nothing, ladder.rows(), ladder.trophy_column)};
    }

    TileMaze finish() && { return std::move(maze_); }

private:
    static constexpr std::uint32_t margin = 2;

    [[nodiscard]] BoxId box_of(Letter last) const {
        return make_id<BoxId>(ladder_.last_letters.find(last));
    }
    [[nodiscard]] TileId tile(Letter last, std::uint32_t row, Column column) const {
        return maze_.grid.at(row, margin + (index(box_of(last)) * copy_width) + column);
    }

    void add_copy(Letter last, LastStep last_step) {
        maze_.boxes.intern({&last, 1});
        maze_.blocks.push_back(
            {0, maze_.grid.column(tile(last, 0, box)), east_door - box, ladder_.rows()});
        for (const auto [row, column, key] : ladder_.passages)
            carving::open_wall(maze_, {tile(last, row, column), key});
        const TileId before_trophy = tile(last, ladder_.rows() - 1, ladder_.trophy_column);
        if (last_step == LastStep::two_way) carving::open_wall(maze_, {before_trophy, Key::south});
        maze_.passages[index(before_trophy)] |= bit(Key::south);
    }

    void add_rung(std::uint32_t row, Letter eastward) {
        if (eastward != nothing) {
            add_half_rung(row, eastward, Key::east);
            add_half_rung(row, inverse(eastward), Key::west);
            return;
        }
        for (const Letter last : ladder_.last_letters) {
            carving::open_wall(maze_, {tile(last, row, west_end), Key::east});
            carving::add_tunnel(maze_, tile(last, row, west_door), Key::east,
                                tile(last, row, east_door));
            carving::open_wall(maze_, {tile(last, row, east_door), Key::east});
        }
    }

    /// The ways by which `key` adds `letter` to the word, and the opposite key takes it away.
    void add_half_rung(std::uint32_t row, Letter letter, Key key) {
        const bool east = key == Key::east;
        const TileId rim = maze_.grid.at(row, east ? 0 : maze_.grid.width - 1);
        const auto exit = static_cast<std::uint32_t>(maze_.exits.size());
        maze_.exits.push_back({fmt::format("{}{}", east ? 'W' : 'E', row), rim, opposite(key)});
        carving::add_tunnel(maze_, rim, key, tile(letter, row, east ? east_end : west_end));
        for (const Letter last : ladder_.last_letters) {
            if (last == inverse(letter)) continue;
            const TileId door = tile(last, row, east ? west_door : east_door);
            carving::open_wall(maze_, {door, opposite(key)});
            maze_.links.push_back({{box_of(last)}, exit, door});
        }
    }

    const Ladder& ladder_;
    TileMaze maze_;
};

void check_letters(const std::string& word) {
    const auto is_letter = [](char each) {
        return each != nothing && (is_small(each) || is_small(inverse(each)));
    };
    if (!std::ranges::all_of(word, is_letter))
        throw Error{text::shown(word) +
                    " is not a word: use the letters a to z, and capitals for their inverses"};
}

}  // namespace

std::array<TileMaze, 2> group_mazes(const WordProblem& problem, LastStep last_step) {
    for (const std::string& relator : problem.relators) check_letters(relator);
    check_letters(problem.word);
    const Ladder ladder{problem};
    return {GroupMaze{ladder, 0, last_step}.finish(), GroupMaze{ladder, 1, last_step}.finish()};
}

}  // namespace pds::maze
