// Many words against one automaton: a walk over the tree of their prefixes.

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <span>

#include "pds/word.hpp"
#include "words/prefix_reader.hpp"

namespace pds {
namespace {

using detail::PrefixReader;
using Prefix = std::vector<std::string_view>;

/// Asking whether a prefix can still be finished costs about as much as trying so many more
/// letters.
constexpr std::size_t letters_to_look_ahead = 4;

/// Visits, in the order of a dictionary, prefixes of up to `max_length` letters, with the readers
/// at them. Among them is each word that some reader accepts. `visit` may lower `max_length`.
void walk(std::span<PrefixReader> readers, const std::size_t& max_length, const Budget& budget,
          const std::function<void(const Prefix&)>& visit) {
    struct Branch {
        std::size_t after;  // letters
        std::string_view letter;
        bool has_siblings;
    };
    std::vector<Branch> pending;
    Prefix prefix;
    std::vector<std::string_view> next;
    const auto enter = [&] {
        visit(prefix);
        if (prefix.size() >= max_length) return;
        next.clear();
        for (const PrefixReader& reader : readers) reader.add_next_letters(next);
        std::ranges::sort(next, std::greater{});
        next.erase(std::ranges::unique(next).begin(), next.end());
        for (const std::string_view letter : next)
            pending.push_back({prefix.size(), letter, next.size() > 1});
    };
    const auto can_finish = [&](const PrefixReader& reader) {
        return reader.graph().can_finish(reader.configurations(), max_length - prefix.size(),
                                         budget);
    };

    for (PrefixReader& reader : readers) reader.cut_to(0);
    for (enter(); !pending.empty();) {
        const Branch branch = pending.back();
        pending.pop_back();
        if (branch.after >= max_length) continue;
        prefix.resize(branch.after);
        prefix.push_back(branch.letter);
        for (PrefixReader& reader : readers) {
            reader.cut_to(branch.after);
            reader.read(branch.letter);
        }
        if (!branch.has_siblings || max_length - prefix.size() < letters_to_look_ahead ||
            std::ranges::any_of(readers, can_finish))
            enter();
    }
}

/// The next bound of an iterative deepening. It grows geometrically, for the sake of languages with
/// few words, and slowly, for the sake of those with exponentially many.
std::size_t deepened(std::size_t length, std::size_t max_length) {
    return length + std::min(max_length - length, 1 + (length / 8));
}

}  // namespace

Language::Language(const Problem& problem)
    : graph_(std::make_shared<const detail::LetterGraph>(problem)) {}

const Alphabet& Language::alphabet() const {
    return graph_->alphabet();
}

std::vector<bool> Language::contains(const std::vector<Word>& words, const Budget& budget) const {
    std::vector<std::size_t> order(words.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order,
                      [&words](std::size_t a, std::size_t b) { return words[a] < words[b]; });
    Meter meter{budget};
    meter.begin("words");
    PrefixReader reader{*graph_, meter};
    std::vector<bool> accepted(words.size());
    std::span<const std::string> previous;
    for (const std::size_t at : order) {
        const std::span<const std::string> word = words[at];
        const std::size_t shared = std::ranges::mismatch(word, previous).in1 - word.begin();
        reader.cut_to(shared);
        for (const std::string& letter : word.subspan(shared)) reader.read(letter);
        accepted[at] = reader.accepts();
        previous = word;
    }
    return accepted;
}

void Language::for_each_word(std::size_t max_length, const std::function<void(const Word&)>& visit,
                             const Budget& budget) const {
    Meter meter{budget};
    meter.begin("words");
    PrefixReader reader{*graph_, meter};
    for (std::size_t shortest = 0, longest = 0;; longest = deepened(longest, max_length)) {
        std::map<std::size_t, std::vector<Prefix>> longer;  // than `shortest`, so they must wait
        detail::HeldMemory memory{meter};
        std::size_t bytes = 0;
        walk({&reader, 1}, longest, budget, [&](const Prefix& word) {
            if (word.size() < shortest || !reader.accepts()) return;
            if (word.size() == shortest) {
                visit({word.begin(), word.end()});
                return;
            }
            longer[word.size()].push_back(word);
            memory.set(bytes += sizeof(Prefix) + detail::bytes_of(word));
        });
        for (const auto& [length, words] : longer)
            for (const Prefix& word : words) visit({word.begin(), word.end()});
        if (longest == max_length) return;
        shortest = longest + 1;
    }
}

std::uint64_t Language::count(std::size_t max_length, const Budget& budget) const {
    Meter meter{budget};
    meter.begin("words");
    PrefixReader reader{*graph_, meter};
    std::uint64_t count = 0;
    walk({&reader, 1}, max_length, budget,
         [&](const Prefix&) { count += reader.accepts() ? 1 : 0; });
    return count;
}

std::optional<Language::Difference> Language::first_difference(const Language& other,
                                                               std::size_t max_length,
                                                               const Budget& budget) const {
    Meter meter{budget};
    meter.begin("words");
    std::array<PrefixReader, 2> readers{{{*graph_, meter}, {*other.graph_, meter}}};
    std::optional<Difference> first;
    for (std::size_t shortest = 0, longest = 0;; longest = deepened(longest, max_length)) {
        std::size_t bound = longest;
        walk(readers, bound, budget, [&](const Prefix& word) {
            if (word.size() < shortest) return;
            const bool is_in_this = readers[0].accepts();
            if (is_in_this == readers[1].accepts()) return;
            first = {{word.begin(), word.end()}, is_in_this};
            bound = word.size() == shortest ? 0 : word.size() - 1;
        });
        if (first || longest == max_length) return first;
        shortest = longest + 1;
    }
}

}  // namespace pds
