// The system as an automaton: is there a run whose labels spell a word?
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "pds/solve.hpp"

namespace pds {

using Word = std::vector<std::string>;

/// Splits at white space. Splits into characters where labels are strings, or where every label
/// is one character.
Word split_word(const Problem& problem, std::string_view text);

/// The runs of a problem that read one word, as a problem of their own.
struct WordProblem {
    Problem problem;                        ///< its state `p@i` is p after i letters
    std::vector<StateId> state_origin;      ///< by StateId
    std::vector<std::size_t> letters_read;  ///< by StateId
    std::vector<RuleId> rule_origin;        ///< by position
};

/// Throws Error if the problem lacks a set, and Stopped at a limit.
WordProblem restrict_to_word(const Problem& problem, const Word& word, const Budget& budget = {});

struct WordAnswer {
    Answer answer;  ///< "reachable" means accepted; the witness is in the rules of `problem`
    /// For a rejected word, if a witness was wanted: the most letters that any run reads, and the
    /// states it can then be in.
    std::size_t letters_read = 0;
    std::vector<StateId> stuck_in;
};

/// `Answer::invariant` speaks of restrict_to_word(problem, word).
WordAnswer accepts(const Problem& problem, const Word& word, const Options& options = {});
/// The same between other sets than the problem's own.
WordAnswer accepts(const Problem& problem, const ConfigSet& initial, const ConfigSet& target,
                   const Word& word, const Options& options = {});

/// The last step of accepts(), for a caller that solved `product` itself. Throws Stopped at a
/// limit.
WordAnswer in_original_terms(const WordProblem& product, Answer answer,
                             const Options& options = {});

}  // namespace pds
