#include "draw/diagram/router.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <span>

namespace pds::draw {
namespace {

using diagram::Point;
using diagram::Rect;
using Path = Router::Path;
using Curve = std::array<Point, 4>;

// What a collision costs. A curve pays for each of its samples.
constexpr double label_on_label = 400;
constexpr double label_on_node = 400;
constexpr double curve_on_node = 120;
constexpr double curve_on_label = 25;
constexpr double curve_on_curve = 300;

Point normal(Point vector) {
    return Point{vector.y, -vector.x} * (1 / std::max(length(vector), 1e-9));
}

/// De Casteljau's construction with a parameter for each round: the curve's blossom.
Point blossom(Curve points, std::array<double, 3> parameters) {
    for (std::size_t round = 0; round < 3; ++round)
        for (std::size_t at = 0; at + round < 3; ++at)
            points[at] = points[at] + (points[at + 1] - points[at]) * parameters[round];
    return points[0];
}

Point point_at(const Curve& curve, double t) {
    return blossom(curve, {t, t, t});
}

/// Points along a curve, some 6 points apart.
std::vector<Point> samples(const Curve& curve) {
    const double span =
        length(curve[1] - curve[0]) + length(curve[2] - curve[1]) + length(curve[3] - curve[2]);
    std::vector<Point> points(static_cast<std::size_t>(span / 6) + 2);
    for (std::size_t at = 0; at < points.size(); ++at)
        points[at] = point_at(curve, static_cast<double>(at) / static_cast<double>(points.size()));
    return points;
}

double hits(const Rect& box, const std::vector<Point>& points) {
    return static_cast<double>(
        std::ranges::count_if(points, [&box](Point point) { return box.contains(point); }));
}

struct Candidate {
    Curve curve;
    double cost = 0;
};

std::vector<Candidate> arcs(Point from, Point to) {
    std::vector<Candidate> found;
    const Point third = (to - from) * (1.0 / 3);
    for (const double bend : {0, 22, -22, 44, -44, 70, -70, 100, -100, 140, -140}) {
        const Point aside = normal(third) * bend;
        found.push_back({{from, from + third + aside, to - third + aside, to}, std::abs(bend) / 2});
    }
    return found;
}

/// A loop keeps to the side of its `former` self, if it has one and can.
std::vector<Candidate> loops(const Rect& node, const Curve& former) {
    constexpr int directions = 16;
    std::vector<Candidate> found;
    for (int turn = 0; turn < directions; ++turn) {
        const double angle = 2 * std::numbers::pi * turn / directions;
        const Point out{std::sin(angle), -std::cos(angle)};
        const double to_outline =
            0.5 / std::max(std::abs(out.x) / node.size.x, std::abs(out.y) / node.size.y);
        const Point base = node.centre + out * (to_outline - 7);
        const Point side = normal(out);
        double cost = turn % 4 == 0 ? 0 : 6;
        if (const auto [first, pull, push, last] = former; first != pull)
            cost += 120 * length(normal(pull + push - first - last) - side);
        for (const double reach : {44, 76}) {
            const Point far = base + out * reach;
            found.push_back({{base + side * 4, far + side * 24, far - side * 24, base - side * 4},
                             cost + reach - 44});
        }
    }
    return found;
}

Rect label_beside(const Curve& curve, double t, double side, Point size) {
    const Point away = normal(point_at(curve, t + 0.01) - point_at(curve, t - 0.01)) * side;
    const double distance = ((std::abs(away.x) * size.x) + (std::abs(away.y) * size.y)) / 2;
    return {point_at(curve, t) + away * (distance + 2.5), size};
}

/// What a new path must avoid.
struct Obstacles {
    std::vector<Rect> nodes;
    std::vector<Path> paths;
    std::vector<Point> ink;  // the samples of the paths

    void add(const Path& path) {
        paths.push_back(path);
        std::ranges::copy(samples(path.controls), std::back_inserter(ink));
    }

    [[nodiscard]] double curve_cost(const diagram::Edge& edge, const Curve& curve) const {
        const std::vector<Point> points = samples(curve);
        double cost = 0;
        for (std::size_t node = 0; node < nodes.size(); ++node)
            if (node != index(edge.from) && node != index(edge.to))
                cost += curve_on_node * hits(nodes[node].padded(5), points);
        const Point middle = point_at(curve, 0.5);
        if (edge.from == edge.to) cost += curve_on_label * hits({middle, {26, 26}}, ink);
        for (const Path& other : paths) {
            cost += curve_on_label * hits(other.label, points);
            if (std::minmax(other.edge.from, other.edge.to) == std::minmax(edge.from, edge.to))
                cost += length(point_at(other.controls, 0.5) - middle) < 14 ? curve_on_curve : 0;
        }
        return cost;
    }

    [[nodiscard]] double label_cost(const Rect& label, const std::vector<Point>& own) const {
        if (label.size.x == 0) return 0;
        double cost = curve_on_label * (hits(label.padded(2), ink) + hits(label, own));
        for (const Rect& node : nodes) cost += node.overlaps(label.padded(2)) ? label_on_node : 0;
        for (const Path& other : paths)
            cost += other.label.overlaps(label.padded(2)) ? label_on_label : 0;
        return cost;
    }

    /// Shapes `path`, and returns the cost of its collisions.
    double fit(Path& path) const {
        const diagram::Edge& edge = path.edge;
        const Rect& from = nodes[index(edge.from)];
        std::vector<Candidate> candidates = edge.from == edge.to
                                                ? loops(from, path.controls)
                                                : arcs(from.centre, nodes[index(edge.to)].centre);
        for (Candidate& candidate : candidates) candidate.cost += curve_cost(edge, candidate.curve);
        std::ranges::sort(candidates, {}, &Candidate::cost);
        const Point size = diagram::text_size(edge.text, diagram::edge_font_size);
        double least = std::numeric_limits<double>::infinity();
        for (const auto& [curve, cost] : candidates) {
            if (cost >= least) break;
            const std::vector<Point> own = samples(curve);
            for (const double t : {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74}) {
                for (const double side : {1, -1}) {
                    const Rect label = label_beside(curve, t, side, size);
                    const double total = cost + (40 * std::abs(t - 0.5)) + label_cost(label, own);
                    if (total < least)
                        std::tie(least, path.controls, path.label) = std::tie(total, curve, label);
                }
            }
        }
        return curve_cost(edge, path.controls) + label_cost(path.label, samples(path.controls));
    }
};

/// The part of a path that lies between the outlines of its nodes, ending in an arrowhead.
diagram::Course clip(const Path& path, std::span<const diagram::Node> nodes) {
    constexpr double step = 1.0 / 512;
    constexpr double arrow_length = 8;
    const Curve& curve = path.controls;
    const auto is_inside = [&](diagram::NodeId id, double t) {
        const Rect& box = nodes[index(id)].box;
        const Point offset = point_at(curve, t) - box.centre;
        if (nodes[index(id)].outline == diagram::Outline::box)
            return box.contains(box.centre + offset);
        return length(Point{offset.x / box.size.x, offset.y / box.size.y}) < 0.5;
    };
    double first = 0;
    double last = 1;
    while (first < last && is_inside(path.edge.from, first)) first += step;
    while (first < last && is_inside(path.edge.to, last)) last -= step;
    const Point tip = point_at(curve, last);
    while (first < last && length(point_at(curve, last) - tip) < arrow_length) last -= step;
    return {{point_at(curve, first), blossom(curve, {first, first, last}),
             blossom(curve, {first, last, last}), point_at(curve, last)},
            tip,
            path.label.centre};
}

/// Puts the tail of a start arrow on a side of its node that no edge takes, the left if it can.
void place_tail(diagram::Diagram& graph, const diagram::Edge& arrow) {
    const Rect node = graph.nodes[index(arrow.to)].box;
    const auto is_free = [&](Point way) {
        return std::ranges::none_of(graph.edges, [&](const diagram::Edge& edge) {
            if (&edge == &arrow || (edge.from == arrow.to) == (edge.to == arrow.to)) return false;
            const diagram::NodeId other = edge.from == arrow.to ? edge.to : edge.from;
            const Point away = graph.nodes[index(other)].box.centre - node.centre;
            return (away.x * way.x) + (away.y * way.y) > 0.7 * length(away);
        });
    };
    constexpr std::array<Point, 5> ways{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-0.8, -0.6}}};
    const Point way = *std::find_if(ways.begin(), ways.end() - 1, is_free);
    graph.nodes[index(arrow.from)].box.centre = node.centre + way * ((node.size.x / 2) + 28);
}

}  // namespace

double Router::route(diagram::Diagram& frame, const std::vector<Rect>& rooms) {
    // In this order: what stays, loops whose nodes have grown, new edges, new loops.
    std::multimap<int, std::pair<diagram::Edge*, Path>> turns;
    for (diagram::Edge& edge : frame.edges) {
        const bool is_loop = edge.from == edge.to;
        Path path{edge, is_loop ? frame.nodes[index(edge.from)].box.size : Point{}};
        const auto former = std::ranges::find_if(paths_, [&edge](const Path& old) {
            return old.edge.from == edge.from && old.edge.to == edge.to &&
                   (old.edge.text == edge.text || edge.text.empty());
        });
        int turn = is_loop ? 3 : 2;
        if (former != paths_.end()) {
            turn = former->node_size == path.node_size ? 0 : 1;
            path.controls = former->controls;
            if (!edge.text.empty()) path.label = former->label;
            paths_.erase(former);
        }
        turns.emplace(turn, std::pair{&edge, path});
    }
    Obstacles around;
    double collisions = 0;
    for (auto& [turn, entry] : turns) {
        auto& [edge, path] = entry;
        around.nodes.clear();
        for (const diagram::Node& node : frame.nodes) {
            const std::size_t at = around.nodes.size();
            const bool is_own = at == index(edge->from) && edge->from == edge->to;
            around.nodes.push_back(rooms.empty() || is_own || node.text.empty() ? node.box
                                                                                : rooms[at]);
        }
        if (turn > 0) collisions += around.fit(path);
        edge->course = clip(path, frame.nodes);
        around.add(path);
    }
    paths_ = std::move(around.paths);
    return collisions;
}

bool route_around(diagram::Diagram& graph) {
    constexpr double least_distance = 115;
    constexpr int tries = 8;
    double nearest = std::numeric_limits<double>::infinity();
    double farthest = 0;
    for (const diagram::Node& one : graph.nodes) {
        for (const diagram::Node& other : graph.nodes) {
            if (&one == &other || one.text.empty() || other.text.empty()) continue;
            nearest = std::min(nearest, length(one.box.centre - other.box.centre));
            farthest = std::max(farthest, length(one.box.centre - other.box.centre));
        }
    }
    if (farthest == 0 || !(farthest <= 40 * nearest)) return false;
    const diagram::Diagram given = graph;
    double least = std::numeric_limits<double>::infinity();
    for (int round = 0; round < tries && least > 0; ++round) {
        diagram::Diagram spread = given;
        for (diagram::Node& node : spread.nodes)
            node.box.centre = node.box.centre * (std::pow(1.2, round) * least_distance / nearest);
        for (const diagram::Edge& edge : spread.edges)
            if (spread.nodes[index(edge.from)].text.empty()) place_tail(spread, edge);
        const double collisions = Router{}.route(spread);
        if (collisions >= 0.8 * least) continue;  // not worth the room
        least = collisions;
        graph = std::move(spread);
    }
    return graph.placed = true;
}

}  // namespace pds::draw
