// Between words and their text.

#include <algorithm>
#include <set>

#include "pds/brief.hpp"
#include "pds/propositions.hpp"
#include "pds/spell.hpp"
#include "pds/word.hpp"
#include "words/letters.hpp"

namespace pds {
namespace {

using text::first_character;

constexpr std::string_view white_space = " \t\n\v\f\r";

/// Takes a letter in double quotes off `text`. A backslash escapes a quote or a backslash.
std::string take_quoted(std::string_view& text) {
    std::string letter;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '"') {
            text.remove_prefix(at + 1);
            return letter;
        }
        if (text.substr(at, 2) == R"(\")" || text.substr(at, 2) == R"(\\)") ++at;
        letter += text[at];
    }
    throw Error{"the word has a '\"' that is never closed"};
}

bool names_empty_word(std::string_view text) {
    return text == "ε" || text == "λ";
}

}  // namespace

Alphabet::Alphabet(const Problem& problem)
    : labels_are_strings_(problem.conventions.labels_are_strings) {
    const Names<> labels = labels_of(problem);
    Word all;
    for (std::size_t at = 0; at < labels.size(); ++at)
        for (std::string& letter : letters_of(labels[at])) all.push_back(std::move(letter));
    std::ranges::sort(all);
    for (const std::string& letter : all) letters_.intern(letter);
    for (std::size_t at = 0; at < problem.rule_count() && runs_together_; ++at) {
        const std::string label = problem.label(rule_at(at));
        runs_together_ = first_character(label) == label;
    }
}

Word Alphabet::letters_of(std::string_view label) const {
    const std::vector<std::string_view> letters = detail::letters_in(label, labels_are_strings_);
    return {letters.begin(), letters.end()};
}

/// Of a text that is not empty and has no white space, and is not in quotes.
std::string_view Alphabet::first_letter(std::string_view text) const {
    if (!runs_together_) return text;
    const std::string_view mirror = text.substr(0, 1 + first_character(text.substr(1)).size());
    return text.front() == '~' && has(mirror) ? mirror : first_character(text);
}

Word Alphabet::split(std::string_view text) const {
    Word word;
    bool has_quotes = false;
    if (labels_are_strings_) word = letters_of(std::exchange(text, {}));
    std::string_view token;  // the text up to its first white space
    while (!text.empty()) {
        if (token.empty()) token = text.substr(0, text.find_first_of(white_space));
        if (token.empty()) {
            text.remove_prefix(1);
        } else if (token.front() == '"' && !has(first_letter(token))) {
            if (std::string letter = take_quoted(text); !letter.empty())
                word.push_back(std::move(letter));
            has_quotes = true;
            token = {};
        } else {
            const std::size_t size = word.emplace_back(first_letter(token)).size();
            text.remove_prefix(size);
            token.remove_prefix(size);
        }
    }
    if (word.size() == 1 && !has_quotes && names_empty_word(word.front()) && !has(word.front()))
        word.clear();
    return word;
}

std::string Alphabet::spell(const Word& word) const {
    if (word.empty()) return has("ε") ? "" : "ε";
    std::string text;
    for (const std::string& letter : word) {
        if (labels_are_strings_) {
            text += letter;
            continue;
        }
        if (!text.empty() && (!runs_together_ || letter.starts_with('~') || text.ends_with('~') ||
                              first_character(letter) != letter))
            text += ' ';
        const bool is_plain = !letter.empty() &&
                              letter.find_first_of(white_space) == std::string::npos &&
                              first_letter(letter) == letter &&
                              (has(letter) || (letter.front() != '"' && !names_empty_word(letter)));
        text += is_plain ? letter : quote_label(letter);
    }
    return text;
}

std::vector<std::string> Alphabet::near_misses(const Word& word) const {
    constexpr std::size_t most_looked_up = 100;  // each takes a pass over the letters
    std::vector<std::string> warnings;
    std::set<std::string_view> unread;
    for (const std::string& letter : word) {
        if (has(letter) || unread.size() == most_looked_up || !unread.insert(letter).second)
            continue;
        const std::string suggestion = did_you_mean(letter, {letters_});
        if (!suggestion.empty())
            warnings.push_back(
                std::string{"no rule reads '"}.append(letter).append("'" + suggestion));
    }
    return warnings;
}

Word word_of(const Problem& problem, const Witness& run, std::size_t limit) {
    const auto reads = [&problem](RuleId rule) { return !problem.label(rule).empty(); };
    Word word;
    for (const NumberedStep& step : steps_where(run, reads, {limit})) {
        const std::string label = problem.label(step.rule);
        for (const std::string_view letter :
             detail::letters_in(label, problem.conventions.labels_are_strings))
            if (word.size() < limit) word.emplace_back(letter);
    }
    return word;
}

}  // namespace pds
