// What takes one set alone: an example of it, and other automata for it.

#include "pds/sets.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "support/buckets.hpp"
#include "support/depth_first.hpp"

namespace pds {
namespace {

/// Copies a set one strong component at a time, each after those that it leads to. A component is
/// left out if one with the same signature, which spells out its nodes and edges, has been copied.
class TailSharer {
public:
    explicit TailSharer(const ConfigSet& set) : set_(&set), copies_(set.node_count()) {}

    ConfigSet build() {
        const std::size_t count = set_->node_count();
        const auto successors = [this](std::uint32_t node, auto visit) {
            for (const ConfigSet::Edge& edge : set_->leaving(SetNode{node})) visit(index(edge.to));
        };
        components_ = detail::strong_components(count, successors);
        const detail::Buckets<SetNode> members{count, [&](auto emit) {
                                                   for (std::uint32_t node = 0; node < count;
                                                        ++node)
                                                       emit(components_[node], SetNode{node});
                                               }};
        detail::PostOrder search{count};
        for (const ConfigSet::Start& start : set_->starts())
            search.add(index(start.node), successors);
        std::vector<std::uint32_t> finished(count);  // by component
        for (const std::uint32_t node : search.order())
            if (const std::uint32_t at = components_[node]; ++finished[at] == members[at].size())
                copy(members[at]);

        boost::unordered_flat_map<std::pair<std::uint32_t, std::uint32_t>, bool> started;
        for (const auto& [state, node] : set_->starts())
            if (!std::exchange(started[{state ? index(*state) : ~0U, copies_[index(node)]}], true))
                shared_.add_start(state, SetNode{copies_[index(node)]});
        return std::move(shared_);
    }

private:
    /// A string, since those are hashed many bytes at a time.
    using Signature = std::u32string;

    void copy(std::span<const SetNode> component) {
        for (std::uint32_t at = 0; at < component.size(); ++at) copies_[index(component[at])] = at;
        const auto [entry, is_new] = firsts_.try_emplace(
            signature(component), static_cast<std::uint32_t>(shared_.node_count()));
        for (const SetNode node : component) copies_[index(node)] += entry->second;
        if (!is_new) return;
        for (const SetNode node : component)
            if (const SetNode added = shared_.add_node(); set_->accepts(node))
                shared_.accept(added);
        for (const SetNode node : component)
            for (const ConfigSet::Edge& edge : set_->leaving(node))
                shared_.add_edge(SetNode{copies_[index(node)]}, edge.symbols,
                                 SetNode{copies_[index(edge.to)]});
    }

    [[nodiscard]] Signature signature(std::span<const SetNode> component) const {
        enum Token : std::uint32_t { accepting, other, inner, outer, nothing, some, all_but };
        Signature spelt;
        for (const SetNode node : component) {
            spelt.push_back(set_->accepts(node) ? accepting : other);
            for (const auto& [from, symbols, to] : set_->leaving(node)) {
                spelt.push_back(components_[index(to)] == components_[index(from)] ? inner : outer);
                spelt.push_back(copies_[index(to)]);
                if (!symbols) {
                    spelt.push_back(nothing);
                    continue;
                }
                spelt.push_back(symbols->is_complement() ? all_but : some);
                spelt.push_back(static_cast<std::uint32_t>(symbols->listed().size()));
                for (const SymbolId symbol : symbols->listed()) spelt.push_back(index(symbol));
            }
        }
        return spelt;
    }

    const ConfigSet* set_;
    std::vector<std::uint32_t> components_;  // by node
    // By node: its copy. While its component is spelt out, its position in that.
    std::vector<std::uint32_t> copies_;
    // The first node of each copy.
    boost::unordered_flat_map<Signature, std::uint32_t, std::hash<Signature>> firsts_;
    ConfigSet shared_;
};

/// By node: whether the set starts there, or gets there by reading a symbol.
std::vector<bool> entered_nodes(const ConfigSet& set) {
    std::vector<bool> entered(set.node_count());
    for (const ConfigSet::Start& start : set.starts()) entered[index(start.node)] = true;
    for (const ConfigSet::Edge& edge : set.edges())
        if (edge.symbols) entered[index(edge.to)] = true;
    return entered;
}

}  // namespace

// Breadth first, where an edge that reads nothing jumps the queue.
std::optional<Configuration> example(const Problem& problem, const ConfigSet& set) {
    if (problem.states.size() == 0) return std::nullopt;
    struct Arrival {
        SetNode node{};
        StateId state{};
        std::optional<SetNode> from;
        std::optional<SymbolId> read;
    };
    std::deque<Arrival> queue;
    for (const auto& [state, node] : set.starts())
        queue.push_back({node, state.value_or(StateId{})});
    std::vector<std::optional<Arrival>> arrivals(set.node_count());
    while (!queue.empty()) {
        const Arrival here = queue.front();
        queue.pop_front();
        if (arrivals[index(here.node)]) continue;
        arrivals[index(here.node)] = here;
        if (set.accepts(here.node)) {
            Configuration member{here.state};
            for (Arrival step = here; step.from; step = *arrivals[index(*step.from)])
                if (step.read) member.stack.push_back(*step.read);
            std::ranges::reverse(member.stack);
            return member;
        }
        for (const auto& [from, symbols, to] : set.leaving(here.node)) {
            if (!symbols)
                queue.push_front({to, here.state, from});
            else if (const auto read =
                         symbols->first_shared(SymbolSet::all(), problem.symbols.size()))
                queue.push_back({to, here.state, from, read});
        }
    }
    return std::nullopt;
}

bool is_empty(const Problem& problem, const ConfigSet& set) {
    return !example(problem, set);
}

ConfigSet with_states_listed(const Problem& problem, const ConfigSet& set) {
    ConfigSet listed = set.without_starts();
    set.for_each_start(problem.states.size(),
                       [&listed](StateId state, SetNode node) { listed.add_start(state, node); });
    return listed;
}

std::optional<ConfigSet> without_empty_edges(const ConfigSet& set, std::uint64_t size_limit) {
    ConfigSet result;
    while (result.node_count() < set.node_count()) result.add_node();
    for (const auto& [state, node] : set.starts()) result.add_start(state, node);
    const std::vector<bool> entered = entered_nodes(set);

    std::uint64_t size = 0;
    std::vector<std::size_t> seen_from(set.node_count(), set.node_count());
    for (std::size_t from = 0; from < set.node_count(); ++from) {
        if (!entered[from]) continue;
        for (std::vector pending{make_id<SetNode>(from)}; !pending.empty();) {
            const SetNode node = pending.back();
            pending.pop_back();
            if (std::exchange(seen_from[index(node)], from) == from) continue;
            if (set.accepts(node)) result.accept(make_id<SetNode>(from));
            for (const ConfigSet::Edge& edge : set.leaving(node)) {
                size += 1 + (edge.symbols ? edge.symbols->listed().size() : 0);
                if (size > size_limit) return std::nullopt;
                if (edge.symbols)
                    result.add_edge(make_id<SetNode>(from), edge.symbols, edge.to);
                else
                    pending.push_back(edge.to);
            }
        }
    }
    return result;
}

ConfigSet with_shared_tails(const ConfigSet& set) {
    return TailSharer{set}.build();
}

}  // namespace pds
