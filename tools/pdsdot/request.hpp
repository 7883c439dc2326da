// What pdsdot's command line asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/problem_options.hpp"
#include "common/property_options.hpp"
#include "pds/draw.hpp"

namespace pds::draw {

enum class View : std::uint8_t { dual, wires, fold, system, automaton, witness };

/// The first and the last, counted from 1.
using FrameRange = std::pair<std::size_t, std::size_t>;

struct Request {
    std::string file;
    std::optional<View> view;  ///< none: by what the file holds
    cli::ProblemOptions problem;
    cli::PropertyOptions property;
    Settings settings;
    bool shortest = false;
    bool rounds = false;
    bool solution = false;
    std::optional<Direction> direction;

    std::optional<std::string> output;
    std::optional<diagram::Format> format = diagram::Format::dot;  ///< none for an HTML page
    std::vector<FrameRange> frames;
    std::optional<std::size_t> columns;
    std::optional<std::string> title;
    std::string subject;  ///< the title of a page that is given none
    double scale = 1;

    [[nodiscard]] bool asks_of_states() const {
        return problem.from || problem.to || problem.word || problem.monitor || property.given();
    }
    /// Whether each frame goes to a file of its own.
    [[nodiscard]] bool numbers_frames() const;
    /// Whether the frames share one picture, and none were chosen.
    [[nodiscard]] bool fills_sheet() const { return format && frames.empty() && !numbers_frames(); }
    /// The output's path, with `number` in place of `%d` or `%03d`.
    [[nodiscard]] std::optional<std::string> path(std::size_t number) const;
    [[nodiscard]] std::vector<std::string> inputs() const;
};

/// Throws Error on wrong usage. An option that belongs to one view selects that view.
Request parse_request(int argc, const char* const* argv);

}  // namespace pds::draw
