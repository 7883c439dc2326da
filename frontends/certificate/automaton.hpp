// The automaton of an InvariantProof, as functions on sets of frames. Equal sets share a number,
// and a step or a long inclusion is computed once.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "certificate/proof.hpp"

namespace pds::certificate {

/// Which edges a step on several symbols follows: those that read some of them, or all of them.
enum class Match : std::uint8_t { some, all };

class Automaton {
public:
    Automaton(InvariantProof proof, std::size_t alphabet_size, Meter& meter);

    /// `frames` is sorted.
    SetNumber intern(FrameList frames);
    [[nodiscard]] std::span<const FrameNumber> frames(SetNumber set) const {
        return sets_[index(set)];
    }

    Letters letters(const SymbolSet& symbols);
    [[nodiscard]] Letters alphabet() const { return alphabet_; }
    [[nodiscard]] bool is_empty(Letters letters) const { return size(letters) == 0; }

    /// Where the edges from `from` that match `letters` lead. `letters` is not empty.
    SetNumber step(SetNumber from, Letters letters, Match match);
    /// Where `word` leads from the start of `state`.
    SetNumber after(StateId state, std::span<const SymbolId> word);

    /// Whether `whole` includes `part`, leaving frame 0 aside if that is asked.
    bool includes(SetNumber whole, SetNumber part, bool except_accepting);
    SetNumber intersection(SetNumber a, SetNumber b);

private:
    using Edge = InvariantProof::Edge;

    [[nodiscard]] const SymbolSet* as_class(Letters letters) const;
    [[nodiscard]] std::size_t size(Letters letters) const;
    [[nodiscard]] std::size_t shared_size(Letters a, Letters b) const;
    void follow(SetNumber from, std::span<const Edge> edges, Letters letters, Match match);
    SetNumber union_of_targets();

    std::size_t alphabet_size_;
    Meter& meter_;
    std::vector<SymbolSet> classes_;
    Letters alphabet_;
    std::vector<FrameList> sets_;
    std::vector<SetNumber> starts_;
    // Each list of edges is in order of frame.
    std::vector<Edge> edges_;
    std::vector<Edge> class_edges_;
    std::vector<std::vector<Edge>> symbol_edges_;  // by SymbolId

    boost::unordered_flat_map<std::size_t, SetNumber> sets_by_hash_;
    boost::unordered_flat_map<std::uint64_t, SetNumber> steps_;
    boost::unordered_flat_set<std::uint64_t> inclusions_;
    std::vector<SetNumber> targets_;  // of the step under way
    std::vector<bool> marked_;        // by frame; all false between calls
};

}  // namespace pds::certificate
