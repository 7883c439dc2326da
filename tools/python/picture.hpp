// Pictures, and the classes that show one in a notebook.
#pragma once

#include <functional>
#include <optional>

#include "pds/draw.hpp"
#include "python/binding.hpp"

namespace pds::python {

struct Picture {
    draw::Drawing drawing;
};

using Painter = std::function<draw::Drawing(const draw::Settings&)>;
using MaxNodes = std::optional<std::uint32_t>;

/// Runs `painter` as a search, while no other thread is in Graphviz.
Picture paint(draw::Settings settings, MaxNodes max_nodes, const Painter& painter);

/// Adds the method `draw`, whose first keyword is `max_nodes`, and has notebooks call it.
template <typename Class, typename Draw, typename... Extra>
void def_draw(Class& added, Draw draw, const char* doc, const Extra&... extra) {
    added.def("draw", draw, doc, py::kw_only{}, "max_nodes"_a = py::none{}, extra...);
    added.attr("_repr_svg_") = support("unasked_svg");
}

}  // namespace pds::python
