#include "pair/in_turns.hpp"

#include <utility>

namespace pds::maze::pairing {
namespace {

std::optional<Keys> solve_in_order(Product& product, Pair from, std::size_t first) {
    Keys keys;
    for (const std::size_t board : {first, 1 - first}) {
        PositionGraph& graph = product.graph(board);
        PositionId position = from[board];
        for (const Key key : keys) position = graph.after(position, key);
        if (graph.distance(position, Direction::forward) > max_keys - keys.size())
            return std::nullopt;
        const Keys rest = graph.way_out(position);
        keys.insert(keys.end(), rest.begin(), rest.end());
    }
    return keys;
}

}  // namespace

std::optional<Keys> solve_in_turns(Product& product, Pair from) {
    std::optional<Keys> one = solve_in_order(product, from, 0);
    std::optional<Keys> other = solve_in_order(product, from, 1);
    return std::move(!one || (other && other->size() < one->size()) ? other : one);
}

}  // namespace pds::maze::pairing
