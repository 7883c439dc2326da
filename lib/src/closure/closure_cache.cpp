#include "closure/closure_cache.hpp"

#include <algorithm>
#include <utility>

#include "graph/compact_set.hpp"
#include "support/tuning.hpp"

namespace pds::detail {
namespace {

constexpr std::array directions{Direction::forward, Direction::backward};

const ConfigSet& seed_of(const Question& question, Direction direction) {
    return direction == Direction::forward ? *question.initial : *question.target;
}

}  // namespace

SharedClosure::SharedClosure(std::shared_ptr<const Compilations> system, ConfigSet seed,
                             Direction direction)
    : system_(std::move(system)), seed_(std::move(seed)), direction_(direction) {}

std::shared_ptr<const KeptSaturation> SharedClosure::get(std::size_t questions, bool with_costs,
                                                         Meter& meter) {
    const std::scoped_lock lock{mutex_};
    Attempt& attempt = attempts_.at(with_costs ? 1 : 0);
    if (attempt.closure || questions < 2 * attempt.questions) return attempt.closure;

    const Problem& problem = system_->problem();
    const std::uint64_t allowance =
        questions *
        ((tuning.closure_work_a_rule * problem.rule_count()) + seed_.edges().size() + 1);
    ends_within(allowance, meter, [&](Meter& allowed) {
        attempt.closure = std::make_shared<const KeptSaturation>(
            system_, seed_, direction_, with_costs ? Keep::least_costs : Keep::reachability,
            allowed);
    });
    attempt.questions = questions;
    return attempt.closure;
}

std::shared_ptr<const KeptSaturation> Repeats::closure(std::optional<Direction> only,
                                                       bool with_costs, Meter& meter) const {
    const auto worth = [](const End& end) { return end.shared ? end.questions : 0; };
    const End& end = only ? ends.at(index(*only)) : *std::ranges::max_element(ends, {}, worth);
    return end.shared ? end.shared->get(end.questions, with_costs, meter) : nullptr;
}

ClosureCache::ClosureCache(std::shared_ptr<const Compilations> system)
    : system_(std::move(system)) {}

ClosureCache::Key ClosureCache::key_of(const ConfigSet& set, Direction direction) {
    constexpr std::uint32_t none = ~0U;
    const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    Key key{index(direction), count(set.starts().size()), count(set.edges().size())};
    for (const auto& [state, node] : set.starts())
        key.insert(key.end(), {state ? index(*state) : none, index(node)});
    for (const auto& [from, symbols, to] : set.edges()) {
        key.insert(key.end(), {index(from), index(to), none});
        if (!symbols) continue;
        key.back() = (2 * count(symbols->listed().size())) + (symbols->is_complement() ? 1 : 0);
        for (const SymbolId symbol : symbols->listed()) key.push_back(index(symbol));
    }
    for (const SetNode node : set.accepting()) key.push_back(index(node));
    return key;
}

void ClosureCache::admit(Record& record, std::size_t questions, std::size_t& kept_count) {
    if (record.may_keep || questions < tuning.questions_for_a_closure ||
        kept_count >= tuning.kept_closures)
        return;
    record.may_keep = true;
    ++kept_count;
}

void ClosureCache::expect(std::span<const Question> questions) {
    const std::scoped_lock lock{mutex_};
    records_.clear();
    unannounced_count_ = key_words_ = 0;
    records_.reserve(2 * questions.size());  // so that records stay where they are
    std::vector<Record*> in_order;
    for (const Question& question : questions)
        for (const Direction direction : directions)
            ++in_order.emplace_back(&records_[key_of(seed_of(question, direction), direction)])
                  ->expected;

    std::size_t kept_count = 0;  // if the questions come in this order
    for (Record* record : in_order) {
        if (record->asked == 0) admit(*record, record->expected, kept_count);
        if (++record->asked == record->expected && record->may_keep) --kept_count;
    }
    for (Record* record : in_order) record->asked = 0;
}

Repeats ClosureCache::note(const Question& question) {
    Repeats repeats;
    for (const Direction direction : directions) {
        const ConfigSet& seed = seed_of(question, direction);
        Key key = key_of(seed, direction);
        const std::size_t words = key.size();
        const std::scoped_lock lock{mutex_};
        if (key_words_ > tuning.remembered_set_words) {
            erase_if(records_, [](const auto& known) {
                return known.second.expected == 0 && !known.second.may_keep;
            });
            key_words_ = 0;
        }
        Record& record = records_[std::move(key)];
        if (record.asked++ == 0) key_words_ += words;
        const std::size_t questions = std::max(record.expected, record.asked);
        if (record.expected == 0) admit(record, questions, unannounced_count_);
        if (record.may_keep && !record.shared)
            record.shared =
                std::make_shared<SharedClosure>(system_, compacted(seed).value_or(seed), direction);
        repeats.ends.at(index(direction)) = {questions, record.shared};
        if (record.asked == record.expected) record = {};
    }
    return repeats;
}

}  // namespace pds::detail
