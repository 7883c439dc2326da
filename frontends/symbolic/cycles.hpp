// Infinite paths in the root with infinitely many accepting edges, after Emerson and Lei (1986).
// Such a path ends up in one strongly connected component of the graph, so no other edges count.
#pragma once

#include <optional>
#include <vector>

#include "symbolic/search.hpp"

namespace pds::program::detail {

class Cycles {
public:
    /// Looks among what `forward` has reached so far.
    Cycles(const Flow& flow, const ForwardSearch& forward, const Tuning& tuning);

    /// A node at which such a path begins.
    [[nodiscard]] std::optional<NodeId> find_node() const;
    /// The values with which one begins at `node`.
    [[nodiscard]] const Bdd& fair(NodeId node) const { return fair_[index(node)]; }
    /// The ways from all of those to an accepting edge that leads back among them. Its seeds have
    /// that edge as their cause.
    [[nodiscard]] const Reached& approaches() const { return search_->reached; }

private:
    [[nodiscard]] bool is_inner(const Edge& edge) const {
        return components_[index(edge.from)] == components_[index(edge.to)];
    }
    void find_loops();
    [[nodiscard]] Bdd with_way_on(NodeId node, const std::vector<Bdd>& before) const;
    void trim();
    bool keep_approaches(const ForwardSearch& forward, const Tuning& tuning);

    /// The edges from a node to itself.
    struct Loop {
        Bdd written;
        Bdd endless;  ///< includes the values that can go round it for ever
    };

    const Flow* flow_;
    std::vector<std::uint32_t> components_;
    std::vector<Bdd> fair_;
    PairMap<Loop> loops_;  // by NodeId
    std::optional<BackwardSearch> search_;
};

}  // namespace pds::program::detail
