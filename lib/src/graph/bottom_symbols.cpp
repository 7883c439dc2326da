#include "graph/bottom_symbols.hpp"

#include <algorithm>

namespace pds::detail {

BottomSymbols::BottomSymbols(const Problem& problem) : is_read_(problem.symbols.size()) {
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        const Wildcard wildcard = problem.rule(rule_at(position)).wildcard;
        has_nonempty_skips_ |= wildcard == Wildcard::keep;
        drops_any_symbol_ |= wildcard == Wildcard::drop;
    }
    if (!has_nonempty_skips_ || drops_any_symbol_) return;
    problem.for_each_rule([&](RuleId id) {
        for (const SymbolId symbol : problem.rule(id).left)
            if (!is_read_[index(symbol)]) is_read_[index(symbol)] = true;
    });
}

EmptyStack BottomSymbols::empty_stack_from(const ConfigSet& initial) const {
    if (!has_nonempty_skips_ || drops_any_symbol_) return EmptyStack::possible;
    const std::vector<bool> is_bottom = initial.nodes_accepting({});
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
    return may_empty ? EmptyStack::possible : EmptyStack::impossible;
}

}  // namespace pds::detail
