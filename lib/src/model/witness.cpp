#include "pds/witness.hpp"

#include <algorithm>
#include <utility>

namespace pds {
namespace {

/// Sums `amount_of(rule)`, a Weight, over the run. It hands each part's number of uses down to its
/// items and then frees it, so that few big integers are alive at once.
template <typename AmountOf>
Weight total(const Witness& witness, AmountOf amount_of) {
    if (witness.part_count() == 0) return {};
    std::vector<Integer> uses(witness.part_count());
    uses.back() = 1;
    Weight sum;
    for (; !uses.empty(); uses.pop_back()) {
        const Integer& times = uses.back();
        Weight own;
        for (const Witness::Item item : witness.part(make_id<PartId>(uses.size() - 1))) {
            if (item.is_part())
                uses[index(item.part())] += times;
            else
                own += amount_of(item.rule());
        }
        sum += own * times;
    }
    return sum;
}

}  // namespace

PartId Witness::add_part(std::span<const Item> items) {
    if (part_count() == max_ids) throw Error{"a witness has more parts than the limit of 2^30 - 2"};
    for (const Item item : items)
        if (item.is_part() && index(item.part()) >= part_count())
            throw Error{"a part of a witness may use earlier parts only"};
    items_.insert(items_.end(), items.begin(), items.end());
    ends_.push_back(items_.size());
    return make_id<PartId>(part_count() - 1);
}

Integer Witness::length() const {
    const Weight one = 1;
    return total(*this, [&one](RuleId) -> const Weight& { return one; })[0];
}

Weight Witness::weight(const Problem& problem) const {
    return total(*this, [&problem](RuleId rule) -> const Weight& { return problem.weight(rule); });
}

Witness::Steps::Steps(const Witness& witness) : witness_(&witness) {
    if (witness.part_count() > 0)
        pending_.push_back(witness.part(make_id<PartId>(witness.part_count() - 1)));
    ++*this;
}

Witness::Steps& Witness::Steps::operator++() {
    while (!pending_.empty()) {
        std::span<const Item>& rest = pending_.back();
        if (rest.empty()) {
            pending_.pop_back();
            continue;
        }
        const Item item = rest.front();
        rest = rest.subspan(1);
        if (!item.is_part()) {
            step_.rule = item.rule();
            break;
        }
        pending_.push_back(witness_->part(item.part()));
    }
    return *this;
}

Replay::Replay(const Configuration& start)
    : state_(start.state), stack_(start.stack.rbegin(), start.stack.rend()) {}

bool Replay::apply(const Rule& rule) {
    const std::size_t needed = rule.left.size() + (rule.wildcard == Wildcard::none ? 0 : 1);
    if (rule.from != state_ || depth() < needed ||
        !std::equal(rule.left.begin(), rule.left.end(), stack_.rbegin()))
        return false;
    stack_.resize(depth() - needed + (rule.wildcard == Wildcard::keep ? 1 : 0));
    stack_.insert(stack_.end(), rule.right.rbegin(), rule.right.rend());
    state_ = rule.to;
    return true;
}

Configuration Replay::configuration() const {
    return {state_, {stack_.rbegin(), stack_.rend()}};
}

}  // namespace pds
