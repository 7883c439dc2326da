#include "cfl/holding.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "support/depth_first.hpp"

namespace pds::cfl {
namespace {

using Letters = std::span<const Letter>;

/// The part of a right side for which an index is held.
Letters held_part(const Definition& definition, const RightSide& right) {
    if (definition.is_family) return right;
    if (std::ranges::none_of(right, &Letter::calls_family)) return {};
    return {std::ranges::find_if(right, &Letter::shares_index),
            std::ranges::find_if(std::views::reverse(right), &Letter::shares_index).base()};
}

/// By Nonterminal: whether it may be called while an index is held.
std::vector<bool> called_while_holding(const Productions& productions) {
    std::vector<bool> is_called(productions.size());
    detail::PostOrder search{productions.size()};
    const auto go_on = [&](std::uint32_t called, auto visit) {
        is_called[called] = true;
        for (const RightSide& right : productions[called].right_sides)
            for (const Letter& letter : right)
                if (letter.is_call()) visit(letter.id);
    };
    for (const Definition& definition : productions)
        for (const RightSide& right : definition.right_sides)
            for (const Letter& letter : held_part(definition, right))
                if (letter.is_call()) search.add(letter.id, go_on);
    return is_called;
}

class Holder {
public:
    Holder(Productions& productions, Terminals& terminals)
        : productions_(&productions), terminals_(&terminals) {}

    void rewrite() && {
        const std::vector<bool> is_under_index = called_while_holding(*productions_);
        for (std::size_t at = 0; Definition & definition : *productions_) {
            for (RightSide& right : definition.right_sides)
                right = definition.is_family
                            ? holding(right)
                            : with_own_index(definition, right, is_under_index[at]);
            definition.is_family = false;
            ++at;
        }
        productions_->insert(productions_->end(), added_.begin(), added_.end());
    }

private:
    static Letter release() { return Letter::of(release_held, IndexUse::none); }

    /// A plain production must leave the held index as it found it.
    RightSide with_own_index(const Definition& plain, const RightSide& right, bool is_under_index) {
        const Letters held = held_part(plain, right);
        if (held.empty()) return right;
        RightSide result{right.data(), held.data()};
        if (is_under_index) result.push_back(Letter::of(save_held, IndexUse::shares));
        std::ranges::copy(holding(held), std::back_inserter(result));
        result.push_back(release());
        if (is_under_index) result.push_back(Letter::of(restore_held, IndexUse::shares));
        result.insert(result.end(), held.data() + held.size(), right.data() + right.size());
        return result;
    }

    RightSide holding(Letters letters) {
        RightSide result;
        for (auto at = letters.begin(); at != letters.end(); ++at) {
            if (!at->shares_index()) {
                result.push_back(*at);
                continue;
            }
            const auto next = std::ranges::find_if(at + 1, letters.end(), &Letter::shares_index);
            if (at->is_call()) {
                result.push_back(Letter::of(Nonterminal{at->id}, IndexUse::none));
            } else if (next != letters.end() && !next->is_call() &&
                       std::ranges::any_of(at, next, &Letter::is_call)) {
                result.push_back(bracketed(*at, {at + 1, next}, *next));
                at = next;
            } else {
                result.push_back(holding(*at, IndexUse::none));
            }
        }
        return result;
    }

    Letter holding(Letter family, IndexUse use) {
        return Letter::of(terminals_->add_holding(Terminal{family.id}), use);
    }

    /// Between two of its terminals the index goes on the stack, so all indices share what is
    /// there.
    Letter bracketed(Letter opening, Letters plain, Letter closing) {
        RightSide right{holding(opening, IndexUse::shares), release()};
        right.insert(right.end(), plain.begin(), plain.end());
        right.push_back(holding(closing, IndexUse::shares));
        added_.push_back({.right_sides = {std::move(right)}});
        return Letter::of(make_id<Nonterminal>(productions_->size() + added_.size() - 1),
                          IndexUse::none);
    }

    Productions* productions_;
    Terminals* terminals_;
    Productions added_;
};

}  // namespace

void hold_indices(Productions& productions, Terminals& terminals) {
    Holder{productions, terminals}.rewrite();
}

}  // namespace pds::cfl
