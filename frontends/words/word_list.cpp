#include "pds/word_list.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "text/lexical.hpp"
#include "text/messages.hpp"
#include "text/output.hpp"

namespace pds {
namespace {

std::optional<bool> expectation(std::string_view text) {
    if (text::is_keyword(text, "accept") || text::is_keyword(text, "accepted")) return true;
    if (text::is_keyword(text, "reject") || text::is_keyword(text, "rejected")) return false;
    return std::nullopt;
}

/// A field of RFC 4180.
std::string field(std::string_view text) {
    if (text.find_first_of("\",;") == std::string_view::npos) return text::visible(text);
    std::string quoted = "\"";
    for (const char byte : text::visible(text)) quoted.append(byte == '"' ? 2 : 1, byte);
    return quoted + '"';
}

/// `./` names the same file, and begins neither a number nor a formula.
std::string file_field(std::string_view file) {
    const bool is_text = file.starts_with('/') || file.starts_with("./") ||
                         file.starts_with("../") ||
                         (!file.empty() && std::isalpha(static_cast<unsigned char>(file[0])) != 0);
    return field((is_text ? "" : "./") + std::string{file});
}

std::string_view verdict(bool accepts) {
    return accepts ? "accept" : "reject";
}

}  // namespace

WordList::WordList(Source source, const WarningHandler& on_warning) : source_(std::move(source)) {
    text::Warnings warnings{source_, on_warning};
    text::for_each_line(source_.text(), [&](std::string_view line, std::size_t /*number*/) {
        if (text::trim(line).empty()) return;

        Entry& entry = entries_.emplace_back(Entry{line.substr(0, line.find('\t'))});
        const std::string_view stated = text::trim(line.substr(entry.text.size()));
        const std::size_t gap = line.find_last_of(" ,;");
        if (const std::optional<bool> expected = expectation(stated))
            entry.should_accept = *expected;
        else if (!stated.empty())
            entry.error = InputError{source_.diagnose(
                stated.data(), "expected 'accept' or 'reject', found " + text::shown(stated))};
        else if (gap != std::string_view::npos && expectation(line.substr(gap + 1)))
            warnings.add("no tab", &line[gap], [&] {
                return text::shown(line.substr(gap + 1)) +
                       " is read as part of the word, since no tab comes before it";
            });
    });
    if (entries_.empty()) source_.fail("there is no word; write the empty one as ε");
    warnings.report();
}

std::vector<WordList::Outcome> WordList::test(const Problem& problem, const Budget& budget,
                                              const WarningHandler& on_warning) const {
    const Language language{problem};
    text::Warnings warnings{source_, on_warning};
    std::vector<Outcome> outcomes;
    std::vector<Word> words;
    for (const Entry& entry : entries_) {
        Outcome& outcome = outcomes.emplace_back(Outcome{.error = entry.error});
        try {
            outcome.word = language.alphabet().split(entry.text);
        } catch (const Error& error) {
            outcome.error = InputError{source_.diagnose(entry.text.data(), error.what())};
        }
        words.push_back(outcome.word);
        // A word that should be rejected may well have a wrong letter on purpose.
        if (!warnings.wanted() || !entry.should_accept) continue;
        for (const std::string& miss : language.alphabet().near_misses(outcome.word))
            warnings.add("near miss", entry.text.data(), [&miss] { return miss; });
    }
    warnings.report();
    const std::vector<bool> accepted = language.contains(words, budget);
    for (std::size_t at = 0; at < outcomes.size(); ++at) outcomes[at].accepted = accepted[at];
    return outcomes;
}

void WordList::write_heading(const Sink& sink) const {
    text::Output out{sink};
    out << "automaton,right,wrong";
    // The quotes show, so that 007 keeps its zeros, a space can be seen, and =a is no formula.
    for (const Entry& entry : entries_) out << ',' << field(fmt::format("\"{}\"", entry.text));
    out << "\nexpected," << entries_.size() << ",0";
    for (const Entry& entry : entries_)
        out << ',' << (entry.error ? "error" : verdict(entry.should_accept));
    (out << '\n').flush();
}

void WordList::write_row(std::string_view file, const std::vector<Outcome>& outcomes,
                         const Sink& sink) const {
    std::size_t right = 0;
    std::string cells;
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
        const Outcome& outcome = outcomes[at];
        const bool is_right = !outcome.error && outcome.accepted == entries_.at(at).should_accept;
        if (is_right) ++right;
        cells += outcome.error || is_right ? "," : ",WRONG: ";
        cells += outcome.error ? "error" : verdict(outcome.accepted);
    }
    sink(fmt::format("{},{},{}{}\n", file_field(file), right, outcomes.size() - right, cells));
}

void WordList::write_empty_row(std::string_view file, std::string_view why, const Sink& sink) {
    sink(fmt::format("{0},{1},{1}\n", file_field(file), why));
}

}  // namespace pds
