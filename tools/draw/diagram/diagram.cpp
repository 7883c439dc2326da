#include "pds/draw/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pds::diagram {

Rect Rect::joined(const Rect& other) const {
    const auto [left, top] = other.top_left();
    const auto [right, bottom] = other.bottom_right();
    return between({std::min(top_left().x, left), std::min(top_left().y, top)},
                   {std::max(bottom_right().x, right), std::max(bottom_right().y, bottom)});
}

NodeId Diagram::add(Node node) {
    nodes.push_back(std::move(node));
    return make_id<NodeId>(nodes.size() - 1);
}

void Diagram::add_text(std::string text, Point at, int side, double font_size, Look text_look) {
    const Point size = text_size(text, font_size);
    text_look.insert(
        text_look.end(),
        {{"shape", "plain"}, {"style", "solid"}, {"fontsize", fmt::to_string(font_size)}});
    const Rect box{{at.x + (side * size.x / 2), at.y}, size};
    add(Node{std::move(text), std::move(text_look), box, side > 0});
}

void Diagram::add(const Diagram& other, Point offset) {
    const std::size_t first = nodes.size();
    for (Node node : other.nodes) {
        node.box.centre = node.box.centre + offset;
        add(std::move(node));
    }
    for (Edge edge : other.edges) {
        edge.from = make_id<NodeId>(first + index(edge.from));
        edge.to = make_id<NodeId>(first + index(edge.to));
        auto& [curve, tip, text_at] = edge.course;
        for (Point& point : curve) point = point + offset;
        if (tip) tip = *tip + offset;
        text_at = text_at + offset;
        add(std::move(edge));
    }
    for (const Shape& shape : other.shapes)
        for (Point& point : shapes.emplace_back(shape).points) point = point + offset;
}

Rect Diagram::bounds() const {
    Rect box = nodes.empty() ? Rect{} : nodes.front().box;
    if (!shapes.empty()) box = {shapes.front().points.front(), {}};
    for (const Node& node : nodes) box = box.joined(node.box);
    for (const Shape& shape : shapes)
        for (const Point point : shape.points) box = box.joined({point, {}});
    for (const Edge& edge : edges) {
        const std::vector<Point>& curve = edge.course.curve;
        for (std::size_t end = 3; end < curve.size(); end += 3) {
            const Point ends = curve[end - 3] + curve[end];
            const Point middle = (ends + (curve[end - 2] + curve[end - 1]) * 3) * 0.125;
            box = box.joined({middle, {}}).joined({curve[end], {}});
        }
        if (!edge.text.empty())
            box = box.joined({edge.course.text_at, text_size(edge.text, edge_font_size)});
    }
    return box;
}

}  // namespace pds::diagram
