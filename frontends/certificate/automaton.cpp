#include "certificate/automaton.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <iterator>

namespace pds::certificate {
namespace {

/// Two numbers below 2^31 and a flag, as one key.
std::uint64_t key_of(std::uint32_t a, std::uint32_t b, bool flag) {
    return (std::uint64_t{a} << 32U) | (b << 1U) | (flag ? 1U : 0U);
}

/// Of two sorted lists. It searches the longer, unless the next symbol there is the one.
std::size_t count_common(std::span<const SymbolId> few, std::span<const SymbolId> many) {
    if (few.size() > many.size()) std::swap(few, many);
    std::size_t count = 0;
    auto next = many.begin();
    for (const SymbolId symbol : few) {
        if (next != many.end() && *next < symbol) next = std::lower_bound(next, many.end(), symbol);
        if (next == many.end() || *next != symbol) continue;
        ++count;
        ++next;
    }
    return count;
}

}  // namespace

Automaton::Automaton(InvariantProof proof, std::size_t alphabet_size, Meter& meter)
    : alphabet_size_(alphabet_size),
      meter_(meter),
      classes_(std::move(proof.classes)),
      alphabet_(letters(SymbolSet::all())),
      edges_(std::move(proof.edges)),
      symbol_edges_(alphabet_size),
      marked_(proof.frame_count) {
    const SetNumber empty = intern({});
    std::vector<SetNumber> interned;
    for (FrameList& frames : proof.sets) {
        meter.release(frames.size() * sizeof(FrameNumber));  // the reader counted it
        interned.push_back(intern(std::move(frames)));
    }
    for (const std::optional<SetNumber> start : proof.starts)
        starts_.push_back(start ? interned[index(*start)] : empty);
    for (Edge& edge : edges_) {
        edge.to = interned[index(edge.to)];
        (as_class(edge.reads) ? class_edges_ : symbol_edges_[index(edge.reads)]).push_back(edge);
    }
}

/// After a collision of hashes a set may get a second number, which costs only time.
SetNumber Automaton::intern(FrameList frames) {
    meter_.tick(frames.size());
    const auto next = make_id<SetNumber>(sets_.size());
    const SetNumber found = sets_by_hash_.emplace(boost::hash_value(frames), next).first->second;
    if (found != next && sets_[index(found)] == frames) return found;
    if (sets_.size() == max_ids) throw Error{"more sets of frames than the limit of 2^30 - 2"};
    meter_.hold(frames.size() * sizeof(FrameNumber));
    sets_.push_back(std::move(frames));
    return next;
}

Letters Automaton::letters(const SymbolSet& symbols) {
    if (const std::optional<SymbolId> only = symbols.single()) return Letters{index(*only)};
    classes_.push_back(symbols);
    return make_id<Letters>(alphabet_size_ + classes_.size() - 1);
}

const SymbolSet* Automaton::as_class(Letters letters) const {
    return index(letters) < alphabet_size_ ? nullptr : &classes_[index(letters) - alphabet_size_];
}

std::size_t Automaton::size(Letters letters) const {
    const SymbolSet* set = as_class(letters);
    if (!set) return 1;
    return set->is_complement() ? alphabet_size_ - set->listed().size() : set->listed().size();
}

std::size_t Automaton::shared_size(Letters a, Letters b) const {
    const SymbolSet* first = as_class(a);
    const SymbolSet* second = as_class(b);
    if (!first && !second) return a == b ? 1 : 0;
    if (!first) return second->contains(SymbolId{index(a)}) ? 1 : 0;
    if (!second) return first->contains(SymbolId{index(b)}) ? 1 : 0;
    meter_.tick(std::min(first->listed().size(), second->listed().size()));
    const std::size_t both = count_common(first->listed(), second->listed());
    const std::size_t listed_in_second =
        second->is_complement() ? first->listed().size() - both : both;
    return first->is_complement() ? size(b) - listed_in_second : listed_in_second;
}

/// Joins the frames with the edges, each side skipping ahead to the other.
void Automaton::follow(SetNumber from, std::span<const Edge> edges, Letters letters, Match match) {
    const std::span<const FrameNumber> sources = frames(from);
    const std::size_t wanted = match == Match::all ? size(letters) : 1;
    auto source = sources.begin();
    for (auto edge = edges.begin(); source != sources.end() && edge != edges.end(); meter_.tick()) {
        if (*source < edge->from) {
            source = std::lower_bound(source, sources.end(), edge->from);
        } else if (edge->from < *source) {
            edge = std::ranges::lower_bound(edge, edges.end(), *source, {}, &Edge::from);
        } else {
            if (shared_size(edge->reads, letters) >= wanted) targets_.push_back(edge->to);
            ++edge;
        }
    }
}

SetNumber Automaton::union_of_targets() {
    std::ranges::sort(targets_);
    targets_.erase(std::ranges::unique(targets_).begin(), targets_.end());
    if (targets_.size() == 1) return targets_.front();
    FrameList all;
    for (const SetNumber target : targets_) {
        meter_.tick(frames(target).size());
        for (const FrameNumber frame : frames(target)) {
            if (!marked_[index(frame)]) all.push_back(frame);
            marked_[index(frame)] = true;
        }
    }
    for (const FrameNumber frame : all) marked_[index(frame)] = false;
    std::ranges::sort(all);
    return intern(std::move(all));
}

SetNumber Automaton::step(SetNumber from, Letters letters, Match match) {
    meter_.tick();
    if (frames(from).empty()) return from;
    const auto [known, is_new] =
        steps_.emplace(key_of(index(from), index(letters), match == Match::all), from);
    if (!is_new) return known->second;
    targets_.clear();
    if (as_class(letters)) {
        follow(from, edges_, letters, match);
    } else {
        follow(from, symbol_edges_[index(letters)], letters, match);
        follow(from, class_edges_, letters, match);
    }
    return known->second = union_of_targets();
}

SetNumber Automaton::after(StateId state, std::span<const SymbolId> word) {
    SetNumber frames = starts_[index(state)];
    for (const SymbolId symbol : word) frames = step(frames, Letters{index(symbol)}, Match::some);
    return frames;
}

bool Automaton::includes(SetNumber whole, SetNumber part, bool except_accepting) {
    constexpr std::size_t worth_remembering = 8;
    std::span<const FrameNumber> wanted = frames(part);
    if (whole == part || wanted.empty()) return true;
    if (except_accepting && wanted.front() == FrameNumber{0}) wanted = wanted.subspan(1);
    if (wanted.size() < worth_remembering)
        return std::ranges::all_of(wanted, [&](FrameNumber frame) {
            return std::ranges::binary_search(frames(whole), frame);
        });
    const std::uint64_t key = key_of(index(whole), index(part), except_accepting);
    if (inclusions_.contains(key)) return true;
    meter_.tick(frames(whole).size());
    return std::ranges::includes(frames(whole), wanted) && inclusions_.insert(key).second;
}

SetNumber Automaton::intersection(SetNumber a, SetNumber b) {
    FrameList both;
    std::ranges::set_intersection(frames(a), frames(b), std::back_inserter(both));
    return intern(std::move(both));
}

}  // namespace pds::certificate
