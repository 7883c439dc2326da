// Layout and rendering, by Graphviz's cgraph and gvc. They keep global state, so use one thread.
// Each function throws Error if Graphviz fails.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "diagram/diagram.hpp"

namespace pds::diagram {

enum class Format : std::uint8_t { dot, svg, png, pdf };

/// The format that the extension of `path` names.
std::optional<Format> format_of(std::string_view path);

/// The bytes of a file. The command `dot` draws the same picture from the DOT, placed or not.
std::string render(const Diagram& diagram, Format format);

/// An `<svg>` element of whole-number width and height, as PNG or PDF.
std::string convert_svg(std::string_view svg, Format format);

enum class Layout : std::uint8_t { ranks, springs };

/// The diagram with the geometry that dot or neato gives it.
Diagram place(Diagram diagram, Layout layout = Layout::ranks);

}  // namespace pds::diagram
