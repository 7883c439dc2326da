// A pair of positions is a dot. A key that moves only the first maze runs across, one that moves
// only the second runs down, and one that moves both is slanted.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "draw/palette.hpp"
#include "pds/draw.hpp"

namespace pds::draw {
namespace {

using diagram::Point;
using diagram::Rect;
using maze::Board;
using maze::BoxId;
using maze::PairGraph;
using maze::Position;
using maze::TileId;
using maze::TileMaze;

constexpr double label_size = 9;
constexpr double longest_axis = 1000;
constexpr double roomy = 14;  // the least cell in which arrowheads and keys fit
constexpr double least_clear_dot = 4;
constexpr double depth_chart = 24;
constexpr std::size_t most_labelled_edges = 40;

/// The positions that one maze has in the graph, in an order that keeps corridors together.
class Axis {
public:
    std::vector<const Position*> positions;

    Axis(const PairGraph& graph, std::size_t board) {
        std::map<std::tuple<bool, TileId, std::vector<BoxId>>, std::size_t> numbers;
        std::vector<const Position*> found;
        for (const PairGraph::Node& node : graph.nodes) {
            const Position& at = node.positions[board];
            const auto [entry, is_new] =
                numbers.try_emplace({at.won, at.tile, at.boxes}, found.size());
            if (is_new) found.push_back(&at);
            of_node_.push_back(entry->second);
        }
        // A tree in which each position hangs from its earliest neighbour.
        std::vector<std::size_t> parents(found.size());
        std::iota(parents.begin(), parents.end(), 0);
        for (const PairGraph::Edge& edge : graph.edges) {
            const auto [earlier, later] = std::minmax(of_node_[edge.from], of_node_[edge.to]);
            parents[later] = std::min(parents[later], earlier);
        }
        std::vector<std::size_t> weights(found.size(), 1);
        std::vector<std::vector<std::size_t>> children(found.size());
        for (std::size_t at = found.size() - 1; at > 0; --at) {
            weights[parents[at]] += weights[at] + (found[at]->won ? found.size() : 0);
            children[parents[at]].push_back(at);
        }
        // Light branches come first, and so stay near where they fork. The goal comes last.
        std::vector<std::size_t> ranks(found.size());
        for (std::vector<std::size_t> pending{0}; !pending.empty();) {
            const std::size_t next = pending.back();
            pending.pop_back();
            ranks[next] = positions.size();
            positions.push_back(found[next]);
            std::ranges::sort(children[next], std::greater{}, [&](std::size_t child) {
                return std::tuple{found[child]->won, weights[child], child};
            });
            pending.insert(pending.end(), children[next].begin(), children[next].end());
        }
        for (std::size_t& number : of_node_) number = ranks[number];
    }

    [[nodiscard]] double rank_of(std::size_t node) const {
        return static_cast<double>(of_node_[node]);
    }
    [[nodiscard]] double size() const { return static_cast<double>(positions.size()); }

private:
    std::vector<std::size_t> of_node_;
};

/// The tile, then `gap` and the innermost boxes.
std::string label_of(const Position& position, const TileMaze& maze, const char* gap) {
    if (position.won) return "won";
    constexpr std::size_t most = 3;
    const std::size_t hidden = position.boxes.size() - std::min(position.boxes.size(), most);
    std::string label = maze.grid.name(position.tile);
    for (std::size_t at = hidden; at < position.boxes.size(); ++at)
        label.append(at > hidden ? "+" : std::string{gap} + (hidden > 0 ? "…" : ""))
            .append(maze.boxes[position.boxes[at]]);
    return label;
}

class ProductView {
public:
    ProductView(const PairGraph& graph, std::span<const Board, 2> boards)
        : graph_(graph), boards_(boards), axes_{Axis{graph, 0}, Axis{graph, 1}} {
        for (const Position* position : axes_[0].positions) {
            const Point size = diagram::text_size(label(*position, 0), label_size);
            column_label_ = {std::max(column_label_.x, size.x + 6),
                             std::max(column_label_.y, size.y)};
        }
        cell_ = {std::min(std::max(column_label_.x, 2 * roomy), longest_axis / axes_[0].size()),
                 std::min(2 * roomy, longest_axis / axes_[1].size())};
        dot_ = std::clamp(0.4 * std::min(cell_.x, cell_.y), 1.0, 8.0);
        drawing_.placed = true;
    }

    diagram::Diagram draw() && {
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node) add_dot(node);
        add_edges();
        add_axis(0);
        add_axis(1);
        add_captions();
        return std::move(drawing_);
    }

private:
    [[nodiscard]] std::string label(const Position& position, std::size_t board) const {
        return label_of(position, boards_[board].game->maze(), board == 0 ? "\n" : " ");
    }
    [[nodiscard]] Point place_of(std::size_t node) const {
        return {(axes_[0].rank_of(node) + 0.5) * cell_.x, (axes_[1].rank_of(node) + 0.5) * cell_.y};
    }

    void add_dot(std::size_t node) {
        const auto& [positions, is_start, leads_to_more] = graph_.nodes[node];
        const bool is_goal = positions[0].won && positions[1].won;
        const char* fill = leads_to_more ? white : ink;
        if (dot_ < least_clear_dot) fill = has_solution_ ? vermilion : grey;
        if (is_start || is_goal) fill = is_start ? blue : green;
        const char* shape = is_start ? "square" : "circle";
        const double size = is_start || is_goal ? 12 : dot_;
        drawing_.add({"",
                      {{"shape", is_goal ? "diamond" : shape},
                       {"style", "filled"},
                       {"fillcolor", fill},
                       {"penwidth", size < least_clear_dot ? "0" : "1"}},
                      {place_of(node), {size, size}}});
    }

    /// Two opposite edges off the solution are one line. The solution comes last, and so on top.
    void add_edges() {
        std::map<std::pair<std::size_t, std::size_t>, const PairGraph::Edge*> by_ends;
        for (const PairGraph::Edge& edge : graph_.edges) by_ends[{edge.from, edge.to}] = &edge;
        for (const PairGraph::Edge& edge : graph_.edges) {
            const auto back = by_ends.find({edge.to, edge.from});
            const bool two_way = back != by_ends.end();
            const bool is_covered = two_way && (back->second->on_solution || edge.to < edge.from);
            if (!edge.on_solution && !is_covered) add_edge(edge, two_way);
        }
        for (const PairGraph::Edge& edge : graph_.edges)
            if (edge.on_solution) add_edge(edge, false);
    }

    void add_edge(const PairGraph::Edge& edge, bool two_way) {
        const Point from = place_of(edge.from);
        const Point to = place_of(edge.to);
        const Point along = (to - from) * (1 / length(to - from));
        const Point aside{along.y, -along.x};
        // An edge bends if it might otherwise run through other dots.
        const bool is_short =
            std::abs(to.x - from.x) < 1.5 * cell_.x && std::abs(to.y - from.y) < 1.5 * cell_.y;
        const Point bend =
            aside * (is_short ? 0 : std::min(length(to - from) / 5, (1.2 * dot_) + 3));
        const bool has_room = std::min(cell_.x, cell_.y) >= (has_solution_ ? roomy : roomy / 2);
        const bool has_head = has_room && !two_way;
        const Point begin = from + along * (dot_ / 2);
        const Point tip = to - along * (dot_ / 2);
        const Point end = has_head ? tip - along * 6 : tip;

        const char* colour = edge.on_solution ? vermilion : grey;
        diagram::Edge drawn{make_id<diagram::NodeId>(edge.from), make_id<diagram::NodeId>(edge.to)};
        drawn.look = {{"color", colour},     {"fontcolor", colour},
                      {"fontsize", "9"},     {"penwidth", edge.on_solution ? "1.8" : "0.6"},
                      {"arrowsize", "0.55"}, {"dir", has_head ? "forward" : "none"}};
        drawn.course = {
            {begin, begin + (end - begin) * 0.3 + bend, begin + (end - begin) * 0.7 + bend, end},
            has_head ? std::optional{tip} : std::nullopt,
            (from + to) * 0.5 + bend * 0.75 + aside * 7};
        if (has_head && (edge.on_solution || graph_.edges.size() <= most_labelled_edges))
            drawn.text = spell(edge.keys);
        drawing_.add(std::move(drawn));
    }

    /// Lines, labels, and bars that show how deep in its boxes each position is.
    void add_axis(std::size_t board) {
        const bool across = board == 0;
        const auto point = [across](double on_axis, double off_axis) {
            return across ? Point{on_axis, off_axis} : Point{off_axis, on_axis};
        };
        const std::vector<const Position*>& positions = axes_[board].positions;
        const double cell = across ? cell_.x : cell_.y;
        const double other_length = axes_[1 - board].size() * (across ? cell_.y : cell_.x);
        const auto stride = static_cast<std::size_t>(
            std::ceil((across ? column_label_.x : 1.4 * label_size) / cell));
        std::size_t deepest = 4;
        for (const Position* position : positions)
            deepest = std::max(deepest, position->boxes.size());

        for (std::size_t rank = 0; rank < positions.size(); ++rank) {
            const double begin = static_cast<double>(rank) * cell;
            const double bar = depth_chart * static_cast<double>(positions[rank]->boxes.size()) /
                               static_cast<double>(deepest);
            if (bar > 0)
                drawing_.shapes.push_back(diagram::Shape::rectangle(
                    Rect::between(point(begin, -bar), point(begin + cell, 0)), start_fill));
            if (rank % stride != 0) continue;
            const double middle = begin + (cell / 2);
            drawing_.add_line({point(middle, -depth_chart), point(middle, other_length)}, "#e4e4e4",
                              0.5);
            const double distance = depth_chart + 3 + (across ? column_label_.y / 2 : 0);
            drawing_.add_text(label(*positions[rank], board), point(middle, -distance),
                              across ? 0 : -1, label_size);
        }
        drawing_.add_line({point(0, 0), point(axes_[board].size() * cell, 0)}, pale);
    }

    void add_captions() {
        const Rect all = drawing_.bounds();
        const double left = all.top_left().x;
        drawing_.add_text("Across: " + boards_[0].name, {left, all.top_left().y - 30}, 1);
        drawing_.add_text("Down: " + boards_[1].name, {left, all.top_left().y - 14}, 1);
        std::string legend = "Square: the start. Diamond: the goal. Bars: depth in boxes.";
        if (dot_ >= least_clear_dot &&
            std::ranges::any_of(graph_.nodes, &PairGraph::Node::leads_to_more))
            legend += " A hollow dot leads to more.";
        drawing_.add_text(legend, {left, all.bottom_right().y + 14}, 1, label_size + 1,
                          {{"fontcolor", grey}});
    }

    const PairGraph& graph_;
    std::span<const Board, 2> boards_;
    std::array<Axis, 2> axes_;
    bool has_solution_ = std::ranges::any_of(graph_.edges, &PairGraph::Edge::on_solution);
    Point column_label_;  // the largest
    Point cell_;
    double dot_ = 0;
    diagram::Diagram drawing_;
};

}  // namespace

diagram::Diagram draw_product(const PairGraph& graph, std::span<const Board, 2> boards) {
    return ProductView{graph, boards}.draw();
}

}  // namespace pds::draw
