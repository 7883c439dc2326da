#include "pds/reduction.hpp"

#include <algorithm>
#include <utility>

#include "support/metering.hpp"
#include "support/pair_map.hpp"
#include "transform/head_estimate.hpp"

namespace pds {

std::optional<RuleId> Reduction::lift(RuleId rule) const {
    const std::optional<RuleId> origin = rule_origins.at(position_of(rule));
    if (!origin) return std::nullopt;
    return rule_at(position_of(*origin), is_mirrored(*origin) != is_mirrored(rule));
}

Configuration Reduction::lift(const Configuration& configuration) const {
    Configuration lifted{controls.at(index(configuration.state)).origin};
    for (const SymbolId symbol : configuration.stack)
        if (const auto origin = symbol_origins.empty() ? symbol : symbol_origins.at(index(symbol)))
            lifted.stack.push_back(*origin);
    return lifted;
}

Witness Reduction::lift(const Witness& run) const {
    Witness lifted;
    lifted.start = lift(run.start);
    std::vector<Witness::Item> items;
    for (std::size_t at = 0; at < run.part_count(); ++at) {
        items.clear();
        for (const Witness::Item item : run.part(make_id<PartId>(at))) {
            if (item.is_part()) {
                if (!lifted.part(item.part()).empty()) items.push_back(item);
            } else if (const std::optional<RuleId> origin = lift(item.rule())) {
                items.emplace_back(*origin);
            }
        }
        lifted.add_part(items);
    }
    return lifted;
}

struct ProductBuilder::Tables {
    explicit Tables(Meter& meter) : memory(meter) {}

    detail::PairMap<StateId> states;  // by Control
    detail::HeldMemory memory;
};

ProductBuilder::ProductBuilder(Meter& meter, Namer namer)
    : meter_(&meter), namer_(std::move(namer)), tables_(std::make_unique<Tables>(meter)) {}

ProductBuilder::ProductBuilder(const Problem& original, Meter& meter, Namer namer)
    : ProductBuilder(meter, std::move(namer)) {
    original.validate();
    original_ = &original;
    problem().symbols = original.symbols;
    problem().conventions.labels_are_strings = original.conventions.labels_are_strings;
    for (const Weight& weight : original.weights()) problem().add_weight(weight);
}

ProductBuilder::~ProductBuilder() = default;

StateId ProductBuilder::state(Control control) {
    const auto [entry, is_new] = tables_->states.try_emplace(
        detail::pair_key(control.origin, control.tag), make_id<StateId>(product_.controls.size()));
    const StateId state = entry->second;
    if (!is_new) return state;
    product_.controls.push_back(control);
    if (namer_)
        problem().states.fresh(namer_(control));
    else
        problem().states.intern_numerals(product_.controls.size());
    meter_->tick();
    return state;
}

RuleId ProductBuilder::add_rule(const Rule& rule, std::optional<RuleId> origin,
                                const RuleTraits& traits) {
    const RuleId id = problem().add_rule(rule, traits);
    product_.rule_origins.push_back(origin);
    constexpr std::size_t bytes_each = 48;
    tables_->memory.set(bytes_each * (product_.rule_origins.size() + product_.controls.size()));
    meter_->tick();
    return id;
}

RuleId ProductBuilder::copy_rule(RuleId origin, StateId from, StateId to) {
    if (original_ == nullptr || !original_->has_rule(origin))
        throw Error{"the original has no such rule to copy"};
    const Rule rule = original_->rule(origin);
    return add_rule({from, rule.left, to, rule.right, rule.wildcard}, origin,
                    {.label = original_->label(origin),
                     .weight = original_->weight_id(origin),
                     .line = original_->line(origin),
                     .location = original_->location(origin)});
}

void ProductBuilder::start(const ConfigSet& initial, const std::vector<Tag>& tags) {
    if (original_ != nullptr) original_->validate(initial);
    ConfigSet lowered = initial.without_starts();
    initial.for_each_start(original_ == nullptr ? 0 : original_->states.size(),
                           [&](StateId origin, SetNode node) {
                               for (const Tag tag : tags)
                                   lowered.add_start(state({origin, tag}), node);
                           });
    problem().initial = std::move(lowered);
}

ConfigSet ProductBuilder::lower(const ConfigSet& set,
                                const std::function<bool(Tag)>& wanted) const {
    if (original_ != nullptr) original_->validate(set);
    std::vector<std::pair<StateId, StateId>> kept;  // each after its origin
    for (std::size_t at = 0; at < product_.controls.size(); ++at)
        if (wanted(product_.controls[at].tag))
            kept.emplace_back(product_.controls[at].origin, make_id<StateId>(at));
    std::ranges::sort(kept);

    ConfigSet lowered = set.without_starts();
    for (const auto& [origin, node] : set.starts()) {
        std::span<const std::pair<StateId, StateId>> states = kept;
        if (origin)
            states =
                std::ranges::equal_range(kept, *origin, {}, &std::pair<StateId, StateId>::first);
        for (const auto& state : states) lowered.add_start(state.second, node);
    }
    return lowered;
}

// NOLINTNEXTLINE(readability-make-member-function-const): `add_rules` changes the builder
void ProductBuilder::explore(const std::function<void(StateId)>& add_rules) {
    for (std::size_t next = 0; next < product_.controls.size(); ++next)
        add_rules(make_id<StateId>(next));
}

void ProductBuilder::explore_heads(
    const std::function<void(StateId, std::optional<SymbolId>)>& add_rules, const Tops& tops) {
    detail::HeadEstimate heads{problem().initial_set(), tops, *meter_};
    std::size_t followed = problem().rule_count();
    while (const std::optional<detail::HeadEstimate::Found> head = heads.next()) {
        add_rules(head->state, head->top);
        for (; followed < problem().rule_count(); ++followed)
            heads.follow(problem().rule(rule_at(followed)));
    }
}

Reduction ProductBuilder::finish() {
    return std::move(product_);
}

}  // namespace pds
