#include "dualmaze/in_turns.hpp"

#include <utility>

namespace pds::dual {
namespace {

std::optional<Keys> solve_in_order(Product& product, Pair from, std::size_t first) {
    Keys keys;
    for (const std::size_t board : {first, 1 - first}) {
        Atlas& atlas = product.atlas(board);
        PlaceId place = from[board];
        for (const maze::Key key : keys) place = atlas.after(place, key);
        if (atlas.distance(place, Direction::forward) > max_keys - keys.size()) return std::nullopt;
        const Keys rest = atlas.way_out(place);
        keys.insert(keys.end(), rest.begin(), rest.end());
    }
    return keys;
}

}  // namespace

bool is_reversible(const maze::Game& game) {
    bool reversible = true;
    game.for_each_move([&](const maze::Move& move) {
        reversible = reversible && (move.kind == maze::Move::Kind::escape || game.mirror(move));
    });
    return reversible;
}

std::optional<Keys> solve_in_turns(Product& product, Pair from) {
    std::optional<Keys> one = solve_in_order(product, from, 0);
    std::optional<Keys> other = solve_in_order(product, from, 1);
    return std::move(!one || (other && other->size() < one->size()) ? other : one);
}

}  // namespace pds::dual
