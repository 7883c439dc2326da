#include "pds/model/config_set.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "pds/model/error.hpp"
#include "support/buckets.hpp"

namespace pds {

namespace {

/// Networks list nearly all their labels on each edge of a set, so such lists are sorted by
/// marking.
void sort(std::vector<SymbolId>& symbols) {
    constexpr std::size_t marks_a_symbol = 8;
    const std::size_t end = index(std::ranges::max(symbols)) + std::size_t{1};
    if (end > marks_a_symbol * symbols.size()) {
        std::ranges::sort(symbols);
        return;
    }
    std::vector<std::uint8_t> is_listed(end);
    for (const SymbolId symbol : symbols) is_listed[index(symbol)] = 1;
    symbols.clear();
    for (std::size_t id = 0; id < end; ++id)
        if (is_listed[id] != 0) symbols.push_back(make_id<SymbolId>(id));
}

}  // namespace

SymbolSet SymbolSet::of(std::vector<SymbolId> symbols) {
    if (!std::ranges::is_sorted(symbols)) sort(symbols);
    symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
    SymbolSet set;
    set.listed_ = std::move(symbols);
    return set;
}

SymbolSet SymbolSet::all_but(std::vector<SymbolId> symbols) {
    SymbolSet set = of(std::move(symbols));
    set.complement_ = true;
    return set;
}

bool SymbolSet::contains(SymbolId symbol) const {
    return std::ranges::binary_search(listed_, symbol) != complement_;
}

std::optional<SymbolId> SymbolSet::single() const {
    if (complement_ || listed_.size() != 1) return std::nullopt;
    return listed_.front();
}

std::vector<SymbolId> SymbolSet::members(std::size_t alphabet_size) const {
    if (!complement_) return listed_;
    std::vector<SymbolId> members;
    for (std::size_t at = 0; at < alphabet_size; ++at)
        if (contains(make_id<SymbolId>(at))) members.push_back(make_id<SymbolId>(at));
    return members;
}

std::optional<SymbolId> SymbolSet::first_shared(const SymbolSet& other,
                                                std::size_t alphabet_size) const {
    if (complement_ && other.complement_) {
        for (std::size_t at = 0; at < alphabet_size; ++at) {
            const auto symbol = make_id<SymbolId>(at);
            if (contains(symbol) && other.contains(symbol)) return symbol;
        }
        return std::nullopt;
    }
    const bool walk_this =
        other.complement_ || (!complement_ && listed_.size() < other.listed_.size());
    for (const SymbolId symbol : (walk_this ? *this : other).listed_)
        if ((walk_this ? other : *this).contains(symbol)) return symbol;
    return std::nullopt;
}

SymbolSet intersection(const SymbolSet& a, const SymbolSet& b) {
    std::vector<SymbolId> listed;
    if (a.complement_ && b.complement_) {
        std::ranges::set_union(a.listed_, b.listed_, std::back_inserter(listed));
        return SymbolSet::all_but(std::move(listed));
    }
    const bool walk_a = b.complement_ || (!a.complement_ && a.listed_.size() < b.listed_.size());
    for (const SymbolId symbol : (walk_a ? a : b).listed_)
        if ((walk_a ? b : a).contains(symbol)) listed.push_back(symbol);
    return SymbolSet::of(std::move(listed));
}

ConfigSet ConfigSet::of(const Configuration& configuration) {
    ConfigSet set;
    SetNode node = set.add_node();
    set.add_start(configuration.state, node);
    for (const SymbolId symbol : configuration.stack) {
        const SetNode next = set.add_node();
        set.add_edge(node, SymbolSet::of({symbol}), next);
        node = next;
    }
    set.accept(node);
    return set;
}

ConfigSet ConfigSet::starting_with(const Configuration& prefix) {
    ConfigSet set = of(prefix);
    const auto last = make_id<SetNode>(set.node_count() - 1);
    set.add_edge(last, SymbolSet::all(), last);
    return set;
}

ConfigSet ConfigSet::everything() {
    ConfigSet set = starting_with({});
    set.starts_.front().state.reset();
    return set;
}

SetNode ConfigSet::add_node() {
    if (node_count() == max_ids) throw Error{"a set has more nodes than the limit of 2^30 - 2"};
    nodes_.emplace_back();
    return make_id<SetNode>(node_count() - 1);
}

void ConfigSet::require(SetNode node) const {
    if (index(node) >= node_count())
        throw Error{"the set has no node " + std::to_string(index(node))};
}

void ConfigSet::add_start(std::optional<StateId> state, SetNode node) {
    require(node);
    starts_.push_back({state, node});
}

void ConfigSet::add_edge(SetNode from, std::optional<SymbolSet> symbols, SetNode to) {
    require(from);
    require(to);
    if (edges_.size() == max_ids) throw Error{"a set has more edges than the limit of 2^30 - 2"};
    const auto number = static_cast<std::uint32_t>(edges_.size());
    edges_.push_back({from, std::move(symbols), to});
    next_leaving_.push_back(no_edge);
    Node& node = nodes_[index(from)];
    (node.first == no_edge ? node.first : next_leaving_[node.last]) = number;
    node.last = number;
}

void ConfigSet::accept(SetNode node) {
    require(node);
    nodes_[index(node)].accepts = true;
}

void ConfigSet::add(const ConfigSet& other) {
    if (&other == this) return;
    const std::size_t offset = node_count();
    const auto moved = [offset](SetNode node) { return make_id<SetNode>(offset + index(node)); };
    for (const Node& node : other.nodes_)
        if (const SetNode copy = add_node(); node.accepts) accept(copy);
    for (const Start& start : other.starts_) add_start(start.state, moved(start.node));
    for (const Edge& edge : other.edges_) add_edge(moved(edge.from), edge.symbols, moved(edge.to));
}

std::vector<SetNode> ConfigSet::accepting() const {
    std::vector<SetNode> found;
    for (std::size_t node = 0; node < node_count(); ++node)
        if (nodes_[node].accepts) found.push_back(make_id<SetNode>(node));
    return found;
}

ConfigSet ConfigSet::without_starts() const {
    ConfigSet copy = *this;
    copy.starts_.clear();
    return copy;
}

bool ConfigSet::contains(const Configuration& configuration) const {
    const std::vector<bool> accepts = nodes_accepting(configuration.stack);
    return std::ranges::any_of(starts_, [&](const Start& start) {
        return accepts[index(start.node)] &&
               start.state.value_or(configuration.state) == configuration.state;
    });
}

// Reads the stack from the bottom, along the edges backwards.
std::vector<bool> ConfigSet::nodes_accepting(std::span<const SymbolId> stack) const {
    const detail::Buckets<const Edge*> entering{node_count(), [this](auto emit) {
                                                    for (const Edge& edge : edges_)
                                                        emit(index(edge.to), &edge);
                                                }};
    std::vector<SetNode> current = accepting();

    std::vector<bool> accepts(node_count());
    std::vector<std::size_t> seen_at(node_count(), stack.size() + 1);  // symbols then left to read
    for (std::size_t left = stack.size(); !current.empty(); --left) {
        std::vector<SetNode> next;
        while (!current.empty()) {
            const std::size_t node = index(current.back());
            current.pop_back();
            if (std::exchange(seen_at[node], left) == left) continue;
            accepts[node] = left == 0;
            for (const Edge* edge : entering[node]) {
                if (!edge->symbols)
                    current.push_back(edge->from);
                else if (left > 0 && edge->symbols->contains(stack[left - 1]))
                    next.push_back(edge->from);
            }
        }
        current = std::move(next);
    }
    return accepts;
}

}  // namespace pds
