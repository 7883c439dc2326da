#include "fold/lone_stacks.hpp"

#include <optional>

#include "support/depth_first.hpp"
#include "support/sets.hpp"

namespace pds {

std::vector<StackId> LoneStacks::of(const ConfigSet& set) {
    const Buckets<const ConfigSet::Edge*> leaving = edges_by_node(set);
    PostOrder bottom_first{set.node_count()};
    for (std::uint32_t node = 0; node < set.node_count(); ++node) {
        bottom_first.add(node, [&leaving](std::uint32_t from, auto visit) {
            for (const ConfigSet::Edge* edge : leaving[from]) visit(index(edge->to));
        });
    }

    std::vector<StackId> stacks(set.node_count(), not_lone);
    for (const std::uint32_t node : bottom_first.order()) {
        const bool accepts = set.accepts(SetNode{node});
        if (accepts && leaving[node].empty()) stacks[node] = StackId{0};
        if (accepts || leaving[node].size() != 1) continue;
        const ConfigSet::Edge& edge = *leaving[node].front();
        const StackId under = stacks[index(edge.to)];
        if (!edge.symbols) {
            stacks[node] = under;
        } else if (const std::optional<SymbolId> top = edge.symbols->single();
                   top && under != not_lone) {
            stacks[node] =
                ids_.try_emplace(pair_key(*top, under), make_id<StackId>(ids_.size() + 1))
                    .first->second;
        }
    }
    return stacks;
}

}  // namespace pds
