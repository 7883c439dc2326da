#include "saturate/query_splice.hpp"

#include <algorithm>
#include <vector>

namespace pds::detail {

std::uint64_t splice_to_query(Saturation<PlainPathEdges>& search,
                              const Saturation<PlainPathEdges>& other, std::uint64_t allowed) {
    const Query& query = search.graph().query();
    const EntryBits& bits = other.entry_bits();
    const std::vector<Node>& nodes =
        search.visited().size() < other.visited().size() ? search.visited() : other.visited();
    std::uint64_t work = 0;
    for (auto node = nodes.begin(); node != nodes.end() && work++ <= allowed; ++node) {
        if (query.owns(*node) || !search.is_visited(*node) || !other.is_visited(*node)) continue;
        other.path_edges().table().for_each_settled(*node, [&](Entries entries) {
            ++work;
            bits.for_each(bits.of_query(entries), [&](EntryId entry) {
                const bool may_need_symbol = entry != outermost;
                work +=
                    search.path_edges().extend(*node, other.entry_node(entry), {}, may_need_symbol);
            });
        });
    }
    return work;
}

}  // namespace pds::detail
