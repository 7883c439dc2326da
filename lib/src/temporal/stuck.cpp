#include "temporal/stuck.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/pair_map.hpp"

namespace pds {
namespace {

/// Walks the trie of left sides. A stack is stuck if it leaves the trie, or ends, before a rule
/// fits.
class StuckSet {
public:
    StuckSet(const Problem& problem, const Letters& letters, Monitor& monitor, Meter& meter)
        : letters_(&letters),
          monitor_(&monitor),
          meter_(&meter),
          state_count_(problem.states.size()),
          prefixes_(state_count_) {
        PairMap<std::uint32_t> children;
        problem.for_each_rule([&](RuleId id) {
            const Rule rule = problem.rule(id);
            std::uint32_t prefix = index(rule.from);
            for (const SymbolId symbol : rule.left) {
                const auto [child, is_new] =
                    children.try_emplace(pair_key(prefix, symbol), prefixes_.size());
                if (is_new) prefixes_[prefix].children.emplace_back(symbol, child->second);
                if (is_new) prefixes_.emplace_back();
                prefix = child->second;
            }
            (rule.wildcard == Wildcard::none ? prefixes_[prefix].fits
                                             : prefixes_[prefix].fits_if_deeper) = true;
        });
    }

    ConfigSet build() {
        set_.accept(anything_);
        set_.add_edge(anything_, SymbolSet::all(), anything_);
        for (std::size_t at = prefixes_.size(); at-- > state_count_;) {  // children first
            if (!prefixes_[at].fits) prefixes_[at].node = add_node(prefixes_[at], {});
        }
        for (std::size_t state = 0; state < state_count_; ++state)
            for (std::size_t watcher = 0; watcher < monitor_->size() && !prefixes_[state].fits;
                 ++watcher)
                add_start(make_id<StateId>(state), make_id<MonitorState>(watcher));
        return std::move(set_);
    }

private:
    struct Prefix {
        std::vector<std::pair<SymbolId, std::uint32_t>> children;
        bool fits = false;
        bool fits_if_deeper = false;
        SetNode node{};
    };

    void add_start(StateId state, MonitorState watcher) {
        if ((*monitor_)[watcher].seen) return;
        std::vector<bool> accepted;
        accepted.reserve(letters_->symbol_class_count());
        for (std::size_t top = 0; top < letters_->symbol_class_count(); ++top)
            accepted.push_back(monitor_->accepts_repeated(
                watcher, letters_->letter(state, make_id<SymbolClass>(top))));
        if (std::ranges::count(accepted, true) > 0)
            set_.add_start(product_state(state, watcher, *monitor_),
                           add_node(prefixes_[index(state)], accepted));
    }

    /// `accepted` says which SymbolClass may come next; any, if it is empty.
    SetNode add_node(const Prefix& prefix, const std::vector<bool>& accepted) {
        const auto allows = [&](SymbolId symbol) {
            return accepted.empty() || accepted[index(letters_->class_of(symbol))];
        };
        const bool allows_plain = accepted.empty() || accepted.front();
        const SetNode node = set_.add_node();
        if (allows_plain) set_.accept(node);
        if (prefix.fits_if_deeper) return node;

        std::vector<SymbolId> in_trie;
        for (const auto& [symbol, child] : prefix.children) {
            in_trie.push_back(symbol);
            if (!prefixes_[child].fits && allows(symbol))
                set_.add_edge(node, SymbolSet::of({symbol}), prefixes_[child].node);
        }
        std::vector<SymbolId> exceptions = allows_plain ? in_trie : std::vector<SymbolId>{};
        if (!accepted.empty()) {
            const SymbolSet continuing = SymbolSet::of(std::move(in_trie));
            for (const SymbolId symbol : letters_->visible_symbols())
                if (allows(symbol) != allows_plain && !continuing.contains(symbol))
                    exceptions.push_back(symbol);
        }
        meter_->tick(exceptions.size());
        meter_->hold(bytes_of(exceptions));  // the product keeps it to the end
        set_.add_edge(node,
                      allows_plain ? SymbolSet::all_but(std::move(exceptions))
                                   : SymbolSet::of(std::move(exceptions)),
                      anything_);
        return node;
    }

    const Letters* letters_;
    Monitor* monitor_;
    Meter* meter_;
    std::size_t state_count_;
    std::vector<Prefix> prefixes_;  // the states come first
    ConfigSet set_;
    SetNode anything_ = set_.add_node();
};

}  // namespace

ConfigSet stuck_and_accepted(const Problem& problem, const Letters& letters, Monitor& monitor,
                             Meter& meter) {
    return StuckSet{problem, letters, monitor, meter}.build();
}

}  // namespace pds
