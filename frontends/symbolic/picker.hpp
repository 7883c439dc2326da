// Finds values that satisfy two diagrams, by walking them. It makes no nodes, so a long run costs
// little more than its length.
#pragma once

#include <array>
#include <vector>

#include "symbolic/space.hpp"

namespace pds::program::detail {

/// A diagram, and where the values of each copy of the bits are. Views may share those.
struct View {
    BddNode node{1};
    Bits* now = nullptr;
    Bits* next = nullptr;
    Bits* entry = nullptr;
};

class Picker {
public:
    explicit Picker(const Space& space) : space_(&space) {}

    /// Sets unknown values until both diagrams hold whatever the rest may be. If that cannot be
    /// done, it changes nothing and returns false.
    bool pick(View first, View second = {});
    /// The same, but it never changes anything.
    bool can_pick(View first, View second = {});
    /// For where it is known to be possible. Throws std::logic_error if it is not.
    void must_pick(View first, View second = {});

private:
    using Views = std::array<View, 2>;
    struct Choice {
        std::array<BddNode, 2> nodes;
        char* value;
        Bit bit;
        bool is_first_of_bit;
    };

    [[nodiscard]] char& value_at(const View& view) const;
    /// Follows the known values. Returns false on meeting the constant false.
    bool descend(Views& views) const;
    bool choose(const Views& views);
    bool back_up(Views& views);

    const Space* space_;
    std::vector<Choice> choices_;
    PairSet failed_;  // pairs of nodes
};

}  // namespace pds::program::detail
