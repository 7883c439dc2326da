// From frames to what goes into a file: one picture, a sheet of them, or a page that plays them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pdsdot/views.hpp"

namespace pds::draw {

/// The frames at the positions `chosen`, each with its caption and the notes. All have one size,
/// so that nodes stay in place from file to file.
std::vector<diagram::Diagram> separate_pictures(const Drawing& drawing,
                                                std::span<const std::size_t> chosen);

/// Those frames in rows, numbered, above the notes.
diagram::Diagram sheet(const Drawing& drawing, std::span<const std::size_t> chosen,
                       std::optional<std::size_t> columns = std::nullopt);

/// Those frames in the HTML player.
std::string page(const Drawing& drawing, std::span<const std::size_t> chosen, std::string title);

}  // namespace pds::draw
