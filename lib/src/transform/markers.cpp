#include "transform/markers.hpp"

#include <utility>
#include <vector>

#include "pds/rewrite.hpp"

namespace pds::detail {
namespace {

/// The nodes and starts of `set`, with no edges. None accepts.
ConfigSet starts_of(const ConfigSet& set) {
    ConfigSet copy;
    while (copy.node_count() < set.node_count()) copy.add_node();
    for (const auto& [state, node] : set.starts()) copy.add_start(state, node);
    return copy;
}

class Marking {
public:
    Marking(const Problem& problem, SymbolId bottom, std::span<const SymbolSet> classes)
        : problem_(&problem), bottom_(bottom), result_{problem.without_rules()} {
        for (std::size_t at = 0; at < problem.states.size(); ++at)
            result_.controls.push_back({make_id<StateId>(at)});
        while (markers_.size() < classes.size())
            markers_.push_back(result_.problem.symbols.fresh("mark"));
        markers_.push_back(bottom);
        marker_over_.resize(problem.symbols.size());
        result_.symbol_origins.resize(result_.problem.symbols.size());
        for (std::size_t at = 0; at < classes.size(); ++at) {
            classes_.push_back(intersection(classes[at], SymbolSet::all_but(markers_)));
            for (const SymbolId symbol : classes_.back().members(problem.symbols.size())) {
                marker_over_[index(symbol)] = markers_[at];
                result_.symbol_origins[index(symbol)] = symbol;
            }
        }
    }

    Reduction build() {
        problem_->for_each_rule([this](RuleId id) {
            const Rule rule = problem_->rule(id);
            if (!rule.left.empty() && rule.wildcard == Wildcard::none) {
                add_rule(id, std::nullopt);
                return;
            }
            for (const SymbolId under : markers_)
                if (under != bottom_ || rule.wildcard == Wildcard::none) add_rule(id, under);
        });
        if (problem_->initial) result_.problem.initial = marked(*problem_->initial);
        if (problem_->target) result_.problem.target = marked(*problem_->target);
        return std::move(result_);
    }

private:
    void spell(std::span<const SymbolId> side, std::optional<SymbolId> under,
               std::vector<SymbolId>& word) const {
        word.clear();
        for (const SymbolId symbol : side) {
            if (symbol != bottom_) word.push_back(marker_over_[index(symbol)]);
            word.push_back(symbol);
        }
        if (under) word.push_back(*under);
    }

    void add_rule(RuleId id, std::optional<SymbolId> under) {
        const Rule rule = problem_->rule(id);
        const bool drops = rule.wildcard == Wildcard::drop;
        spell(rule.left, under, left_);
        spell(rule.right, drops ? std::nullopt : under, right_);
        result_.problem.add_rule(
            {rule.from, left_, rule.to, right_, drops ? Wildcard::drop : Wildcard::none},
            {.weight = problem_->weight_id(id)});
        result_.rule_origins.emplace_back(id);
    }

    [[nodiscard]] ConfigSet marked(const ConfigSet& set) const {
        ConfigSet result = starts_of(set);
        for (const SetNode node : set.accepting()) result.accept(node);
        for (const auto& [from, symbols, to] : set.edges()) {
            if (!symbols) result.add_edge(from, std::nullopt, to);
            if (symbols && symbols->contains(bottom_))
                result.add_edge(from, SymbolSet::of({bottom_}), to);
            for (std::size_t at = 0; symbols && at < classes_.size(); ++at) {
                SymbolSet part = intersection(*symbols, classes_[at]);
                if (part == SymbolSet{}) continue;
                const SetNode between = result.add_node();
                result.add_edge(from, SymbolSet::of({markers_[at]}), between);
                result.add_edge(between, std::move(part), to);
            }
        }
        return result;
    }

    const Problem* problem_;
    SymbolId bottom_;
    Reduction result_;
    std::vector<SymbolId> markers_;      // by class, and then the bottom
    std::vector<SymbolSet> classes_;     // without those
    std::vector<SymbolId> marker_over_;  // by symbol
    std::vector<SymbolId> left_;         // of the rule being added
    std::vector<SymbolId> right_;
};

}  // namespace

Reduction with_markers(const Problem& problem, SymbolId bottom,
                       std::span<const SymbolSet> classes) {
    return Marking{problem, bottom, classes}.build();
}

}  // namespace pds::detail

namespace pds {

SymbolId rewrite::add_bottom(Problem& problem) {
    const SymbolId bottom = problem.symbols.fresh("bottom");
    for (std::optional<ConfigSet>* set : {&problem.initial, &problem.target}) {
        if (!*set) continue;
        ConfigSet raised = detail::starts_of(**set);
        for (ConfigSet::Edge edge : (*set)->edges()) {
            if (edge.symbols)
                edge.symbols = intersection(*edge.symbols, SymbolSet::all_but({bottom}));
            raised.add_edge(edge.from, std::move(edge.symbols), edge.to);
        }
        const SetNode end = raised.add_node();
        raised.accept(end);
        for (const SetNode node : (*set)->accepting())
            raised.add_edge(node, SymbolSet::of({bottom}), end);
        *set = std::move(raised);
    }
    return bottom;
}

}  // namespace pds
