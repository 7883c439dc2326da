#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "graph/edge.hpp"
#include "pds/automaton.hpp"
#include "support/buckets.hpp"

namespace pds {

/// An edge as seen from the node that it leaves.
struct Arc {
    Node to;
    Label label;  ///< of a skip: `any_symbol` if it is guarded
    EdgeId edge;

    [[nodiscard]] bool is_guarded() const { return label == any_symbol; }
};

struct PopArc {
    Node from;
    Arc arc;
};

/// The arcs in `sorted` that have `label`. The search has no branch to mispredict.
inline std::span<const Arc> with_label(std::span<const Arc> sorted, Label label) {
    if (sorted.empty()) return {};
    std::size_t begin = 0;
    for (std::size_t size = sorted.size(); size > 1; size -= size / 2)
        begin += sorted[begin + (size / 2) - 1].label < label ? size / 2 : 0;
    std::size_t end = begin;
    while (end < sorted.size() && sorted[end].label == label) ++end;
    return sorted.subspan(begin, end - begin);
}

/// The edges that leave a range of nodes, in one direction. Going backward each edge is mirrored,
/// which turns pre* into post*, so no search has code for both.
class Adjacency {
public:
    /// `for_each_edge(visit)` calls `visit(Edge)` on each edge, as it runs forward. Those that do
    /// not leave one of the `node_count` nodes from `first` on are left out.
    template <typename ForEachEdge>
    Adjacency(Node first, std::size_t node_count, std::size_t alphabet_size, Direction direction,
              ForEachEdge for_each_edge)
        : first_(index(first)) {
        const auto for_each_arc = [&](auto visit) {
            for_each_edge([&](const Edge& forward) {
                const Edge edge = direction == Direction::forward ? forward : mirrored(forward);
                const Label label = edge.op == Op::guarded_skip ? any_symbol : edge.label;
                if (edge.from >= first) visit(edge.from, edge.op, Arc{edge.to, label, edge.id});
            });
        };
        for_each_arc([this](Node from, Op op, const Arc& arc) {
            if (op == Op::pop) pops_.push_back({from, arc});
        });
        sort_pops(alphabet_size);
        arcs_ = Buckets<Arc>{
            kinds * node_count, [&](auto emit) {
                for_each_arc([&](Node from, Op op, const Arc& arc) {
                    if (op != Op::pop) emit(key(from, op == Op::push ? pushing : skipping), arc);
                });
                for (const PopArc& pop : pops_)
                    emit(key(pop.from, is_class(pop.arc.label) ? popping_class : popping), pop.arc);
            }};
    }

    [[nodiscard]] std::span<const Arc> skips(Node node) const { return arcs_[key(node, skipping)]; }
    [[nodiscard]] std::span<const Arc> pushes(Node node) const { return arcs_[key(node, pushing)]; }
    /// The pops of one symbol each, sorted by it.
    [[nodiscard]] std::span<const Arc> pops(Node node) const { return arcs_[key(node, popping)]; }
    [[nodiscard]] std::span<const Arc> class_pops(Node node) const {
        return arcs_[key(node, popping_class)];
    }
    /// The pops of `symbol` from any node. Takes a binary search over all pops.
    [[nodiscard]] std::span<const PopArc> all_pops_of(Label symbol) const;
    [[nodiscard]] std::size_t size() const { return arcs_.all().size(); }

private:
    enum Kind : std::uint8_t { skipping, pushing, popping, popping_class, kinds };

    [[nodiscard]] std::size_t key(Node node, Kind kind) const {
        return (std::size_t{kinds} * (index(node) - first_)) + kind;
    }
    void sort_pops(std::size_t alphabet_size);

    std::uint32_t first_;
    Buckets<Arc> arcs_;
    std::vector<PopArc> pops_;  // sorted by symbol, then the classes
};

}  // namespace pds
