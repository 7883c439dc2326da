#include "pairs/hubs.hpp"

#include <algorithm>

namespace pds::detail {
namespace {

constexpr std::uint32_t word_bits = EntrySets::word_bits;

std::uint64_t bit_of(std::uint32_t entry) {
    return std::uint64_t{1} << (entry % word_bits);
}

/// Drops the elements of `sorted` that lie before `position`, in time logarithmic in their number.
template <typename Element, typename PositionOf>
void gallop(std::span<const Element>& sorted, std::uint32_t position, PositionOf position_of) {
    std::size_t bound = 1;
    while (bound < sorted.size() && position_of(sorted[bound]) < position) bound *= 2;
    const auto end = sorted.begin() + static_cast<std::ptrdiff_t>(std::min(bound, sorted.size()));
    sorted = {std::ranges::lower_bound(sorted.begin(), end, position, {}, position_of),
              sorted.end()};
}

}  // namespace

CallerHubs::CallerHubs(const DyckGraph& graph) : node_count_(graph.node_count) {
    std::vector<std::uint32_t> numbers(graph.node_count);
    for (const DyckGraph::Bracket& push : graph.pushes) numbers[index(push.inner)] = 1;
    for (std::size_t node = 0; node < graph.node_count; ++node)
        if (std::exchange(numbers[node], entries_.size()) != 0)
            entries_.push_back(make_id<Node>(node));

    calls_ = {graph.symbol_count, [&](auto emit) {
                  for (const DyckGraph::Bracket& push : graph.pushes)
                      emit(index(push.symbol), Call{numbers[index(push.inner)], push.outer});
              }};
    for (std::size_t symbol = 0; symbol < graph.symbol_count; ++symbol)
        std::ranges::sort(calls_[symbol]);
    words_ = {
        graph.symbol_count, [&](auto emit) {
            for (std::size_t symbol = 0; symbol < graph.symbol_count; ++symbol)
                for (std::span<const Call> rest = calls_[symbol]; !rest.empty();) {
                    EntrySets::Word word{0, rest.front().entry / word_bits};
                    std::size_t size = 0;
                    while (size < rest.size() && rest[size].entry / word_bits == word.position)
                        word.bits |= bit_of(rest[size++].entry);
                    emit(symbol, CallWord{word, rest.first(size)});
                    rest = rest.subspan(size);
                }
        }};
}

std::optional<Node> CallerHubs::callers_of(DyckGraph::Symbol symbol, EntrySet entries,
                                           const EntrySets& sets,
                                           std::vector<DyckGraph::Skip>& edges) {
    std::span<const CallWord> called = std::as_const(words_)[index(symbol)];
    std::span<const EntrySets::Word> reached = sets[entries];
    constexpr std::size_t cost_of_remembering = 4;  // in words
    const bool is_kept = std::min(called.size(), reached.size()) > cost_of_remembering;
    const std::uint64_t key = pair_key(entries, symbol);
    const auto result = [](Node node) {
        return node == dropped_node ? std::nullopt : std::optional{node};
    };
    if (const auto known = is_kept ? by_set_.find(key) : by_set_.end(); known != by_set_.end())
        return result(known->second);

    parts_.clear();
    for (; !called.empty() && !reached.empty(); ++work_) {
        const EntrySets::Word& word = called.front().entries;
        if (word.position < reached.front().position) {
            gallop(called, reached.front().position,
                   [](const CallWord& each) { return each.entries.position; });
        } else if (word.position > reached.front().position) {
            gallop(reached, word.position,
                   [](const EntrySets::Word& each) { return each.position; });
        } else {
            if (const std::uint64_t shared = word.bits & reached.front().bits; shared != 0)
                parts_.push_back(callers_in(called.front(), shared, edges));
            called = called.subspan(1);
            reached = reached.subspan(1);
        }
    }
    const Node callers = parts_.empty() ? dropped_node : join(parts_, edges);
    if (is_kept) by_set_.emplace(key, callers);
    return result(callers);
}

Node CallerHubs::callers_in(const CallWord& word, std::uint64_t entries,
                            std::vector<DyckGraph::Skip>& edges) {
    if (word.calls.size() == 1) return word.calls.front().caller;
    const auto [known, is_new] = by_word_.try_emplace({&word, entries});
    if (!is_new) return known->second;
    callers_.clear();
    for (const Call& call : word.calls)
        if ((entries & bit_of(call.entry)) != 0) callers_.push_back(call.caller);
    work_ += word.calls.size();
    return known->second = join(callers_, edges);
}

Node CallerHubs::join(std::vector<Node>& parts, std::vector<DyckGraph::Skip>& edges) {
    if (parts.size() == 1) return parts.front();
    std::ranges::sort(parts);
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    if (parts.size() == 1) return parts.front();
    const auto [known, is_new] = by_parts_.try_emplace(parts, make_id<Node>(node_count_));
    if (is_new) {
        ++node_count_;
        part_count_ += parts.size();
        for (const Node part : parts) edges.push_back({part, known->second});
    }
    return known->second;
}

std::size_t CallerHubs::bytes() const {
    return calls_.all().size_bytes() + words_.all().size_bytes() + bytes_of(by_set_) +
           bytes_of(by_word_) + bytes_of(by_parts_) + (part_count_ * sizeof(Node));
}

}  // namespace pds::detail
