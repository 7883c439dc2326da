#include "graph/adjacency.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace pds::detail {

// Grouping the pops by symbol, and then dealing them back to their nodes, sorts both ways.
void Adjacency::index_pops(std::size_t alphabet_size) {
    const std::size_t node_count = arcs_.key_count() / kinds;
    const bool is_small =
        node_count + size() < alphabet_size;  // a query must not pay for the alphabet
    by_symbol_ = {is_small ? 1 : std::max<std::size_t>(1, alphabet_size), [&](auto emit) {
                      for (std::size_t at = 0; at < node_count; ++at)
                          for (const auto node = make_id<Node>(first_ + at);
                               const Arc& arc : pops(node))
                              emit(is_small ? 0 : index(arc.label), PopArc{node, arc});
                  }};
    if (is_small)
        std::ranges::sort(by_symbol_[0], {}, [](const PopArc& pop) {
            return std::tuple{pop.arc.label, pop.from, pop.arc.edge};
        });

    std::vector<std::uint32_t> dealt(node_count);
    for (const PopArc& pop : by_symbol_.all())
        arcs_[key(pop.from, popping)][dealt[index(pop.from) - first_]++] = pop.arc;
}

}  // namespace pds::detail
