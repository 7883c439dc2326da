// The parts of dualmaze: its command line, the mazes that it has read, play and surveys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <deque>
#include "dualmaze/report.hpp"
#include "pds/read.hpp"

namespace pds::maze::dualmaze {

/// What the extension of -o asks for.
enum class Export : std::uint8_t { none, film, product, abstraction };

struct Request {
    std::vector<std::string> files;
    ReadOptions read;
    Finish finish = Finish::own_time;
    bool shortest = false;
    std::optional<std::string> keys;
    bool play = false;
    bool survey = false;
    Notation notation = Notation::text;
    bool quiet = false;
    std::optional<std::string> output;
    Export exported = Export::none;
    std::optional<std::size_t> depth;
    std::optional<std::size_t> pairs;
};

/// Throws Error on wrong usage.
Request parse_request(int argc, const char* const* argv);

class Mazes {
public:
    /// Throws Error unless the file holds a tile maze.
    const Board& open(const std::string& file, const ReadOptions& options);
    [[nodiscard]] std::span<const Board> boards() const { return boards_; }

private:
    std::deque<TileMaze> mazes_;
    std::deque<Game> games_;
    std::vector<Board> boards_;
};

/// In the terminal. Gives the keys that stand when the player quits. Throws Error if there is none.
Keys play(std::span<const Board> boards, Finish finish);

/// Prints a line for each pair, and a summary to standard error. A bad file is left out.
cli::Exit survey(const Request& request);

}  // namespace pds::maze::dualmaze
