// Matches pops with pushes, many with many.
//
// If the pushes of a symbol from m callers reach n of its pops, there are m n summaries. A hub is a
// new node with an edge from each of the callers and to each of the returns: m + n edges. The
// callers whose entries lie in one word of a set have a hub, and those hubs have one more, so sets
// that differ in a few words share most of their edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pairs/dyck_graph.hpp"
#include "pairs/entry_sets.hpp"

namespace pds::detail {

class CallerHubs {
public:
    /// Hubs are numbered after the graph's nodes.
    explicit CallerHubs(const DyckGraph& graph);

    /// The targets of pushes, in order. An entry's position here is its number in an EntrySet.
    [[nodiscard]] const std::vector<Node>& entries() const { return entries_; }

    /// A node that stands for all that push `symbol` into one of `entries`, if any do: the only
    /// such caller, or a hub. The edges into new hubs are appended to `edges`.
    std::optional<Node> callers_of(DyckGraph::Symbol symbol, EntrySet entries,
                                   const EntrySets& sets, std::vector<DyckGraph::Skip>& edges);

    /// With the hubs.
    [[nodiscard]] std::size_t node_count() const { return node_count_; }
    [[nodiscard]] std::uint64_t work() const { return work_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Call {
        std::uint32_t entry;
        Node caller;

        friend auto operator<=>(const Call&, const Call&) = default;
    };
    /// The entries of one symbol in one word, and their calls.
    struct CallWord {
        EntrySets::Word entries;
        std::span<const Call> calls;
    };

    Node callers_in(const CallWord& word, std::uint64_t entries,
                    std::vector<DyckGraph::Skip>& edges);
    Node join(std::vector<Node>& parts, std::vector<DyckGraph::Skip>& edges);

    std::size_t node_count_;
    std::vector<Node> entries_;
    Buckets<Call> calls_;      // by symbol, sorted
    Buckets<CallWord> words_;  // by symbol, in order of position
    std::uint64_t work_ = 0;

    PairMap<Node> by_set_;  // and symbol; dropped_node for no callers
    boost::unordered_flat_map<std::pair<const CallWord*, std::uint64_t>, Node> by_word_;
    boost::unordered_flat_map<std::vector<Node>, Node> by_parts_;
    std::size_t part_count_ = 0;
    std::vector<Node> parts_;
    std::vector<Node> callers_;
};

}  // namespace pds::detail
