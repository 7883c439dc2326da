// Strong 32-bit ids. Each is a position in a table of the Problem that issued it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace pds {

enum class StateId : std::uint32_t {};
enum class SymbolId : std::uint32_t {};
enum class WeightId : std::uint32_t {};

/// A rule and the way it is taken: the low bit selects the mirror of a two-way rule.
enum class RuleId : std::uint32_t {};

/// The most states, symbols or rules in one problem. The two high bits of an id are for tags.
inline constexpr std::size_t max_ids = (std::size_t{1} << 30U) - 2;

template <typename Id>
    requires std::is_enum_v<Id>
constexpr std::uint32_t index(Id id) {
    return static_cast<std::uint32_t>(id);
}

template <typename Id>
constexpr Id make_id(std::size_t position) {
    return static_cast<Id>(position);
}

/// The rule at `position` in input order, as written or mirrored.
constexpr RuleId rule_at(std::size_t position, bool mirrored = false) {
    return make_id<RuleId>((2 * position) + (mirrored ? 1 : 0));
}

constexpr std::uint32_t position_of(RuleId rule) {
    return index(rule) / 2;
}

constexpr bool is_mirrored(RuleId rule) {
    return index(rule) % 2 == 1;
}

}  // namespace pds
