#include "graph/survey.hpp"

#include <algorithm>

#include "support/buckets.hpp"

namespace pds {
namespace {

/// The nodes that accept without reading another symbol.
std::vector<bool> bottom_nodes(const ConfigSet& set) {
    const Buckets<SetNode> sources{set.node_count(), [&set](auto emit) {
                                       for (const ConfigSet::Edge& edge : set.edges())
                                           if (!edge.symbols) emit(index(edge.to), edge.from);
                                   }};
    std::vector<bool> is_bottom(set.node_count());
    std::vector<SetNode> pending;
    for (std::size_t at = 0; at < set.node_count(); ++at)
        if (set.accepts(make_id<SetNode>(at))) pending.push_back(make_id<SetNode>(at));
    while (!pending.empty()) {
        const std::size_t node = index(pending.back());
        pending.pop_back();
        if (is_bottom[node]) continue;
        is_bottom[node] = true;
        pending.insert(pending.end(), sources[node].begin(), sources[node].end());
    }
    return is_bottom;
}

}  // namespace

Survey::Survey(const Problem& problem) : is_read_(problem.symbols.size()) {
    problem.for_each_rule([&](RuleId id) {
        const Rule rule = problem.rule(id);
        has_guards_ |= rule.wildcard == Wildcard::keep;
        drops_any_symbol_ |= rule.wildcard == Wildcard::drop;
        for (const SymbolId symbol : rule.left)
            if (!is_read_[index(symbol)]) is_read_[index(symbol)] = true;
    });
}

Guards Survey::guards_for(const ConfigSet& initial) const {
    if (!has_guards_ || drops_any_symbol_) return Guards::kept;
    const std::vector<bool> is_bottom = bottom_nodes(initial);
    const auto starts_empty = [&](const ConfigSet::Start& start) {
        return is_bottom[index(start.node)];
    };
    const auto may_be_popped = [&](const ConfigSet::Edge& edge) {
        return edge.symbols && is_bottom[index(edge.to)] &&
               std::ranges::any_of(edge.symbols->members(is_read_.size()),
                                   [this](SymbolId symbol) { return is_read_[index(symbol)]; });
    };
    const bool may_empty = std::ranges::any_of(initial.starts(), starts_empty) ||
                           std::ranges::any_of(initial.edges(), may_be_popped);
    return may_empty ? Guards::kept : Guards::dropped;
}

}  // namespace pds
