#include "pds/problem.hpp"

#include <algorithm>
#include <utility>

namespace pds {
namespace {

/// A configuration's names, copied, since they may be views of the tables that they are put in.
class OwnedNames {
public:
    OwnedNames(std::string_view state, const std::vector<std::string_view>& stack)
        : state_(state), stack_(stack.begin(), stack.end()) {}

    Configuration declare_in(Problem& problem) const {
        Configuration declared{problem.states.intern(state_)};
        declared.stack.reserve(stack_.size());
        for (const std::string& name : stack_)
            declared.stack.push_back(problem.symbols.intern(name));
        return declared;
    }

private:
    std::string state_;
    std::vector<std::string> stack_;
};

/// Sets the last entry of a column that leaves out trailing defaults.
template <typename Value>
void set_column(std::vector<Value>& column, std::size_t position, Value value,
                std::size_t expected_size) {
    if (value == Value{}) return;
    if (column.empty()) column.reserve(expected_size);
    if (column.size() < position) column.resize(position);
    column.push_back(value);
}

void set_column(detail::TextList& column, std::size_t position, std::string_view text,
                std::size_t expected_size) {
    if (text.empty()) return;
    constexpr std::size_t long_text = 16;  // bytes; pages that stay untouched cost nothing
    if (column.size() == 0) column.reserve(expected_size, long_text * expected_size);
    while (column.size() < position) column.push_back({});
    column.push_back(text);
}

/// The most that a rule adds to the long sides.
std::size_t room_for(const Rule& rule) {
    return rule.left.size() + rule.right.size() + 2;
}

std::string_view text_at(const detail::TextList& column, std::size_t position) {
    return position < column.size() ? column[position] : std::string_view{};
}

}  // namespace

/// Returns the storage that it replaced, since `rule` may be a view of that.
[[gnu::noinline]] std::vector<SymbolId> Problem::make_room_for(const Rule& rule) {
    const std::size_t needed = long_sides_.size() + room_for(rule);
    if (needed > max_ids) throw Error{"the rules have more symbols than the limit of 2^30 - 2"};
    std::vector<SymbolId> larger;
    larger.reserve(std::min<std::size_t>(2 * needed, max_ids));
    larger.assign(long_sides_.begin(), long_sides_.end());
    return std::exchange(long_sides_, std::move(larger));
}

SymbolId Problem::store_long(std::span<const SymbolId> side) {
    const std::size_t offset = long_sides_.size();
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
    if (index(traits.weight) >= weights_.size())
        throw Error{"a rule has a weight that the problem never issued"};
    if (long_sides_.size() + room_for(rule) > long_sides_.capacity()) [[unlikely]] {
        const std::vector<SymbolId> still_viewed = make_room_for(rule);
        return add_rule(rule, traits);
    }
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
    set_column(labels_, position, traits.label, rules_.capacity());
    set_column(locations_, position, traits.location, rules_.capacity());
    set_column(weight_ids_, position, traits.weight, rules_.capacity());
    set_column(lines_, position, traits.line, rules_.capacity());
    return rule_at(position);
}

RuleId Problem::add_rule(std::string_view from, const std::vector<std::string_view>& left,
                         std::string_view to, const std::vector<std::string_view>& right,
                         const RuleTraits& traits, Wildcard wildcard) {
    const OwnedNames left_names{from, left};
    const OwnedNames right_names{to, right};
    const std::string label{traits.label};
    const std::string location{traits.location};
    RuleTraits owned = traits;
    owned.label = label;
    owned.location = location;
    const Configuration before = left_names.declare_in(*this);
    const Configuration after = right_names.declare_in(*this);
    return add_rule({before.state, before.stack, after.state, after.stack, wildcard}, owned);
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
    return OwnedNames{state, stack}.declare_in(*this);
}

Problem Problem::without_rules() const {
    Problem copy;
    copy.states = states;
    copy.symbols = symbols;
    copy.initial = initial;
    copy.target = target;
    copy.atom_names = atom_names;
    copy.atoms = atoms;
    copy.conventions = conventions;
    for (const Weight& weight : weights_) copy.add_weight(weight);
    return copy;
}

std::string Problem::label(RuleId id) const {
    const std::size_t position = position_of(id);
    std::string written{text_at(labels_, position)};
    if (written.empty() && position < labelled_on_demand_)
        written = labeller_(rule(rule_at(position)), position);
    if (!is_mirrored(id) || written.empty()) return written;
    return written.starts_with('~') ? written.substr(1) : '~' + written;
}

std::uint32_t Problem::line(RuleId id) const {
    return position_of(id) < lines_.size() ? lines_[position_of(id)] : 0;
}

std::string_view Problem::location(RuleId id) const {
    return text_at(locations_, position_of(id));
}

}  // namespace pds
