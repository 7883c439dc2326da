#include "fold/lone_stacks.hpp"

#include <optional>

#include "support/depth_first.hpp"

namespace pds::detail {

std::vector<StackId> LoneStacks::of(const ConfigSet& set) {
    PostOrder bottom_first{set.node_count()};
    for (std::uint32_t node = 0; node < set.node_count(); ++node) {
        bottom_first.add(node, [&set](std::uint32_t from, auto visit) {
            for (const ConfigSet::Edge& edge : set.leaving(SetNode{from})) visit(index(edge.to));
        });
    }

    std::vector<StackId> stacks(set.node_count(), not_lone);
    for (const std::uint32_t node : bottom_first.order()) {
        const bool accepts = set.accepts(SetNode{node});
        ConfigSet::Leaving edges = set.leaving(SetNode{node});
        if (edges == std::default_sentinel) {
            if (accepts) stacks[node] = StackId{0};
            continue;
        }
        const ConfigSet::Edge& edge = *edges;
        if (accepts || ++edges != std::default_sentinel) continue;
        const StackId under = stacks[index(edge.to)];
        if (!edge.symbols) {
            stacks[node] = under;
        } else if (const std::optional<SymbolId> top = edge.symbols->single();
                   top && under != not_lone) {
            stacks[node] = stacks_.push(*top, under);
        }
    }
    return stacks;
}

}  // namespace pds::detail
