// The levels of the diagrams. Each bit of the slice has four, side by side.
#pragma once

#include <span>
#include <vector>

#include "symbolic/bdd.hpp"
#include "symbolic/order.hpp"

namespace pds::program::detail {

enum class Copy : std::uint8_t {
    entry,    ///< the value when the procedure was called
    now,      ///< before a step
    between,  ///< between two steps that are being joined
    next,     ///< after a step
};
inline constexpr std::size_t copy_count = 4;

class Space {
public:
    /// It takes the levels of `table` from `first` on, which is a multiple of copy_count.
    Space(BddManager& table, Order order, Level first);

    BddManager& manager;

    [[nodiscard]] const Order& order() const { return order_; }
    [[nodiscard]] Level level(Bit bit, Copy copy) const {
        return make_id<Level>(index(first_) + (copy_count * positions_[index(bit)]) + index(copy));
    }
    [[nodiscard]] Bit bit_at(Level level) const {
        return order_.bits[(index(level) - index(first_)) / copy_count];
    }
    [[nodiscard]] bool is_interleaved(Bit bit) const { return order_.is_interleaved[index(bit)]; }
    [[nodiscard]] static Copy copy_at(Level level) {
        return make_id<Copy>(index(level) % copy_count);
    }
    [[nodiscard]] Bdd variable(Bit bit, Copy copy) const { return Bdd::variable(level(bit, copy)); }

    /// Sets of bits are sets of levels, as a rule those of Copy::now.
    [[nodiscard]] Bdd set_of(std::span<const Bit> bits, Copy copy = Copy::now) const;
    /// In the order of the levels.
    [[nodiscard]] std::vector<Bit> members(const Bdd& set) const;
    /// Each of `bits` has the same value in the two copies.
    [[nodiscard]] Bdd equal(std::span<const Bit> bits, Copy a, Copy b) const;

    /// `more`, and the pairs that move `bits` from one copy to another.
    [[nodiscard]] LevelPairs pairs(std::span<const Bit> bits, Copy from, Copy to,
                                   LevelPairs more = {}) const;
    Bdd renamed(const Bdd& function, const LevelPairs& substitution) {
        return scratch_.with(substitution, function);
    }
    /// Makes the values after a step the current ones.
    [[nodiscard]] Bdd advanced(const Bdd& function) const { return advance_(function); }
    /// A relation that writes `bits`, run backwards.
    Bdd converse(const Bdd& relation, std::span<const Bit> bits) {
        return renamed(relation,
                       pairs(bits, Copy::now, Copy::next, pairs(bits, Copy::next, Copy::now)));
    }

private:
    Order order_;
    Level first_;
    std::vector<std::size_t> positions_;  // by Bit
    Renaming advance_;
    Renaming scratch_;
};

}  // namespace pds::program::detail
