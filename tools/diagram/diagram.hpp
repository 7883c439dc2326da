// A directed graph to be drawn, as a plain value. graphviz.hpp lays it out and renders it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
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
};

struct Box {
    Point centre;
    Point size;

    static Box between(Point top_left, Point bottom_right) {
        return {(top_left + bottom_right) * 0.5, bottom_right - top_left};
    }
    [[nodiscard]] Point top_left() const { return centre - size * 0.5; }
    [[nodiscard]] Point bottom_right() const { return centre + size * 0.5; }
    [[nodiscard]] Box padded(double margin) const {
        return {centre, size + Point{margin, margin} * 2};
    }
    /// The least box that holds both.
    [[nodiscard]] Box joined(const Box& other) const;
    [[nodiscard]] bool overlaps(const Box& other) const;
    [[nodiscard]] bool contains(Point point) const { return overlaps({point, {}}); }
};

inline constexpr double node_font_size = 13;
inline constexpr double edge_font_size = 12;

/// An estimate of the room that `text` takes.
Point text_size(std::string_view text, double font_size);

/// Graphviz attributes, such as {"color", "red"}; of two with one name, the later counts. They are
/// passed on as they are, so users' text belongs in the fields called `text` and `caption`.
using Look = std::vector<std::pair<std::string, std::string>>;

enum class NodeId : std::uint32_t {};

struct Node {
    std::string text;
    Look look;  ///< by default, a white box with round corners
    Box box;    ///< in a placed diagram; in any other, the least size
    bool flush_left = false;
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

struct Diagram {
    std::string caption;  ///< shown on top, unless the diagram is placed
    Look look;            ///< by default, ranks run from left to right
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// Whether nodes and edges bring their geometry, or leave it to Graphviz's dot.
    bool placed = false;

    NodeId add(Node node);
    void add(Edge edge) { edges.push_back(std::move(edge)); }

    // The rest is for placed diagrams.

    /// Adds bare text. Its `side` is -1 to end at `at`, 0 to be centred there and 1 to begin there.
    void add_text(std::string text, Point at, int side = 0, double font_size = edge_font_size,
                  Look text_look = {});
    /// Adds straight lines through `points`.
    void add_line(std::span<const Point> points, Look line_look);
    /// Adds all of `other`, moved by `offset`.
    void add(const Diagram& other, Point offset);
    /// Adds all of `other` below what is there, flush left.
    void add_below(const Diagram& other, double gap);
    [[nodiscard]] Box bounds() const;
};

}  // namespace pds::diagram
