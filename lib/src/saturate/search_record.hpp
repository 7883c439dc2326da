// What a saturation has found, as its readers see it, however it stores its path edges.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "saturate/entry_bits.hpp"
#include "saturate/hubs.hpp"
#include "saturate/search_graph.hpp"
#include "support/paged_array.hpp"

namespace pds::detail {

class SearchRecord {
public:
    SearchRecord(const SearchRecord&) = delete;
    SearchRecord& operator=(const SearchRecord&) = delete;
    virtual ~SearchRecord() = default;

    [[nodiscard]] const SearchGraph& graph() const { return *graph_; }
    [[nodiscard]] const std::shared_ptr<const SearchGraph>& shared_graph() const { return graph_; }
    /// The nodes that have a settled path edge, in the order in which they got their first.
    [[nodiscard]] const std::vector<Node>& visited() const { return visited_; }
    /// The entry of that first one, for the node at `position` in visited().
    [[nodiscard]] EntryId first_entry(std::size_t position) const {
        return entry_bits().owner(first_bits_[position]);
    }
    [[nodiscard]] std::size_t entry_count() const { return entry_nodes_.size(); }
    [[nodiscard]] Node entry_node(EntryId entry) const { return entry_nodes_[index(entry)]; }
    /// `no_entry` for a node that is no entry, or is a leaf.
    [[nodiscard]] EntryId entry_at(Node node) const { return nodes_.at(index(node)).entry; }
    [[nodiscard]] const Hubs& hubs() const { return hubs_; }

    [[nodiscard]] virtual const EntryBits& entry_bits() const = 0;
    [[nodiscard]] virtual bool has_path_edge(EntryId entry, Node node) const = 0;
    /// Appends the entries that have a path edge to `node`.
    virtual void append_entries(Node node, std::vector<Entries>& entries) const = 0;
    /// The last move of a path edge; none at the entry itself, or if it was spliced in.
    [[nodiscard]] virtual Move last_move(Node entry, Node node) const = 0;
    /// The least weight of a path edge. Like the next, it is zero if the search keeps no costs.
    [[nodiscard]] virtual Weight cost(EntryId entry, Node node) const = 0;
    /// The same, with the cheapest way from the source to its entry.
    [[nodiscard]] virtual Weight cost_from_source(EntryId entry, Node node) const = 0;

    /// Adds the entries that stopped at a hub among `entries`, and leaves one element for each
    /// block.
    void add_entries_behind_hubs(std::vector<Entries>& entries) const;
    /// The hubs, in order, through which path edges lead from `entry` to `node`, if any do.
    [[nodiscard]] std::optional<std::vector<Node>> hubs_between(EntryId entry, Node node) const;

protected:
    explicit SearchRecord(std::shared_ptr<const SearchGraph> graph)
        : graph_(std::move(graph)), nodes_(graph_->node_count(), arena_) {}

    [[nodiscard]] Arena& arena() { return arena_; }
    [[nodiscard]] Hubs& growing_hubs() { return hubs_; }
    EntryId number_entry(Node node) {
        entry_nodes_.push_back(node);
        return nodes_[index(node)].entry = make_id<EntryId>(entry_nodes_.size() - 1);
    }
    void visit(const Batch& first) {
        visited_.push_back(first.node);
        first_bits_.push_back(first.entries.first_bit());
    }
    [[nodiscard]] std::size_t record_bytes() const {
        return arena_.bytes() + (2 * bytes_of(visited_)) + bytes_of(entry_nodes_) + hubs_.bytes();
    }

private:
    struct NodeState {
        EntryId entry = no_entry;
    };

    std::shared_ptr<const SearchGraph> graph_;
    Arena arena_;
    PagedArray<NodeState> nodes_;
    std::vector<Node> visited_;
    std::vector<std::uint32_t> first_bits_;
    std::vector<Node> entry_nodes_;  // by EntryId
    Hubs hubs_;
};

}  // namespace pds::detail
