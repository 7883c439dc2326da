#include "native/set_builder.hpp"

#include <utility>

#include <fmt/format.h>

namespace pds::native {

void SetBuilder::add_to(ConfigSet& set, Role role) {
    set_ = &set;
    names_->enter(role, *warnings_);
}

void SetBuilder::fail_unknown(Word name, bool is_state) const {
    const Problem& problem = names_->problem();
    const AnyNames known = is_state ? AnyNames{problem.states} : problem.symbols;
    in_->source().fail(
        name.where,
        fmt::format("the system has no {} {}{}", is_state ? "state" : "symbol",
                    text::shown(name.text), suggests ? did_you_mean(name.text, {known}) : ""));
}

void SetBuilder::add_state(Word name) {
    if (origin_ == Origin::typed && !names_->has_state(name.text)) fail_unknown(name, true);
    states_.emplace_back(names_->state(name));
}

void SetBuilder::begin_stack() {
    if (origin_ == Origin::typed) in_->hash_is_name = names_->has_symbol("#");
    entry_ = last_ = set_->add_node();
    last_is_free_ = false;
}

void SetBuilder::list_symbol(Word name) {
    if (origin_ == Origin::typed && !names_->has_symbol(name.text)) fail_unknown(name, false);
    listed_.push_back(names_->symbol(name, last_ == entry_ && !complement_));
}

// In a rule, `<a *>` is `a` and one more symbol. Written so in a set, it was hardly meant as `a*`.
void SetBuilder::add_star(Word star) {
    postfix_ = {.optional = true, .repeated = true};
    const char next = *in_->skip(star.where + 1);
    const bool stands_apart = star.where[-1] == ' ' || star.where[-1] == '\t';
    if (!stands_apart || listed_.empty() || (next != '>' && next != '|')) return;
    constexpr std::string_view slip =
        "in a set, '*' repeats the symbol before it; write '.*' for any stack below, or leave out "
        "the space to repeat";
    if (origin_ == Origin::typed) in_->source().fail(star.where, slip);
    warnings_->add("wildcard in a set", star.where, [slip] { return std::string{slip}; });
}

SetNode SetBuilder::advance(std::optional<SymbolSet> symbols) {
    const SetNode next = set_->add_node();
    set_->add_edge(std::exchange(last_, next), std::move(symbols), next);
    return next;
}

void SetBuilder::end_symbols() {
    const auto make = std::exchange(complement_, false) ? SymbolSet::all_but : SymbolSet::of;
    SymbolSet symbols = make(std::exchange(listed_, {}));
    const Postfix postfix = std::exchange(postfix_, {});
    const SetNode before = last_;
    if (postfix.optional && postfix.repeated) {
        if (!last_is_free_) advance(std::nullopt);
    } else {
        advance(symbols);
        if (postfix.optional) set_->add_edge(before, std::nullopt, last_);
    }
    if (postfix.repeated) set_->add_edge(last_, std::move(symbols), last_);
    last_is_free_ = !postfix.repeated;
}

void SetBuilder::open_group() {
    const SetNode entry = advance(std::nullopt);
    groups_.push_back({entry, set_->add_node()});
    last_is_free_ = false;
}

void SetBuilder::next_alternative() {
    if (groups_.empty())
        set_->accept(last_);
    else
        set_->add_edge(last_, std::nullopt, groups_.back().exit);
    last_ = groups_.empty() ? entry_ : groups_.back().entry;
    last_is_free_ = false;
}

void SetBuilder::close_group() {
    const Postfix postfix = std::exchange(postfix_, {});
    const Group group = groups_.back();
    groups_.pop_back();
    set_->add_edge(last_, std::nullopt, group.exit);
    if (postfix.optional) set_->add_edge(group.entry, std::nullopt, group.exit);
    if (postfix.repeated) set_->add_edge(group.exit, std::nullopt, group.entry);
    last_ = group.exit;
    last_is_free_ = !postfix.repeated;
}

void SetBuilder::end_stack() {
    if (origin_ == Origin::typed) in_->hash_is_name = false;
    set_->accept(last_);
    for (const std::optional<StateId> state : states_) set_->add_start(state, entry_);
    states_.clear();
}

void SetBuilder::end_with_top(Word name) {
    list_symbol(name);
    end_symbols();
    complement_ = postfix_.optional = postfix_.repeated = true;
    end_symbols();
    end_stack();
}

}  // namespace pds::native
