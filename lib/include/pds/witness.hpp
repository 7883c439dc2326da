// Runs of a pushdown system. A shortest run can be exponentially long, so it is held compressed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "pds/problem.hpp"

namespace pds {

enum class PartId : std::uint32_t {};

struct Step {
    RuleId rule{};
};

/// A start configuration and a straight-line program: a list of parts, each a sequence of rules
/// and earlier parts. The last part is the whole run.
class Witness {
public:
    /// A rule or a part.
    class Item {
    public:
        Item(RuleId rule) : bits_(index(rule)) {}
        Item(PartId part) : bits_(index(part) | part_bit) {}
        [[nodiscard]] bool is_part() const { return (bits_ & part_bit) != 0; }
        [[nodiscard]] RuleId rule() const { return RuleId{bits_}; }
        [[nodiscard]] PartId part() const { return PartId{bits_ & ~part_bit}; }

    private:
        static constexpr std::uint32_t part_bit = 1U << 31U;
        std::uint32_t bits_;
    };

    /// Expands the program one step at a time, without recursion.
    class Steps {
    public:
        using value_type = Step;
        using difference_type = std::ptrdiff_t;

        explicit Steps(const Witness& witness);
        [[nodiscard]] Steps begin() const { return *this; }
        [[nodiscard]] static std::default_sentinel_t end() { return {}; }
        const Step& operator*() const { return step_; }
        Steps& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return pending_.empty(); }

    private:
        const Witness* witness_;
        std::vector<std::span<const Item>> pending_;
        Step step_;
    };

    Configuration start;

    /// Appends a part, which becomes the whole run. `items` may name earlier parts only.
    PartId add_part(std::span<const Item> items);

    [[nodiscard]] std::size_t part_count() const { return ends_.size() - 1; }
    [[nodiscard]] std::span<const Item> part(PartId id) const {
        return std::span{items_}.subspan(ends_[index(id)], ends_[index(id) + 1] - ends_[index(id)]);
    }

    /// The steps in order. The witness must outlive the range.
    [[nodiscard]] Steps steps() const { return Steps{*this}; }
    /// Exact totals, computed on each call from the compressed form.
    [[nodiscard]] Integer length() const;
    [[nodiscard]] Weight weight(const Problem& problem) const;

private:
    std::vector<Item> items_;
    std::vector<std::size_t> ends_{0};
};

/// A configuration that rules are applied to, each in time linear in the rule.
class Replay {
public:
    explicit Replay(const Configuration& start);

    /// Applies `rule` if it fits, and says whether it did.
    bool apply(const Rule& rule);

    [[nodiscard]] StateId state() const { return state_; }
    [[nodiscard]] std::size_t depth() const { return stack_.size(); }
    /// The symbol `below` places under the top.
    [[nodiscard]] SymbolId symbol(std::size_t below) const { return stack_[depth() - 1 - below]; }
    [[nodiscard]] Configuration configuration() const;

private:
    StateId state_;
    std::vector<SymbolId> stack_;  // top last
};

}  // namespace pds
