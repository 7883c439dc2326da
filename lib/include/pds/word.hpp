// The system as an automaton. A rule reads its label, and a word is accepted if a run from an
// initial configuration to a target reads it.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/reduction.hpp"
#include "pds/solve.hpp"

namespace pds {

namespace detail {
class LetterGraph;
}

using Word = std::vector<std::string>;

/// The letters that a problem's rules read, and how words of them are typed.
class Alphabet {
public:
    explicit Alphabet(const Problem& problem);

    /// Where labels are strings, every character is a letter, the space too. Elsewhere white space
    /// parts letters, one with a space in it goes in double quotes, and they may run together if
    /// every label as written is one character. `ε` or `λ` alone is the empty word, unless a rule
    /// reads it. Throws Error for a quote that is not closed.
    [[nodiscard]] Word split(std::string_view text) const;
    /// A text that split() reads as `word`.
    [[nodiscard]] std::string spell(const Word& word) const;
    /// A warning for each distinct letter that no rule reads, but that is near one that some rule
    /// does.
    [[nodiscard]] std::vector<std::string> near_misses(const Word& word) const;

    /// The letters that one label stands for; none if it is empty.
    [[nodiscard]] Word letters_of(std::string_view label) const;
    /// Numbered in the order of their bytes.
    [[nodiscard]] const Names<>& letters() const { return letters_; }

private:
    [[nodiscard]] bool has(std::string_view letter) const {
        return letters_.find(letter).has_value();
    }
    [[nodiscard]] std::string_view first_letter(std::string_view text) const;

    Names<> letters_;
    bool labels_are_strings_;
    bool runs_together_ = true;
};

/// The first `limit` letters that a run reads. The run is not expanded.
Word word_of(const Problem& problem, const Witness& run,
             std::size_t limit = std::numeric_limits<std::size_t>::max());

/// How far the runs get with a word that is not accepted.
struct Rejection {
    std::size_t letters_read = 0;  ///< the most that any run reads
    std::vector<StateId> states;   ///< that a run can then be in; none if there is no run at all
    /// One such run, which goes on until no rule applies if some run does. Its end() has the stack.
    std::optional<Witness> run;
};

/// "Reachable" means accepted, and the witness is a run of the problem itself. An invariant speaks
/// of restrict_to_word().
struct WordAnswer : Answer {
    std::optional<Rejection> rejection;  ///< if a witness was wanted
};

/// Throws Error if the problem lacks a set.
WordAnswer accepts(const Problem& problem, const Word& word, const Options& options = {});
/// The same between other sets than the problem's own.
WordAnswer accepts(const Problem& problem, const ConfigSet& initial, const ConfigSet& target,
                   const Word& word, const Options& options = {});

/// The runs that read one word, as a problem of their own: for exports and certificates. Its state
/// `p@i` is p after i letters, and has the tag i. Throws as accepts() does, and Stopped at a limit.
Reduction restrict_to_word(const Problem& problem, const Word& word, const Budget& budget = {});
/// The last step of accepts(), for a caller that solved that problem itself. Throws Stopped.
WordAnswer lift_word_answer(const Reduction& product, Answer answer, const Options& options = {});

/// The words that a problem accepts, prepared for many questions that need no witness. Words with a
/// common prefix share the work for it. It keeps no reference to the problem, and any number of
/// threads may ask at once. Whatever takes a Budget throws Stopped at a limit.
class Language {
public:
    /// Throws Error if the problem lacks a set.
    explicit Language(const Problem& problem);

    [[nodiscard]] const Alphabet& alphabet() const;
    /// Whether each word is accepted.
    [[nodiscard]] std::vector<bool> contains(const std::vector<Word>& words,
                                             const Budget& budget = {}) const;
    /// Visits those of up to `max_length` letters, shortest first and then by their letters' bytes.
    void for_each_word(std::size_t max_length, const std::function<void(const Word&)>& visit,
                       const Budget& budget = {}) const;
    [[nodiscard]] std::uint64_t count(std::size_t max_length, const Budget& budget = {}) const;

    struct Difference {
        Word word;
        bool is_in_this = false;  ///< or else it is in the other
    };
    /// The first word, in that order, that only one of the two has.
    [[nodiscard]] std::optional<Difference> first_difference(const Language& other,
                                                             std::size_t max_length,
                                                             const Budget& budget = {}) const;

private:
    std::shared_ptr<const detail::LetterGraph> graph_;
};

/// Two rules that can fire in one configuration, of which one reads nothing or both read the same
/// letter; none if the problem is deterministic.
std::optional<std::pair<RuleId, RuleId>> find_clash(const Problem& problem);

}  // namespace pds
