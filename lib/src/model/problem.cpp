#include "pds/problem.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace pds {
namespace {

std::vector<SymbolId> intern_all(Names<SymbolId>& symbols,
                                 const std::vector<std::string_view>& names) {
    std::vector<SymbolId> word;
    word.reserve(names.size());
    for (const std::string_view name : names) word.push_back(symbols.intern(name));
    return word;
}

/// Sets the last entry of a column that leaves out trailing defaults.
template <typename Value>
void set_column(std::vector<Value>& column, std::size_t position, Value value,
                std::size_t expected_size) {
    if (value == Value{}) return;
    if (column.empty()) column.reserve(expected_size);
    if (column.size() < position) column.resize(position);
    column.push_back(value);
}

}  // namespace

SymbolId Problem::store_long(std::span<const SymbolId> side) {
    const std::size_t offset = long_sides_.size();
    if (offset + side.size() >= max_ids)
        throw Error{"the rules have more symbols than the limit of 2^30 - 2"};
    long_sides_.push_back(make_id<SymbolId>(side.size()));
    for (const SymbolId symbol : side)
        long_sides_.push_back(symbol);  // too few for insert() to pay
    return make_id<SymbolId>(offset);
}

RuleId Problem::add_rule(const Rule& rule, const RuleTraits& traits) {
    const std::size_t position = rule_count();
    if (position == max_ids) throw Error{"more rules than the limit of 2^30 - 2"};
    if (traits.two_way && rule.wildcard == Wildcard::drop)
        throw Error{"a two-way rule needs * on both sides or neither, or it has no mirror"};
    const auto size_class = [](std::span<const SymbolId> side) {
        return std::min<std::size_t>(side.size(), 2);
    };
    Shape shape{};
    shape.left_size = size_class(rule.left) & 3U;
    shape.right_size = size_class(rule.right) & 3U;
    shape.wildcard = rule.wildcard;
    shape.two_way = traits.two_way;
    const auto store = [this](std::span<const SymbolId> side) {
        if (side.size() >= 2) return store_long(side);
        return side.empty() ? SymbolId{} : side.front();
    };
    // Assigned in place, since push_back() would read the four fields back from memory at once.
    rules_.emplace_back() = {rule.from, rule.to, store(rule.left), store(rule.right)};
    shapes_.push_back(shape);
    if (!traits.label.empty()) {
        constexpr std::size_t long_label = 16;  // bytes; pages that stay untouched cost nothing
        if (labels_.size() == 0) labels_.reserve(rules_.capacity(), long_label * rules_.capacity());
        while (labels_.size() < position) labels_.push_back({});
        labels_.push_back(traits.label);
    }
    set_column(weight_ids_, position, traits.weight, rules_.capacity());
    set_column(lines_, position, traits.line, rules_.capacity());
    return rule_at(position);
}

RuleId Problem::add_rule(std::string_view from, const std::vector<std::string_view>& left,
                         std::string_view to, const std::vector<std::string_view>& right,
                         const RuleTraits& traits, Wildcard wildcard) {
    const Configuration before = configuration(from, left);
    const Configuration after = configuration(to, right);
    return add_rule({before.state, before.stack, after.state, after.stack, wildcard}, traits);
}

void Problem::reserve_rules(std::size_t count) {
    rules_.reserve(count);
    shapes_.reserve(count);
}

void Problem::label_rules_by(Labeller labeller) {
    labeller_ = std::move(labeller);
    labelled_on_demand_ = labeller_ ? rule_count() : 0;
}

WeightId Problem::add_weight(const Weight& weight) {
    const std::string text = weight.to_string();
    if (text == "1") return unit_weight;
    const std::size_t width = std::max(weight_width_, weight.size());
    const bool negative = has_negative_weight_ || text.find('-') != std::string::npos;
    if (negative && width > 1) throw Error{"vector weights cannot be mixed with negative ones"};
    weight_width_ = width;
    has_negative_weight_ = negative;
    const std::size_t position = weight_texts_.intern(text) + std::size_t{1};
    if (position == weights_.size()) weights_.push_back(weight);
    return make_id<WeightId>(position);
}

Configuration Problem::configuration(std::string_view state,
                                     const std::vector<std::string_view>& stack) {
    return {states.intern(state), intern_all(symbols, stack)};
}

std::string Problem::label(RuleId id) const {
    const std::size_t position = position_of(id);
    std::string written{position < labels_.size() ? labels_[position] : std::string_view{}};
    if (written.empty() && position < labelled_on_demand_)
        written = labeller_(rule(rule_at(position)), position);
    if (!is_mirrored(id) || written.empty()) return written;
    return written.starts_with('~') ? written.substr(1) : '~' + written;
}

std::uint32_t Problem::line(RuleId id) const {
    return position_of(id) < lines_.size() ? lines_[position_of(id)] : 0;
}

std::string Problem::describe(RuleId id) const {
    const auto side_text = [this](StateId state, std::span<const SymbolId> word, bool wildcard) {
        std::string text = std::string{states[state]} + " <";
        for (const SymbolId symbol : word) text.append(symbols[symbol]).append(" ");
        if (wildcard) text += "* ";
        if (wildcard || !word.empty()) text.pop_back();
        return text + '>';
    };
    const Rule shown = rule(id);
    return side_text(shown.from, shown.left, shown.wildcard != Wildcard::none) + " --> " +
           side_text(shown.to, shown.right, shown.wildcard == Wildcard::keep);
}

}  // namespace pds
