// A directed graph to be drawn, as a plain value, and its layout and rendering by Graphviz.
// Graphviz keeps global state, so draw in one thread. Where it fails, Error is thrown.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/model/ids.hpp"

namespace pds::diagram {

/// In points, with y growing downward.
struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
    friend bool operator==(Point, Point) = default;
    friend double length(Point a) { return std::hypot(a.x, a.y); }
};

struct Rect {
    Point centre;
    Point size;

    static Rect between(Point top_left, Point bottom_right) {
        return {(top_left + bottom_right) * 0.5, bottom_right - top_left};
    }
    [[nodiscard]] Point top_left() const { return centre - size * 0.5; }
    [[nodiscard]] Point bottom_right() const { return centre + size * 0.5; }
    [[nodiscard]] Rect padded(double margin) const {
        return {centre, size + Point{margin, margin} * 2};
    }
    /// The least box that holds both.
    [[nodiscard]] Rect joined(const Rect& other) const;
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return 2 * std::abs(centre.x - other.centre.x) < size.x + other.size.x &&
               2 * std::abs(centre.y - other.centre.y) < size.y + other.size.y;
    }
    [[nodiscard]] bool contains(Point point) const { return overlaps({point, {}}); }
};

inline constexpr double node_font_size = 13;
inline constexpr double edge_font_size = 12;

/// The room that `text` takes.
Point text_size(std::string_view text, double font_size);

/// Graphviz attributes, such as {"color", "red"}; of two with one name, the later counts. They are
/// passed on as they are, so users' text belongs in the fields called `text` and `caption`.
using Look = std::vector<std::pair<std::string, std::string>>;

enum class NodeId : std::uint32_t {};

enum class Outline : std::uint8_t { box, ring, two_rings };

struct Node {
    std::string text;
    Look look;  ///< by default, a white box with round corners
    Rect box;   ///< in a placed diagram; in any other, the least size
    bool flush_left = false;
    Outline outline = Outline::box;
};

/// The shape of an edge in a placed diagram.
struct Course {
    std::vector<Point> curve;  ///< a cubic Bézier spline: one point, then three for each piece
    std::optional<Point> tip;  ///< of the arrowhead, which begins where the curve ends
    Point text_at;
};

struct Edge {
    NodeId from{};
    NodeId to{};
    std::string text;
    Look look;
    Course course;
};

/// A line through `points` or, if it has no width, the area within them.
struct Shape {
    std::vector<Point> points;
    std::string colour;
    double width = 0;

    static Shape rectangle(const Rect& box, std::string colour) {
        const Point a = box.top_left();
        const Point b = box.bottom_right();
        return {{a, {b.x, a.y}, b, {a.x, b.y}}, std::move(colour)};
    }
};

struct Diagram {
    std::string caption;  ///< shown on top, unless the diagram is placed
    Look look;            ///< by default, dot ranks it from left to right
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// Whether nodes and edges bring their geometry, or leave it to Graphviz's dot.
    bool placed = false;
    std::vector<Shape> shapes;  ///< behind the nodes of a placed diagram

    NodeId add(Node node);
    void add(Edge edge) { edges.push_back(std::move(edge)); }

    // The rest is for placed diagrams.

    /// Adds bare text. Its `side` is -1 to end at `at`, 0 to be centred there and 1 to begin there.
    void add_text(std::string text, Point at, int side = 0, double font_size = edge_font_size,
                  Look text_look = {});
    void add_line(std::vector<Point> points, std::string colour, double width = 1) {
        shapes.push_back({std::move(points), std::move(colour), width});
    }
    /// Adds all of `other`, moved by `offset`.
    void add(const Diagram& other, Point offset);
    [[nodiscard]] Rect bounds() const;
};

/// The diagram with the geometry that Graphviz gives it, unless it has its own.
Diagram place(Diagram diagram);

enum class Format : std::uint8_t { dot, svg, png, pdf };

/// The format that the extension of `path` names.
std::optional<Format> format_of(std::string_view path);

/// The bytes of a file. The command `dot` draws the same picture from the DOT, placed or not. A PNG
/// has 96 pixels for 72 points at a `scale` of 1, but at most 8,000 pixels a side.
std::string render(const Diagram& diagram, Format format, double scale = 1);

}  // namespace pds::diagram
