// The vocabulary of the stack graph.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pds/model/ids.hpp"

namespace pds::detail {

/// The control states come first, under their own numbers.
enum class Node : std::uint32_t {};

constexpr Node node_of(StateId state) {
    return Node{index(state)};
}

enum class Op : std::uint8_t {
    skip,
    nonempty_skip,  ///< closed while the stack is empty
    push,
    pop,
};

constexpr bool is_skip(Op op) {
    return op == Op::skip || op == Op::nonempty_skip;
}

/// What an edge does when it is walked backwards. Kinds of edge come in no order, so the passes
/// over a graph look them up, where a branch would be mispredicted.
constexpr Op mirrored(Op op) {
    constexpr std::array mirrors{Op::skip, Op::nonempty_skip, Op::pop, Op::push};
    return mirrors[index(op)];
}

/// What a push or pop reads: a symbol under its own number, or a set of symbols from
/// `any_symbol` on.
enum class StackLabel : std::uint32_t {};

inline constexpr StackLabel any_symbol{max_ids + 1};

constexpr StackLabel label_of(SymbolId symbol) {
    return StackLabel{index(symbol)};
}
constexpr bool is_set(StackLabel label) {
    return label >= any_symbol;
}
constexpr SymbolId symbol_of(StackLabel label) {
    return SymbolId{index(label)};
}

/// An edge that takes a rule has that rule's id. A free edge has the high bit, then the number of
/// a node or query edge, then a bit for its direction.
enum class EdgeId : std::uint32_t {};

inline constexpr std::uint32_t free_edge_bit = 1U << 31U;
inline constexpr EdgeId no_edge{~0U};

constexpr EdgeId edge_of(RuleId rule) {
    return EdgeId{index(rule)};
}
constexpr EdgeId free_edge(std::uint32_t number, bool pops = false) {
    return EdgeId{free_edge_bit | number << 1U | (pops ? 1U : 0U)};
}
constexpr std::uint32_t free_number(EdgeId edge) {
    return (index(edge) & ~free_edge_bit) >> 1U;
}
constexpr std::optional<RuleId> rule_of(EdgeId edge) {
    if ((index(edge) & free_edge_bit) != 0) return std::nullopt;
    return RuleId{index(edge)};
}
/// The other direction of a free edge or of a two-way rule.
constexpr EdgeId flipped(EdgeId edge) {
    return EdgeId{index(edge) ^ 1U};
}

struct Edge {
    Node from;
    Node to;
    Op op;
    StackLabel label;
    EdgeId id;
};

/// The same edge, walked backwards.
constexpr Edge mirrored(const Edge& edge) {
    return {edge.to, edge.from, mirrored(edge.op), edge.label, edge.id};
}

/// One move of a balanced path: a skip, or a push and the pop that undoes it, around a balanced
/// path.
struct Move {
    EdgeId first = no_edge;
    EdgeId pop = no_edge;
};

}  // namespace pds::detail
