// A pushdown system and its question, as the user wrote them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pds/model/config_set.hpp"
#include "pds/model/error.hpp"
#include "pds/model/ids.hpp"
#include "pds/model/names.hpp"
#include "pds/model/weight.hpp"

namespace pds {

/// What a rule does with the symbol under its left side.
enum class Wildcard : std::uint8_t {
    none,  ///< `p <u> --> q <v>`: there need not be one
    drop,  ///< `p <u *> --> q <v>`: there must be one, and it is popped too
    keep,  ///< `p <u *> --> q <v *>`: there must be one, and it stays
};

/// Rewrites `from <left …>` to `to <right …>`. Both sides are top first, and are views: those of
/// a rule that came from a Problem last until its next add_rule returns.
struct Rule {
    StateId from{};
    std::span<const SymbolId> left;
    StateId to{};
    std::span<const SymbolId> right;
    Wildcard wildcard = Wildcard::none;

    /// How many symbols the stack must hold.
    [[nodiscard]] std::size_t needed() const {
        return left.size() + (wildcard == Wildcard::none ? 0 : 1);
    }
    /// How many symbols come off the stack before `right` goes on.
    [[nodiscard]] std::size_t popped() const {
        return left.size() + (wildcard == Wildcard::drop ? 1 : 0);
    }
};

/// The weight 1, which every problem has under this id.
inline constexpr WeightId unit_weight{0};

struct RuleTraits {
    bool two_way = false;    ///< the mirror is a rule too, with the same weight
    std::string_view label;  ///< the letter that the rule reads; empty for none
    WeightId weight = unit_weight;
    std::uint32_t line = 0;  ///< where it was written; 0 for nowhere
    /// The place in a program that it models, such as `main.c:12`; empty for none.
    std::string_view location;
};

enum class AtomId : std::uint32_t {};

/// A proposition that holds while `symbol` is on top.
struct Atom {
    SymbolId symbol;
    AtomId name;
};

/// Gives the label of a rule as it was written. Several threads may call it at once.
using Labeller = std::function<std::string(const Rule& rule, std::size_t position)>;

/// How the format that a problem came in has words and sets read. No engine looks at these.
struct Conventions {
    /// Each character of a label is a letter of its own.
    bool labels_are_strings = false;
    /// In a P-automaton, a number below this one is the state of that name.
    std::uint64_t state_indices = 0;
};

/// Const members may be called from several threads at once.
class Problem {
public:
    Names<StateId> states;
    Names<SymbolId> symbols;
    std::optional<ConfigSet> initial;
    std::optional<ConfigSet> target;
    Names<AtomId> atom_names;
    std::vector<Atom> atoms;
    Conventions conventions;

    /// Throws Error for a two-way rule that drops a wildcard, since it has no mirror, and for a
    /// weight that add_weight() did not give.
    RuleId add_rule(const Rule& rule, const RuleTraits& traits = {});
    /// The same by names, which declare themselves: `add_rule("p", {"a"}, "q", {"b", "c"})`.
    RuleId add_rule(std::string_view from, const std::vector<std::string_view>& left,
                    std::string_view to, const std::vector<std::string_view>& right,
                    const RuleTraits& traits = {}, Wildcard wildcard = Wildcard::none);
    void reserve_rules(std::size_t count);
    /// Labels the rules so far that have no label, on demand. That spares millions of texts where a
    /// short record can give each. It replaces any earlier labeller.
    void label_rules_by(Labeller labeller);
    /// Equal weights share an id. Throws Error if the problem would mix vectors and negatives.
    WeightId add_weight(const Weight& weight);
    /// A configuration by names, which declare themselves.
    Configuration configuration(std::string_view state, const std::vector<std::string_view>& stack);

    /// Look-ups that declare nothing. Each throws Error for an unknown name, with a suggestion.
    [[nodiscard]] StateId state_named(std::string_view name) const;
    [[nodiscard]] SymbolId symbol_named(std::string_view name) const;
    [[nodiscard]] Configuration configuration_named(
        std::string_view state, const std::vector<std::string_view>& stack) const;
    /// Each throws Error if the problem lacks that set.
    [[nodiscard]] const ConfigSet& initial_set() const;
    [[nodiscard]] const ConfigSet& target_set() const;

    /// Throws Error if a rule, an atom or one of the two sets has an id that the problem never
    /// issued. Takes linear time.
    void validate() const;
    /// The same for another set.
    void validate(const ConfigSet& set) const;

    /// Everything but the rules. Ids of names and weights stay the same.
    [[nodiscard]] Problem without_rules() const;

    /// Rules as written: a two-way rule counts once. See rule_at().
    [[nodiscard]] std::size_t rule_count() const { return rules_.size(); }
    /// The size of a table that is indexed by RuleId.
    [[nodiscard]] std::size_t rule_id_count() const { return 2 * rule_count(); }
    [[nodiscard]] bool has_rule(RuleId id) const {
        return position_of(id) < rule_count() && (!is_mirrored(id) || is_two_way(id));
    }
    /// This and the accessors below require has_rule(id).
    [[nodiscard]] Rule rule(RuleId id) const;
    [[nodiscard]] bool is_two_way(RuleId id) const { return shapes_[position_of(id)].two_way; }
    /// A mirror's label is that of its rule, with a leading `~` added or removed.
    [[nodiscard]] std::string label(RuleId id) const;
    [[nodiscard]] std::uint32_t line(RuleId id) const;
    /// Empty if the rule has none. The view lasts as a rule's sides do.
    [[nodiscard]] std::string_view location(RuleId id) const;
    [[nodiscard]] WeightId weight_id(RuleId id) const {
        return position_of(id) < weight_ids_.size() ? weight_ids_[position_of(id)] : unit_weight;
    }
    [[nodiscard]] const Weight& weight(RuleId id) const { return weights_[index(weight_id(id))]; }
    /// The distinct weights, by WeightId.
    [[nodiscard]] const std::vector<Weight>& weights() const { return weights_; }
    /// The length of the longest weight: 1 unless there are vectors.
    [[nodiscard]] std::size_t weight_width() const { return weight_width_; }
    [[nodiscard]] bool has_negative_weight() const { return has_negative_weight_; }

    /// Calls `visit(RuleId)` on every rule, and on the mirror of each two-way rule.
    template <typename Visit>
    void for_each_rule(Visit visit) const {
        for (std::size_t position = 0; position < rule_count(); ++position) {
            visit(rule_at(position));
            if (shapes_[position].two_way) visit(rule_at(position, true));
        }
    }

    /// spell_rule() of rule(id): `p <a *> --> q <b *>`.
    [[nodiscard]] std::string describe(RuleId id) const;

private:
    /// A side of one symbol is stored in place. A longer one is an offset into long_sides_.
    struct StoredRule {
        StateId from;
        StateId to;
        SymbolId left;
        SymbolId right;
    };
    struct Shape {
        std::uint8_t left_size : 2;  // 0, 1, or 2 for longer
        std::uint8_t right_size : 2;
        Wildcard wildcard : 2;
        bool two_way : 1;
    };

    [[nodiscard]] std::vector<SymbolId> make_room_for(const Rule& rule);
    SymbolId store_long(std::span<const SymbolId> side);
    [[nodiscard]] std::span<const SymbolId> side(const SymbolId& stored, std::size_t size) const {
        if (size < 2) return {&stored, size};
        return {&long_sides_[index(stored) + 1], index(long_sides_[index(stored)])};
    }

    std::vector<StoredRule> rules_;
    std::vector<Shape> shapes_;
    std::vector<SymbolId> long_sides_;  // each is its length, then its symbols
    // These four columns end at the last rule that differs from the default.
    detail::TextList labels_;
    detail::TextList locations_;
    std::vector<WeightId> weight_ids_;
    std::vector<std::uint32_t> lines_;
    Labeller labeller_;
    std::size_t labelled_on_demand_ = 0;  // the first so many rules

    std::vector<Weight> weights_{Weight{1}};
    detail::TextTable weight_texts_;  // of weights_ after the first
    std::size_t weight_width_ = 1;
    bool has_negative_weight_ = false;
};

inline Rule Problem::rule(RuleId id) const {
    const StoredRule& stored = rules_[position_of(id)];
    const Shape shape = shapes_[position_of(id)];
    const std::span<const SymbolId> left = side(stored.left, shape.left_size);
    const std::span<const SymbolId> right = side(stored.right, shape.right_size);
    if (is_mirrored(id)) return {stored.to, right, stored.from, left, shape.wildcard};
    return {stored.from, left, stored.to, right, shape.wildcard};
}

}  // namespace pds
