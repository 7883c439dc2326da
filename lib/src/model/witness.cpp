#include "pds/witness.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "pds/brief.hpp"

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
    const std::vector<Item> copy{items.begin(), items.end()};  // `items` may be an earlier part
    if (program_.use_count() != 1)
        program_ = std::make_shared<Program>(program_ ? *program_ : Program{});
    program_->items.insert(program_->items.end(), copy.begin(), copy.end());
    program_->ends.push_back(program_->items.size());
    return make_id<PartId>(part_count() - 1);
}

std::span<const Witness::Item> Witness::whole() const {
    return part_count() == 0 ? std::span<const Item>{} : part(make_id<PartId>(part_count() - 1));
}

Integer Witness::length() const {
    const Weight one = 1;
    return total(*this, [&one](RuleId) -> const Weight& { return one; })[0];
}

Weight Witness::weight(const Problem& problem) const {
    return total(*this, [&problem](RuleId rule) -> const Weight& { return problem.weight(rule); });
}

std::vector<RuleId> Witness::rules_used() const {
    std::vector<RuleId> rules;
    std::unordered_set<RuleId> listed;
    std::vector<bool> opened(part_count());
    std::vector<Item> pending{whole().rbegin(), whole().rend()};
    while (!pending.empty()) {
        const Item item = pending.back();
        pending.pop_back();
        if (!item.is_part()) {
            if (listed.insert(item.rule()).second) rules.push_back(item.rule());
        } else if (!opened[index(item.part())]) {
            opened[index(item.part())] = true;
            pending.insert(pending.end(), part(item.part()).rbegin(), part(item.part()).rend());
        }
    }
    return rules;
}

Configuration Witness::end(const Problem& problem, std::size_t depth) const {
    Configuration last{start.state};
    for (const StackEntry& entry : backtrace(problem, *this, depth))
        last.stack.push_back(entry.symbol);
    using State = std::optional<StateId>;
    const State reached = fold(
        State{}, [&problem](RuleId rule) { return State{problem.rule(rule).to}; },
        [](State first, State second) { return second ? second : first; });
    if (reached) last.state = *reached;
    return last;
}

Witness::Steps::Steps(const Witness& witness)
    : program_(witness.program_), pending_{witness.whole()} {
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
        pending_.push_back(program_->part(item.part()));
    }
    return *this;
}

Replay::Replay(const Configuration& start)
    : state_(start.state), stack_(start.stack.rbegin(), start.stack.rend()) {}

bool Replay::apply(const Rule& rule) {
    if (rule.from != state_ || depth() < rule.needed() ||
        !std::equal(rule.left.begin(), rule.left.end(), stack_.rbegin()))
        return false;
    stack_.resize(depth() - rule.popped());
    stack_.insert(stack_.end(), rule.right.rbegin(), rule.right.rend());
    state_ = rule.to;
    return true;
}

Configuration Replay::configuration() const {
    return {state_, {stack_.rbegin(), stack_.rend()}};
}

}  // namespace pds
