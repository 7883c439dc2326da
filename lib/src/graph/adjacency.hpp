#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "graph/edge.hpp"
#include "pds/automaton.hpp"
#include "support/buckets.hpp"

namespace pds::detail {

/// An edge as seen from the node that it leaves.
struct Arc {
    Node to;
    StackLabel label;  ///< of a skip: `any_symbol` if it needs a symbol
    EdgeId edge;

    [[nodiscard]] bool needs_symbol() const { return label == any_symbol; }
};

struct PopArc {
    Node from;
    Arc arc;
};

/// The elements of `sorted` whose `key_of` is `key`. The search has no branch to mispredict.
template <typename Element, typename Key, typename KeyOf>
std::span<const Element> with_key(std::span<const Element> sorted, Key key, KeyOf key_of) {
    std::size_t begin = 0;
    for (std::size_t size = sorted.size(); size > 1; size -= size / 2)
        begin +=
            static_cast<std::size_t>(key_of(sorted[begin + (size / 2) - 1]) < key) * (size / 2);
    std::size_t end = begin;
    while (end < sorted.size() && key_of(sorted[end]) == key) ++end;
    return sorted.subspan(begin, end - begin);
}

/// The edges that leave a range of nodes, in one direction. Going backward each edge is mirrored,
/// which turns pre* into post*, so no search has code for both.
class Adjacency {
public:
    /// `for_each_edge(visit)` calls `visit(Edge)` on each edge, as it runs forward. Those that do
    /// not leave one of the `node_count` nodes from `first` on are left out.
    template <typename ForEachEdge>
    [[gnu::flatten]] Adjacency(Node first, std::size_t node_count, std::size_t alphabet_size,
                               Direction direction, ForEachEdge for_each_edge)
        : first_(index(first)) {
        const auto for_each_arc = [&](auto visit) {
            for_each_edge([&, first, direction](const Edge& forward) {
                const Edge edge = direction == Direction::forward ? forward : mirrored(forward);
                const StackLabel label = edge.op == Op::nonempty_skip ? any_symbol : edge.label;
                if (edge.from >= first) visit(edge.from, edge.op, Arc{edge.to, label, edge.id});
            });
        };
        arcs_ = Buckets<Arc>{kinds * node_count, [&](auto emit) {
                                 for_each_arc([&](Node from, Op op, const Arc& arc) {
                                     emit(key(from, kind_of(op, arc.label)), arc);
                                 });
                             }};
        index_pops(alphabet_size);
    }

    [[nodiscard]] std::span<const Arc> skips(Node node) const { return arcs_[key(node, skipping)]; }
    [[nodiscard]] std::span<const Arc> pushes(Node node) const { return arcs_[key(node, pushing)]; }
    /// The pops of one symbol each, sorted by it.
    [[nodiscard]] std::span<const Arc> pops(Node node) const { return arcs_[key(node, popping)]; }
    [[nodiscard]] std::span<const Arc> pops(Node node, StackLabel symbol) const {
        return with_key(pops(node), symbol, [](const Arc& pop) { return pop.label; });
    }
    [[nodiscard]] std::span<const Arc> set_pops(Node node) const {
        return arcs_[key(node, popping_set)];
    }
    [[nodiscard]] bool has_pops(Node node) const {
        return !pops(node).empty() || !set_pops(node).empty();
    }
    /// The pops of `symbol` from any node, sorted by node.
    [[nodiscard]] std::span<const PopArc> all_pops_of(StackLabel symbol) const {
        if (by_symbol_.key_count() > 1) return by_symbol_[index(symbol)];
        return with_key(by_symbol_.all(), symbol, [](const PopArc& pop) { return pop.arc.label; });
    }
    [[nodiscard]] std::span<const Arc> all() const { return arcs_.all(); }
    [[nodiscard]] std::size_t size() const { return arcs_.all().size(); }

private:
    enum Kind : std::uint8_t { skipping, pushing, popping, popping_set, kinds };

    [[nodiscard]] std::size_t key(Node node, Kind kind) const {
        return (std::size_t{kinds} * (index(node) - first_)) + kind;
    }
    static Kind kind_of(Op op, StackLabel label) {
        static constexpr std::array of_symbol{skipping, skipping, pushing, popping};
        static constexpr std::array of_set{skipping, skipping, pushing, popping_set};
        return (is_set(label) ? of_set : of_symbol)[index(op)];
    }
    void index_pops(std::size_t alphabet_size);

    std::uint32_t first_;
    Buckets<Arc> arcs_;
    // Or all in one bucket, sorted, if the graph is smaller than the alphabet.
    Buckets<PopArc> by_symbol_;
};

}  // namespace pds::detail
