// The product of a system and a monitor, as a Problem. The monitor steps once for each of the
// user's rules, on the letter of the configuration that the rule leaves. The target is the runs
// that get stuck and are then accepted.
//
// A rule with an empty left side does not know the top symbol, and spelling it out for each would
// be quadratic. If there is such a rule, or a wildcard, every symbol is stored under a marker of
// its class, over a marker for the bottom. The rule then reads the marker.
#pragma once

#include <span>
#include <vector>

#include "temporal/monitor.hpp"

namespace pds {

class Product {
public:
    /// The problem must outlive this.
    Product(const Problem& problem, const Buchi& automaton, bool stuck_runs_count, Meter& meter);
    Product(const Product&) = delete;
    Product& operator=(const Product&) = delete;
    ~Product() = default;

    [[nodiscard]] const Problem& problem() const { return product_; }
    [[nodiscard]] const Monitor::State& watcher(StateId state) const {
        return monitor_[watcher_of(state)];
    }
    /// The twin of `state` that has not seen acceptance, or else itself.
    [[nodiscard]] StateId unseen(StateId state) const;
    /// A run of the product as one of the user's system.
    [[nodiscard]] Witness project(const Witness& run) const;

private:
    [[nodiscard]] MonitorState watcher_of(StateId state) const {
        return make_id<MonitorState>(index(state) % monitor_.size());
    }
    [[nodiscard]] SymbolId marker(std::size_t symbol_class) const {
        return make_id<SymbolId>(original_->symbols.size() + symbol_class);
    }
    [[nodiscard]] SymbolId bottom_marker() const { return marker(letters_.symbol_class_count()); }
    void encode(std::span<const SymbolId> word, std::vector<SymbolId>& encoded) const;
    [[nodiscard]] ConfigSet encode(ConfigSet set) const;
    [[nodiscard]] SymbolSet part_in_class(const SymbolSet& symbols, SymbolClass symbol_class) const;
    void add_rule(RuleId id);
    void add_watched(RuleId id, Rule rule, SymbolClass top);

    const Problem* original_;
    Letters letters_;
    Monitor monitor_;
    bool uses_markers_ = false;
    Problem product_;
    std::vector<RuleId> rule_origins_;  // by position
    std::vector<SymbolId> left_;        // of the rule being added
    std::vector<SymbolId> right_;
};

}  // namespace pds
