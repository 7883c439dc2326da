#include "symbolic/space.hpp"

#include <ranges>

namespace pds::program::detail {

Space::Space(BddManager& table, Order order, Level first)
    : manager(table),
      order_(std::move(order)),
      first_(first),
      positions_(order_.is_interleaved.size()) {
    for (std::size_t at = 0; at < order_.bits.size(); ++at) positions_[index(order_.bits[at])] = at;
    advance_ = Renaming{pairs(order_.bits, Copy::next, Copy::now)};
}

Bdd Space::set_of(std::span<const Bit> bits, Copy copy) const {
    std::vector<Level> levels;
    levels.reserve(bits.size());
    for (const Bit bit : bits) levels.push_back(level(bit, copy));
    return Bdd::set_of(std::move(levels));
}

std::vector<Bit> Space::members(const Bdd& set) const {
    std::vector<Bit> bits;
    for (BddNode node = set.root(); !node.is_constant(); node = node.child(true))
        bits.push_back(bit_at(node.level()));
    return bits;
}

Bdd Space::equal(std::span<const Bit> bits, Copy a, Copy b) const {
    Bdd all = Bdd::constant(true);
    for (const Bit bit : std::views::reverse(bits))
        all = same(variable(bit, a), variable(bit, b)) & all;
    return all;
}

LevelPairs Space::pairs(std::span<const Bit> bits, Copy from, Copy to, LevelPairs more) const {
    for (const Bit bit : bits) more.emplace_back(level(bit, from), level(bit, to));
    return more;
}

}  // namespace pds::program::detail
