#include "regex_builder.hpp"

#include <utility>

namespace pds {

SetNode RegexBuilder::advance(std::optional<SymbolSet> symbols) {
    const SetNode next = set_->add_node();
    set_->add_edge(std::exchange(last_, next), std::move(symbols), next);
    return next;
}

void RegexBuilder::symbols(SymbolSet symbols, Postfix postfix) {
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

void RegexBuilder::open() {
    const SetNode entry = advance(std::nullopt);
    groups_.push_back({entry, set_->add_node()});
    last_is_free_ = false;
}

void RegexBuilder::alternative() {
    if (groups_.empty())
        set_->accept(last_);
    else
        set_->add_edge(last_, std::nullopt, groups_.back().exit);
    last_ = groups_.empty() ? entry_ : groups_.back().entry;
    last_is_free_ = false;
}

void RegexBuilder::close(Postfix postfix) {
    const Group group = groups_.back();
    groups_.pop_back();
    set_->add_edge(last_, std::nullopt, group.exit);
    if (postfix.optional) set_->add_edge(group.entry, std::nullopt, group.exit);
    if (postfix.repeated) set_->add_edge(group.exit, std::nullopt, group.entry);
    last_ = group.exit;
    last_is_free_ = !postfix.repeated;
}

}  // namespace pds
