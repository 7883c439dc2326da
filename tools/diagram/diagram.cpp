#include "diagram/diagram.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pds::diagram {

Box Box::joined(const Box& other) const {
    const auto [left, top] = other.top_left();
    const auto [right, bottom] = other.bottom_right();
    return between({std::min(top_left().x, left), std::min(top_left().y, top)},
                   {std::max(bottom_right().x, right), std::max(bottom_right().y, bottom)});
}

bool Box::overlaps(const Box& other) const {
    return 2 * std::abs(centre.x - other.centre.x) < size.x + other.size.x &&
           2 * std::abs(centre.y - other.centre.y) < size.y + other.size.y;
}

Point text_size(std::string_view text, double font_size) {
    constexpr std::string_view narrow = " .,:;'|!()[]{}fijlrtI";
    double width = 0;
    Point size{0, 1};
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (byte == '\n') {
            width = 0;
            ++size.y;
        } else if (narrow.find(byte) != std::string_view::npos) {
            width += 0.31;
        } else if (code >= 0xE0 || byte == 'm' || byte == 'M' || byte == 'W') {
            width += 1;  // three bytes or more: arrows, and the scripts of East Asia
        } else if (code < 0x80 || code >= 0xC0) {
            width += byte >= 'A' && byte <= 'Z' ? 0.72 : 0.58;
        }
        size.x = std::max(size.x, width);
    }
    return Point{size.x, 1.15 * size.y} * font_size;
}

NodeId Diagram::add(Node node) {
    nodes.push_back(std::move(node));
    return make_id<NodeId>(nodes.size() - 1);
}

void Diagram::add_text(std::string text, Point at, int side, double font_size, Look text_look) {
    const Point size = text_size(text, font_size);
    text_look.insert(text_look.end(), {{"shape", "none"},
                                       {"style", "solid"},
                                       {"margin", "0"},
                                       {"fontsize", fmt::format("{}", font_size)}});
    const Box box{{at.x + (side * size.x / 2), at.y}, size};
    add(Node{std::move(text), std::move(text_look), box, side > 0});
}

// Graphviz draws only nodes and edges, so a line is a loop on a node that does not show.
void Diagram::add_line(std::span<const Point> points, Look line_look) {
    const NodeId anchor = add(Node{{}, {{"style", "invis"}}, {points.front(), {1, 1}}});
    Course course{{points.front()}};
    for (const Point next : points.subspan(1))
        course.curve.insert(course.curve.end(), {course.curve.back(), next, next});
    add(Edge{anchor, anchor, {}, std::move(line_look), std::move(course)});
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
}

void Diagram::add_below(const Diagram& other, double gap) {
    const Box above = bounds();
    add(other, Point{above.top_left().x, above.bottom_right().y + gap} - other.bounds().top_left());
}

Box Diagram::bounds() const {
    Box box = nodes.empty() ? Box{} : nodes.front().box;
    for (const Node& node : nodes) box = box.joined(node.box);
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
