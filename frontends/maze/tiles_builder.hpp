// Builds a TileMaze from the lines of a `.maze` file: first all its rows, and then the rest.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/maze/tiles.hpp"
#include "text/input.hpp"

namespace pds::maze {

/// Its public members are the actions of the grammar.
class TilesBuilder {
public:
    using Word = text::Word;
    using Number = text::Number;

    explicit TilesBuilder(const Source& source) : source_(&source) {}

    void begin_line(Word start);
    void add_row(Word row);
    /// Checks the rim, and goes back to the first line.
    void end_rows();

    void set_player(Number row, Number column);
    void add_trophy(Number row, Number column) { maze_.trophies.push_back(tile(row, column)); }
    void add_exit(Word name, Key key, Number row, Number column);
    void add_block(Word name, Number row, Number column, Number width, Number height);
    void add_teleport(Number row, Number column, Key key, Number reach);
    void add_link(const std::vector<Word>& blocks, Word exit, Number row, Number column);

    TileMaze finish() &&;

private:
    /// A link may come before its blocks and exit, so its names are looked up last.
    struct WrittenLink {
        const char* where;
        std::vector<Word> blocks;
        Word exit;
    };

    [[nodiscard]] TileId tile(Number row, Number column) const;
    void note_name(Word name, std::uint32_t number, std::vector<const char*>& places,
                   std::string_view kind) const;
    [[nodiscard]] std::uint32_t look_up(Word name, AnyNames names, std::string_view keyword) const;
    void check_links();
    [[noreturn]] void fail_twice(const char* where, std::string_view message,
                                 const char* other) const {
        source_->fail(where, message, other, "the other one is here");
    }

    const Source* source_;
    TileMaze maze_;
    Names<> exit_names_;
    std::vector<WrittenLink> links_;
    std::uint32_t line_ = 0;
    // Where each thing stands in the file, for messages.
    const char* line_start_ = nullptr;
    const char* player_ = nullptr;
    std::vector<const char*> rows_;
    std::vector<const char*> exit_places_;
    std::vector<const char*> block_places_;
    std::map<std::pair<TileId, Key>, std::pair<TileId, const char*>> teleports_;
};

}  // namespace pds::maze
