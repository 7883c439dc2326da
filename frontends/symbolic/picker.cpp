#include "symbolic/picker.hpp"

#include <stdexcept>

namespace pds::program::detail {

char& Picker::value_at(const View& view) const {
    const Level level = view.node.level();
    Bits* values = view.now;
    if (Space::copy_at(level) == Copy::next) values = view.next;
    if (Space::copy_at(level) == Copy::entry) values = view.entry;
    return (*values)[index(space_->bit_at(level))];
}

bool Picker::descend(Views& views) const {
    for (View& view : views) {
        while (!view.node.is_constant()) {
            const char value = value_at(view);
            if (value == unknown) break;
            view.node = view.node.child(value == '1');
        }
        if (view.node.is_false()) return false;
    }
    return true;
}

/// Tries 0 for the highest unknown value. Earlier choices can matter below this point only if they
/// were about the same bit, so otherwise a failure here is one for good.
bool Picker::choose(const Views& views) {
    const auto& [first, second] = views;
    const bool takes_first = second.node.is_true() ||
                             (!first.node.is_true() && first.node.level() < second.node.level());
    const View& view = takes_first ? first : second;
    const Bit bit = space_->bit_at(view.node.level());
    const bool is_first_of_bit = choices_.empty() || choices_.back().bit != bit;
    if (is_first_of_bit && failed_.contains(pair_key(first.node.id(), second.node.id())))
        return false;
    choices_.push_back({{first.node, second.node}, &value_at(view), bit, is_first_of_bit});
    *choices_.back().value = '0';
    return true;
}

bool Picker::back_up(Views& views) {
    for (; !choices_.empty(); choices_.pop_back()) {
        const auto& [nodes, value, bit, is_first_of_bit] = choices_.back();
        if (*value == '0') {
            *value = '1';
            views[0].node = nodes[0];
            views[1].node = nodes[1];
            return true;
        }
        *value = unknown;
        if (is_first_of_bit) failed_.insert(pair_key(nodes[0].id(), nodes[1].id()));
    }
    return false;
}

bool Picker::pick(View first, View second) {
    choices_.clear();
    if (!failed_.empty()) failed_ = {};
    for (Views views{first, second};;) {
        const bool is_possible = descend(views);
        if (is_possible && views[0].node.is_true() && views[1].node.is_true()) return true;
        if (!(is_possible && choose(views)) && !back_up(views)) return false;
    }
}

bool Picker::can_pick(View first, View second) {
    const bool is_possible = pick(first, second);
    for (const Choice& choice : choices_) *choice.value = unknown;
    return is_possible;
}

void Picker::must_pick(View first, View second) {
    if (!pick(first, second)) throw std::logic_error{"a run of the symbolic route does not fit"};
}

}  // namespace pds::program::detail
