#include "fold/folder.hpp"

#include <utility>

namespace pds {

void Folder::grow(std::size_t node_count, std::size_t edge_count) {
    if (nodes_.empty()) {
        nodes_.reserve(node_count);
        merges_.reserve(node_count);
        hot_.reserve(edge_count);
    }
    while (nodes_.size() < node_count) nodes_.push_back({make_id<Node>(nodes_.size())});
}

void Folder::add(const Edge& edge) {
    if (edge.op == Op::push) {
        const Node inner = find(edge.to);
        const HotEdge hot{edge.label, edge.from, edge.id, none};
        if (!meets_hot_edge(inner, hot)) {
            hot_.push_back(hot);
            ++nodes_[index(inner)].weight;
            link(inner, static_cast<std::uint32_t>(hot_.size() - 1));
        }
    } else {
        pending_.push_back({edge.from, edge.to, edge.id, no_edge});
    }
    // Oldest first: wormholes then nest less deeply, which keeps witnesses short.
    for (std::size_t next = 0; next < pending_.size(); ++next) merge(Merge{pending_[next]});
    pending_.clear();
}

Node Folder::find(Node node) {
    while (leader(node) != node) {
        const Node grandparent = leader(leader(node));
        nodes_[index(node)].parent = grandparent;
        node = grandparent;
    }
    return node;
}

void Folder::flatten() {
    for (NodeState& node : nodes_) node.parent = find(node.parent);
}

const Folder::HotEdge* Folder::hot_edge(Node leader, Label symbol) const {
    const NodeState& state = nodes_[index(leader)];
    if (state.hot_count >= hashed_from) {
        const auto found = hashed_.find(pair_key(leader, symbol));
        return found == hashed_.end() ? nullptr : &hot_[found->second];
    }
    for (std::uint32_t at = state.first_hot; at != none; at = hot_[at].next)
        if (hot_[at].symbol == symbol) return &hot_[at];
    return nullptr;
}

bool Folder::meets_hot_edge(Node leader, const HotEdge& edge) {
    const HotEdge* hot = hot_edge(leader, edge.symbol);
    if (hot == nullptr) return false;
    __builtin_prefetch(&nodes_[index(edge.outer)]);
    pending_.push_back({hot->outer, edge.outer, hot->push, edge.push});
    return true;
}

void Folder::link(Node leader, std::uint32_t hot) {
    NodeState& state = nodes_[index(leader)];
    hot_[hot].next = std::exchange(state.first_hot, hot);
    if (++state.hot_count < hashed_from) return;
    const std::uint32_t already_hashed = state.hot_count == hashed_from ? none : hot_[hot].next;
    for (std::uint32_t at = hot; at != already_hashed; at = hot_[at].next)
        hashed_.emplace(pair_key(leader, hot_[at].symbol), at);
}

void Folder::merge(const Merge& wormhole) {
    Node larger = find(wormhole.a);
    Node smaller = find(wormhole.b);
    if (larger == smaller) return;
    merges_.push_back(wormhole);
    if (nodes_[index(larger)].weight < nodes_[index(smaller)].weight) std::swap(larger, smaller);

    const NodeState absorbed = std::exchange(nodes_[index(smaller)], {larger});
    nodes_[index(larger)].weight += absorbed.weight;
    for (std::uint32_t next = absorbed.first_hot; next != none;) {
        const std::uint32_t at = std::exchange(next, hot_[next].next);
        if (absorbed.hot_count >= hashed_from) hashed_.erase(pair_key(smaller, hot_[at].symbol));
        if (!meets_hot_edge(larger, hot_[at])) link(larger, at);
    }
}

std::size_t Folder::bytes() const {
    return bytes_of(nodes_) + bytes_of(hot_) + bytes_of(hashed_) + bytes_of(merges_);
}

}  // namespace pds
