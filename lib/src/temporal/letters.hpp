// What a property can see of a step. States, top symbols and labels each fall into the few classes
// that its propositions tell apart, and a letter is one class of each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "pds/temporal.hpp"

namespace pds::detail {

/// Throws Error if the automaton has an id that is out of range.
void validate(const Buchi& automaton);

enum class Letter : std::uint32_t {};

/// Class 0 satisfies no proposition. The empty stack is in it too.
enum class TopClass : std::uint32_t {};

class Letters {
public:
    /// The automaton must outlive this. Throws Error if it has a bad id, or a proposition that
    /// names nothing.
    Letters(const Problem& problem, const Buchi& automaton);

    [[nodiscard]] const Buchi& automaton() const { return *automaton_; }
    /// By TopClass.
    [[nodiscard]] const std::vector<SymbolSet>& top_classes() const { return top_classes_; }
    [[nodiscard]] TopClass class_of(SymbolId top) const {
        return TopClass{tops_.class_of(index(top))};
    }
    /// A stuck configuration leaves by no rule.
    [[nodiscard]] Letter letter(StateId state, TopClass top, std::optional<RuleId> rule) const {
        const std::size_t head = (states_.class_of(index(state)) * tops_.size()) + index(top);
        return make_id<Letter>((head * rules_.size()) + (rule ? rules_.class_of(index(*rule)) : 0));
    }
    /// The letters that differ from `letter` at most in the label.
    [[nodiscard]] std::vector<Letter> with_any_label(Letter letter) const;
    /// Whether each edge of the automaton can read `letter`.
    [[nodiscard]] std::vector<bool> enabled_edges(Letter letter) const;

private:
    /// Numbers, split by the propositions that hold of them. Each begins in class 0.
    struct Partition {
        /// `proposition` holds of `members`, which are distinct.
        void refine(std::uint32_t proposition, const std::vector<std::uint32_t>& members);
        [[nodiscard]] std::uint32_t class_of(std::size_t member) const {
            return member < classes.size() ? classes[member] : 0;
        }
        [[nodiscard]] std::size_t size() const { return satisfied.size(); }

        std::vector<std::uint32_t> classes;                        // by member
        std::vector<std::vector<std::uint32_t>> satisfied = {{}};  // by class
    };

    const Buchi* automaton_;
    Partition states_;
    Partition tops_;
    Partition rules_;
    std::vector<SymbolSet> top_classes_;
};

}  // namespace pds::detail
