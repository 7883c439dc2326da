#include "pair/lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pair/stack_classes.hpp"
#include "pds/reduction.hpp"
#include "support/numbering.hpp"

namespace pds::maze::pairing {
namespace {

using Effect = StackClasses::Effect;

/// The part of a maze's stack that lies above its part of the shared one.
struct Excess {
    /// The classes of the stack, of that without its top box, and so on. Without a gap, the last is
    /// the floor.
    boost::container::small_vector<ClassId, 6> known{top_level_class};
    bool has_gap = false;  ///< the last that is known lies some way above the floor
    ClassId floor = top_level_class;

    [[nodiscard]] bool is_empty() const { return known.size() == 1 && !has_gap; }
    void put_on(const Excess& lower) {
        if (!has_gap) known.insert(known.end(), lower.known.begin() + 1, lower.known.end());
        has_gap = has_gap || lower.has_gap;
        floor = lower.floor;
    }

    friend bool operator==(const Excess&, const Excess&) = default;
    friend std::size_t hash_value(const Excess& excess) {
        std::size_t hash = (2 * std::size_t{index(excess.floor)}) + (excess.has_gap ? 1 : 0);
        boost::hash_range(hash, excess.known.begin(), excess.known.end());
        return hash;
    }
};

/// What a control state knows of one maze.
struct Side {
    TileId tile{};
    std::uint32_t pops_due = 0;  ///< of a key that is under way
    Excess excess;

    [[nodiscard]] bool must_guess() const { return pops_due > 0 && excess.has_gap; }

    friend bool operator==(const Side&, const Side&) = default;
    friend std::size_t hash_value(const Side& side) {
        std::size_t hash = hash_value(side.excess);
        boost::hash_combine(hash, std::pair{side.tile, side.pops_due});
        return hash;
    }
};

using Sides = std::array<Side, 2>;
enum class SideId : std::uint32_t {};

class LockstepBuilder {
public:
    LockstepBuilder(Lockstep abstraction, Product& product, Naming naming, Meter& meter)
        : abstraction_(abstraction),
          product_(product),
          naming_(naming),
          meter_(meter),
          classes_{classes_of(0), classes_of(1)},
          builder_(meter, naming == Naming::names ? namer() : nullptr) {}

    AbstractProduct build() && {
        const bool forward = abstraction_.direction == Direction::forward;
        Problem& problem = builder_.problem();
        problem.initial = ConfigSet::of({state_of(forward ? product_.start() : both_won)});
        problem.target = ConfigSet::of({state_of(forward ? both_won : product_.start())});
        builder_.explore_heads([this](StateId from, std::optional<SymbolId> top) {
            const Sides sides = sides_of(builder_.control(from));
            const bool guesses = sides[0].must_guess() || sides[1].must_guess();
            if (sides[0].pops_due == 0 && sides[1].pops_due == 0) {
                if (!top) press_keys(from, sides);
            } else if (guesses) {
                if (!top) await_guesses(from, sides, sides[0].must_guess() ? 0 : 1);
            } else if (top) {
                take_back(from, sides, *top);
            }
        });
        return {builder_.finish().problem, forgets_};
    }

private:
    struct Guesses {
        std::vector<ClassId> under;    ///< the classes onto which rules push this one
        std::vector<StateId> waiting;  ///< the states that must guess among them
    };

    [[nodiscard]] StackClasses classes_of(std::size_t board) const {
        return {product_.graph(board), abstraction_.direction, abstraction_.depth - 1,
                static_cast<std::uint32_t>(abstraction_.depth)};
    }

    void press_keys(StateId from, const Sides& sides) {
        const auto effects = [&](std::size_t board) -> const std::vector<Effect>& {
            return classes_[board].effects(sides[board].tile, sides[board].excess.known.front());
        };
        const std::vector<Effect>& seconds = effects(1);
        for (const Effect& first : effects(0)) {
            for (const Effect& second : seconds) {
                if (first.key != second.key) continue;
                const Sides next{apply(first, sides[0], 0), apply(second, sides[1], 1)};
                if (next != sides) add_rule(from, {}, next, std::string{letter(first.key)});
            }
        }
    }

    Side apply(const Effect& effect, Side side, std::size_t board) {
        side.tile = effect.tile;
        side.pops_due = effect.pops;
        for (const ClassId pushed : effect.pushes) {
            note_push(board, side.excess.known.front(), pushed);
            side.excess.known.insert(side.excess.known.begin(), pushed);
        }
        return side;
    }

    void note_push(std::size_t board, ClassId under, ClassId pushed) {
        Guesses& guesses = guesses_[board][pushed];
        if (std::ranges::count(guesses.under, under) > 0) return;
        guesses.under.push_back(under);
        for (const StateId state : guesses.waiting) guess(state, board, under);
    }

    void await_guesses(StateId from, const Sides& sides, std::size_t board) {
        Guesses& guesses = guesses_[board][sides[board].excess.known.front()];
        guesses.waiting.push_back(from);
        for (const ClassId under : guesses.under) guess(from, board, under);
    }

    /// Pops a box in the gap. If the floor may come to light, the gap may end there.
    void guess(StateId from, std::size_t board, ClassId under) {
        Sides sides = sides_of(builder_.control(from));
        Excess& excess = sides[board].excess;
        --sides[board].pops_due;
        excess.known = {under};
        if (under != top_level_class) add_rule(from, {}, sides);
        excess.has_gap = false;
        if (under == excess.floor) add_rule(from, {}, sides);
    }

    void take_back(StateId from, Sides sides, SymbolId top) {
        for (const std::size_t board : {0, 1}) {
            if (!abstraction_.stacked[board]) continue;
            const Excess& lower = symbols_[top][board];
            if (lower.known.front() != sides[board].excess.floor) return;
            sides[board].excess.put_on(lower);
        }
        add_rule(from, {&top, 1}, sides);
    }

    /// Adds a rule that leads to `sides`, after all that can be done there without a choice.
    void add_rule(StateId from, std::span<const SymbolId> left, Sides sides,
                  const std::string& label = {}) {
        meter_.tick(work_per_rule);
        bool can_stack = true;
        for (const std::size_t board : {0, 1}) {
            settle(sides[board]);
            can_stack = can_stack && sides[board].pops_due == 0 &&
                        !(abstraction_.stacked[board] && sides[board].excess.is_empty());
        }
        std::vector<SymbolId> right;
        if (can_stack) right.push_back(stack_excesses(sides));
        builder_.add_rule({from, left, state_of(sides), right}, {}, {.label = label});
    }

    void settle(Side& side) {
        auto& known = side.excess.known;
        for (; side.pops_due > 0 && known.size() > 1; --side.pops_due) known.erase(known.begin());
        if (known.size() <= abstraction_.depth + 1) return;
        known.resize(abstraction_.depth + 1);
        side.excess.has_gap = forgets_ = true;
    }

    SymbolId stack_excesses(Sides& sides) {
        std::array<Excess, 2> both;
        for (const std::size_t board : {0, 1}) {
            if (!abstraction_.stacked[board]) continue;
            const ClassId top = sides[board].excess.known.front();
            both[board] = std::exchange(sides[board].excess, {{top}, false, top});
        }
        const SymbolId symbol = symbols_.id_of(both);
        Names<SymbolId>& names = builder_.problem().symbols;
        if (naming_ == Naming::numbers)
            names.intern_numerals(symbols_.size());
        else if (names.size() < symbols_.size())
            names.fresh(name(both[0], 0) + " | " + name(both[1], 1));
        return symbol;
    }

    StateId state_of(const Sides& sides) {
        return builder_.state(
            {StateId{index(sides_.id_of(sides[0]))}, index(sides_.id_of(sides[1]))});
    }
    /// For a pair at the top level.
    StateId state_of(Pair pair) {
        return state_of(
            Sides{{{product_.graph(0).tile_of(pair[0])}, {product_.graph(1).tile_of(pair[1])}}});
    }
    [[nodiscard]] Sides sides_of(Control control) const {
        return {sides_[SideId{index(control.origin)}], sides_[SideId{control.tag}]};
    }

    /// As in `(A/5 B/3 …) on 1`.
    [[nodiscard]] std::string name(const Excess& excess, std::size_t board) const {
        const TileMaze& maze = product_.graph(board).game().maze();
        std::string boxes;
        for (std::size_t at = 0; at + (excess.has_gap ? 0 : 1) < excess.known.size(); ++at)
            boxes += fmt::format("{}{}/{}", at == 0 ? "" : " ",
                                 maze.boxes[classes_[board].top(excess.known[at])],
                                 index(excess.known[at]));
        return fmt::format("({}{}) on {}", boxes, excess.has_gap ? " …" : "", index(excess.floor));
    }
    [[nodiscard]] std::string name(const Side& side, std::size_t board) const {
        return fmt::format("{} {}{}", name_of(side.tile, product_.graph(board).game().maze()),
                           name(side.excess, board),
                           side.pops_due == 0 ? "" : fmt::format(" less {}", side.pops_due));
    }
    [[nodiscard]] ProductBuilder::Namer namer() const {
        return [this](Control control) {
            const Sides sides = sides_of(control);
            return name(sides[0], 0) + " | " + name(sides[1], 1);
        };
    }

    Lockstep abstraction_;
    Product& product_;
    Naming naming_;
    Meter& meter_;
    std::array<StackClasses, 2> classes_;
    ProductBuilder builder_;
    detail::Numbering<SideId, Side> sides_;
    detail::Numbering<SymbolId, std::array<Excess, 2>> symbols_;
    std::array<boost::unordered_map<ClassId, Guesses>, 2> guesses_;  // by board
    bool forgets_ = false;
};

}  // namespace

AbstractProduct build(Lockstep abstraction, Product& product, Naming naming, Meter& meter) {
    return LockstepBuilder{abstraction, product, naming, meter}.build();
}

}  // namespace pds::maze::pairing
