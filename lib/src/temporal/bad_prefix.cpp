#include "temporal/bad_prefix.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "support/numbering.hpp"
#include "support/pair_map.hpp"

namespace pds::detail {
namespace {

/// The subset construction, made on demand. All subsets with a sink are one.
class Subsets {
public:
    using Id = std::uint32_t;
    static constexpr Id doomed = ~0U;

    Subsets(const Letters& letters, Meter& meter)
        : letters_(&letters), meter_(&meter), is_sink_(letters.automaton().state_count) {
        const Buchi& bad = letters.automaton();
        for (const Buchi::Edge& edge : bad.edges)
            if (edge.from == edge.to && (bad.required_marks & ~edge.marks) == 0 &&
                bad.conditions[index(edge.condition)].kind == Buchi::Condition::Kind::truth)
                is_sink_[index(edge.to)] = true;
    }

    [[nodiscard]] bool has_sink() const { return std::ranges::count(is_sink_, true) > 0; }

    Id start() {
        std::vector<bool> states(is_sink_.size());
        for (const BuchiState state : letters_->automaton().starts) states[index(state)] = true;
        return id_of(states);
    }

    Id after(Id from, Letter letter) {
        const auto [entry, is_new] = moves_.try_emplace(pair_key(from, letter));
        if (!is_new) return entry->second;
        const std::vector<Buchi::Edge>& edges = letters_->automaton().edges;
        const std::vector<bool> enabled = letters_->enabled_edges(letter);
        std::vector<bool> states(is_sink_.size());
        for (std::size_t at = 0; at < edges.size(); ++at)
            if (enabled[at] && subsets_[from][index(edges[at].from)])
                states[index(edges[at].to)] = true;
        meter_->tick(edges.size());
        return entry->second = id_of(states);
    }

private:
    Id id_of(const std::vector<bool>& states) {
        for (std::size_t at = 0; at < states.size(); ++at)
            if (states[at] && is_sink_[at]) return doomed;
        return subsets_.id_of(states);
    }

    const Letters* letters_;
    Meter* meter_;
    std::vector<bool> is_sink_;  // it loops on every letter, and accepts
    Numbering<Id, std::vector<bool>> subsets_;
    PairMap<Id> moves_;
};

/// Reads `run` from `subset`, and adds the steps taken to `steps`. It stops before the step that
/// dooms, and returns its letter. A part is read once from each subset.
std::optional<Letter> read_until_doom(const Witness& run, const BuchiProduct& product,
                                      Subsets& subsets, Subsets::Id& subset, Integer& steps,
                                      Meter& meter) {
    if (run.part_count() == 0) return std::nullopt;
    const std::vector<Integer> lengths =
        run.fold_parts(Integer{}, [](RuleId) { return Integer{1}; }, std::plus{});
    struct OpenPart {
        std::uint64_t key;
        std::span<const Witness::Item> rest;
    };
    PairMap<Subsets::Id> known;  // by part and the subset before it
    const auto whole = make_id<PartId>(run.part_count() - 1);
    for (std::vector<OpenPart> open{{pair_key(whole, subset), run.part(whole)}}; !open.empty();
         meter.tick()) {
        std::span<const Witness::Item>& rest = open.back().rest;
        if (rest.empty()) {
            known.emplace(open.back().key, subset);
            open.pop_back();
            continue;
        }
        const Witness::Item item = rest.front();
        rest = rest.subspan(1);
        if (!item.is_part()) {
            const Subsets::Id next = subsets.after(subset, product.letter(item.rule()));
            if (next == Subsets::doomed) return product.letter(item.rule());
            subset = next;
            steps += 1;
        } else if (const auto read = known.find(pair_key(item.part(), subset));
                   read != known.end()) {
            subset = read->second;
            steps += lengths[index(item.part())];
        } else {
            open.push_back({pair_key(item.part(), subset), run.part(item.part())});
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Integer> bad_prefix_length(const BuchiProduct& product, const Letters& letters,
                                         const Lasso& lasso, Meter& meter) {
    Subsets subsets{letters, meter};
    if (!subsets.has_sink()) return std::nullopt;
    Subsets::Id subset = subsets.start();
    Integer steps;
    if (subset == Subsets::doomed) return steps;

    for (const Witness* run : {&lasso.stem, &lasso.loop}) {
        const std::optional<Letter> fatal =
            read_until_doom(*run, product, subsets, subset, steps, meter);
        if (!fatal) continue;
        // Unless its label is to blame, the configuration before the step is enough.
        const auto dooms = [&](Letter letter) {
            return subsets.after(subset, letter) == Subsets::doomed;
        };
        return std::ranges::all_of(letters.with_any_label(*fatal), dooms) ? steps : steps + 1;
    }
    if (lasso.loop.part_count() > 0) return std::nullopt;
    const Letter stuck = product.last_letter(lasso.stem);
    for (std::size_t round = 0; round < letters.automaton().state_count; ++round) {
        subset = subsets.after(subset, stuck);
        if (subset == Subsets::doomed) return steps;
    }
    return std::nullopt;
}

}  // namespace pds::detail
