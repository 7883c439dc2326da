#include "dualmaze/exports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "dualmaze/product.hpp"
#include "view/maze_page.hpp"

namespace pds::dual {
namespace {

using diagram::NodeId;

constexpr const char* route_colour = "#d55e00";

class ProductDrawing {
public:
    ProductDrawing(std::span<const Board, 2> boards, Reading reading)
        : boards_(boards), product_(boards, reading, meter_) {}

    diagram::Diagram draw(const Outcome& outcome, std::size_t further_pairs) && {
        const Direction direction = outcome.ran_dry.value_or(Direction::forward);
        node_of(direction == Direction::forward ? product_.start() : both_won);
        if (outcome.keys) follow(*outcome.keys);
        most_pairs_ = pairs_.size() + further_pairs;
        for (std::size_t node = 0; node < pairs_.size(); ++node)
            add_edges(make_id<NodeId>(node), direction);
        diagram_.caption =
            fmt::format("{} (upper line) and {} (lower line){}", boards_[0].name, boards_[1].name,
                        is_cut_ ? "\nDashed pairs lead to more" : "");
        diagram_.look = {{"rankdir", "TB"}};
        return std::move(diagram_);
    }

private:
    /// None once the drawing is full.
    std::optional<NodeId> node_of(Pair pair) {
        if (const auto known = nodes_.find(pair); known != nodes_.end()) return known->second;
        if (pairs_.size() == most_pairs_) return std::nullopt;
        diagram::Node node{line_of(pair, 0) + "\n" + line_of(pair, 1)};
        if (pair == product_.start()) node.look.emplace_back("fillcolor", "#cfe6f5");
        if (pair == both_won) node.look.emplace_back("fillcolor", "#c9ecdf");
        pairs_.push_back(pair);
        return nodes_[pair] = diagram_.add(std::move(node));
    }

    std::string line_of(Pair pair, std::size_t board) {
        return describe(product_.atlas(board).position_of(pair[board]),
                        boards_[board].game->maze());
    }

    void follow(const Keys& keys) {
        Pair from = product_.start();
        for (const maze::Key key : keys) {
            const Pair to{product_.atlas(0).after(from[0], key),
                          product_.atlas(1).after(from[1], key)};
            if (!node_of(to)) return;
            route_.emplace(nodes_[from], nodes_[to]);
            from = to;
        }
    }

    void add_edges(NodeId node, Direction direction) {
        std::map<NodeId, std::string> letters;
        bool leads_to_more = false;
        product_.for_each_neighbour(pairs_[index(node)], direction, [&](maze::Key key, Pair pair) {
            if (const std::optional<NodeId> other = node_of(pair))
                letters[*other] += letter(key);
            else
                leads_to_more = true;
        });
        if (leads_to_more)
            diagram_.nodes[index(node)].look.emplace_back("style", "rounded,filled,dashed");
        is_cut_ = is_cut_ || leads_to_more;
        for (const auto& [other, keys] : letters) {
            diagram::Edge edge{node, other, " " + keys};
            if (direction == Direction::backward) std::swap(edge.from, edge.to);
            if (route_.contains({edge.from, edge.to}))
                edge.look = {{"color", route_colour}, {"penwidth", "2.5"}, {"weight", "8"}};
            diagram_.add(std::move(edge));
        }
    }

    std::span<const Board, 2> boards_;
    Meter meter_;
    Product product_;
    std::size_t most_pairs_ = max_drawn_keys + 1;
    diagram::Diagram diagram_;
    std::vector<Pair> pairs_;  // by NodeId
    std::map<Pair, NodeId> nodes_;
    std::set<std::pair<NodeId, NodeId>> route_;
    bool is_cut_ = false;
};

}  // namespace

std::string film(std::span<const Board> boards, std::span<const maze::Key> keys) {
    std::vector<view::Stage> stages;
    std::string title;
    for (const Board& board : boards) {
        stages.push_back({board.name, board.game});
        title += (title.empty() ? "" : " and ") + board.name;
    }
    return view::page_of_keys(std::move(title), stages, keys);
}

diagram::Diagram draw_product(std::span<const Board, 2> boards, Reading reading,
                              const Outcome& outcome, std::size_t further_pairs) {
    return ProductDrawing{boards, reading}.draw(outcome, further_pairs);
}

void write_abstraction(std::span<const Board, 2> boards, Reading reading, Abstraction abstraction,
                       const Sink& sink) {
    Meter meter;
    const AbstractProduct product = abstract_product(boards, reading, abstraction, meter);
    std::string joined = describe(abstraction, boards);
    std::ranges::replace_if(joined, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    sink(fmt::format(
        "# This system joins {}.\n"
        "# If it cannot reach its target, no keys win both mazes{}.\n"
        "# The stack holds the first one's boxes. A state is the first one's tile, then the "
        "second\n"
        "# one's tile and boxes, innermost first; … means that any others may lie under them.\n",
        joined, reading == Reading::together ? " together" : ""));
    write_pds(product.problem, sink);
}

}  // namespace pds::dual
