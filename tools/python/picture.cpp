#include "python/picture.hpp"

#include <cmath>
#include <mutex>

#include "python/parts.hpp"
#include "python/search.hpp"

namespace pds::python {
namespace {

std::mutex graphviz;  // taken only without the GIL

std::string render(const Picture& picture, diagram::Format format, double scale = 1) {
    if (std::isnan(scale) || scale < 0.01 || scale > 100)
        throw Error{"scale must be from 0.01 to 100"};
    return search([&](const Job&) {
        const std::scoped_lock lock{graphviz};
        draw::Drawing drawing = picture.drawing;
        cut_to_sheet(drawing);
        return diagram::render(sheet(drawing), format, scale);
    });
}

std::string html(const Picture& picture) {
    return search([&](const Job&) {
        const std::scoped_lock lock{graphviz};
        return page(picture.drawing);
    });
}

py::object notebook_html(const Picture& picture) {
    try {
        if (picture.drawing.frames.size() > 1) return support("embed")(html(picture));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): too large to play, so the SVG shows
    }
    return py::none{};
}

py::list frames(const Picture& picture) {
    const draw::Drawing& whole = picture.drawing;
    return list_of(whole.frames, [&](const diagram::Diagram& frame) {
        return whole.frames.size() == 1 ? picture : Picture{{{frame}, whole.notes}};
    });
}

}  // namespace

Picture paint(draw::Settings settings, MaxNodes max_nodes, const Painter& painter) {
    if (max_nodes && *max_nodes < 2) throw Error{"max_nodes must be at least 2"};
    if (max_nodes) settings.max_nodes = settings.cut_nodes = *max_nodes;
    return search([&](const Job& job) {
        const std::scoped_lock lock{graphviz};
        settings.budget = job.budget;
        return Picture{painter(settings)};
    });
}

void add_pictures(py::module_& module) {
    using diagram::Format;
    const auto svg = [](const Picture& self) { return render(self, Format::svg); };
    add_class<Picture>(module, "Picture",
                       "One frame or several. A file of one page has up to 16 of them, in rows.")
        .def("svg", svg)
        .def("dot", [](const Picture& self) { return render(self, Format::dot); })
        .def("pdf", [](const Picture& self) { return py::bytes{render(self, Format::pdf)}; })
        .def(
            "png",
            [](const Picture& self, double scale) {
                return py::bytes{render(self, Format::png, scale)};
            },
            py::kw_only{}, "scale"_a = 1.0)
        .def("html", html, "A page that plays all the frames.")
        .def("frames", frames, "Each frame as a picture.")
        .def("_repr_svg_", svg)
        .def("_repr_html_", notebook_html)
        .def("__repr__", [](const Picture& self) {
            return "<Picture of " + counted(self.drawing.frames.size(), "frame") + ">";
        });
}

}  // namespace pds::python
