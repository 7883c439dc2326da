// Acceptance is reachability in the product of the system with the word's positions. Saturation
// decides that, so loops that push and read nothing do no harm.

#include "pds/word.hpp"

#include <algorithm>
#include <utility>

#include "pds/closure.hpp"
#include "pds/sets.hpp"

#include "transform/rules.hpp"
#include "words/letters.hpp"

namespace pds {
namespace {

enum class Extent : std::uint8_t {
    /// Every rule of each state that the labels alone lead to, with names. Certificates rest on
    /// this product, so it is plain, and must stay as it is.
    whole_states,
    /// Only the rules of heads that may be reachable, where that can spare many.
    possible_heads,
};

/// A state with no more rules than this is copied faster than its heads are found.
constexpr std::size_t rules_to_copy_blindly = 16;

class WordProduct {
public:
    WordProduct(const Problem& problem, const Word& word, Extent extent, Meter& meter)
        : problem_(&problem), word_(&word), extent_(extent), builder_(problem, meter, namer()) {
        if (std::ranges::any_of(word, &std::string::empty))
            throw Error{"a letter of the word is empty"};
        for (const std::string& letter : word) letter_at_.push_back(letters_.intern(letter) + 1);
        index_rules();
    }

    Reduction build(const ConfigSet& initial, const ConfigSet& target) {
        builder_.start(initial, {0});
        if (!goes_by_head_)
            builder_.explore([this](StateId from) { add_rules(from, std::nullopt); });
        else
            builder_.explore_heads(
                [this](StateId from, std::optional<SymbolId> top) { add_rules(from, top); },
                [this](StateId from) { return rules_.tops(builder_.control(from).origin); });
        builder_.problem().target =
            builder_.lower(target, [this](Tag read) { return read == word_->size(); });
        return builder_.finish();
    }

private:
    static constexpr std::uint32_t no_letter = 0;
    using Key = detail::RuleIndex::Key;  // with the first letter of the label

    [[nodiscard]] ProductBuilder::Namer namer() const {
        if (extent_ != Extent::whole_states) return {};
        return [&states = problem_->states](Control control) {
            return std::string{states[control.origin]} + '@' + std::to_string(control.tag);
        };
    }

    /// None if the word lacks the rule's first letter.
    [[nodiscard]] std::optional<Key> key_of(RuleId id) const {
        const Key key{goes_by_head_ ? detail::top_of(problem_->rule(id)) : std::nullopt, no_letter};
        const std::string label = problem_->label(id);
        if (label.empty()) return key;
        const std::optional<std::uint32_t> number = letters_.find(
            problem_->conventions.labels_are_strings ? text::first_character(label) : label);
        return number ? std::optional{Key{key.top, *number + 1}} : std::nullopt;
    }

    void index_rules() {
        const detail::Buckets<RuleId> by_state = detail::rules_by_state(*problem_);
        for (std::size_t state = 0; state < by_state.key_count(); ++state)
            goes_by_head_ |=
                extent_ == Extent::possible_heads && by_state[state].size() > rules_to_copy_blindly;
        rules_ = {by_state, [this](RuleId id) { return key_of(id); }};
    }

    /// Where the word stands after `label`, if it goes on with that.
    [[nodiscard]] std::optional<Tag> read_past(std::string_view label, Tag read) const {
        for (; !label.empty(); ++read) {
            if (read == word_->size() || !label.starts_with((*word_)[read])) return std::nullopt;
            label.remove_prefix((*word_)[read].size());
        }
        return read;
    }

    void add_rules(StateId from, std::optional<SymbolId> top) {
        const Control here = builder_.control(from);
        const auto add_reading = [&](std::uint32_t letter) {
            for (const auto& [key, rule] : rules_.leaving(here.origin, {top, letter}))
                if (const std::optional<Tag> read = read_past(problem_->label(rule), here.tag))
                    builder_.copy_rule(rule, from,
                                       builder_.state({problem_->rule(rule).to, *read}));
        };
        add_reading(no_letter);
        if (here.tag < word_->size()) add_reading(letter_at_[here.tag]);
    }

    const Problem* problem_;
    const Word* word_;
    Extent extent_;
    bool goes_by_head_ = false;
    ProductBuilder builder_;
    Names<> letters_;
    std::vector<std::uint32_t> letter_at_;  // by position: its number in letters_, plus one
    detail::RuleIndex rules_;
};

Reduction product_between(const Problem& problem, const ConfigSet& initial, const ConfigSet& target,
                          const Word& word, Extent extent, const Budget& budget) {
    Meter meter{budget};
    meter.begin("product");
    return WordProduct{problem, word, extent, meter}.build(initial, target);
}

Rejection explain_rejection(const Reduction& product, const Budget& budget) {
    const Closure reached{product.problem, product.problem.initial_set(), {.budget = budget}};
    const std::vector<bool> is_reached = reached.states();
    Rejection rejection;
    for (std::size_t at = 0; at < is_reached.size(); ++at)
        if (is_reached[at])
            rejection.letters_read =
                std::max<std::size_t>(rejection.letters_read, product.controls[at].tag);

    ConfigSet furthest = ConfigSet::everything().without_starts();
    for (std::size_t at = 0; at < is_reached.size(); ++at) {
        if (!is_reached[at] || product.controls[at].tag != rejection.letters_read) continue;
        rejection.states.push_back(product.controls[at].origin);
        furthest.add_start(make_id<StateId>(at), SetNode{0});
    }
    std::ranges::sort(rejection.states);

    const ConfigSet stuck = detail::stuck_configurations(product.problem);
    std::optional<Witness> run = reached.witness_to(intersection(stuck, furthest, budget), budget);
    if (!run) run = reached.witness_to(furthest, budget);
    if (run) rejection.run = product.lift(*run);
    return rejection;
}

}  // namespace

Reduction restrict_to_word(const Problem& problem, const Word& word, const Budget& budget) {
    const ConfigSet& initial = problem.initial_set();
    return product_between(problem, initial, problem.target_set(), word, Extent::whole_states,
                           budget);
}

WordAnswer lift_word_answer(const Reduction& product, Answer answer, const Options& options) {
    WordAnswer lifted{std::move(answer)};
    if (lifted.witness) lifted.witness = product.lift(*lifted.witness);
    if (lifted.verdict == Verdict::unreachable && options.want_witness)
        lifted.rejection = explain_rejection(product, options.budget);
    return lifted;
}

WordAnswer accepts(const Problem& problem, const Word& word, const Options& options) {
    const ConfigSet& initial = problem.initial_set();
    return accepts(problem, initial, problem.target_set(), word, options);
}

WordAnswer accepts(const Problem& problem, const ConfigSet& initial, const ConfigSet& target,
                   const Word& word, const Options& options) {
    if (options.engine == Engine::fold)
        throw Error{"the fold engine cannot read a word, since reading cannot be undone"};
    WordAnswer answer;
    const std::optional<StopReason> reason = run_to_limit([&] {
        const Extent extent =
            options.want_invariant ? Extent::whole_states : Extent::possible_heads;
        const Reduction product =
            product_between(problem, initial, target, word, extent, options.budget);
        answer = lift_word_answer(product, solve(product.problem, options), options);
    });
    if (reason) return {{.engine = options.engine, .reason = reason}};
    return answer;
}

}  // namespace pds
