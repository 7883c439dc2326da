// The answers of --list.
#include <algorithm>
#include <array>

#include "common/limits.hpp"
#include "pds/lists.hpp"
#include "pds/pairs.hpp"
#include "pdsreach/questions.hpp"

namespace pds::reach {
namespace {

using Visitor = Listing::Visitor;

Report counted(std::uint64_t count) {
    return {.result = Result::listed, .count = count};
}

Report listed(Listing listing) {
    return {.result = Result::listed, .listing = std::move(listing)};
}

Closure reachable(const Problem& problem) {
    return {problem, problem.initial_set(), {.budget = cli::budget()}};
}

Report list_states(const Problem& problem, bool count) {
    const std::vector<bool> reached = reachable(problem).states();
    if (count) return counted(std::ranges::count(reached, true));
    const auto for_each = [&problem, reached](const Visitor& visit) {
        for (std::size_t state = 0; state < reached.size(); ++state)
            if (reached[state]) visit(std::array{problem.states[make_id<StateId>(state)]});
    };
    return listed({.key = "states", .for_each = for_each});
}

Report list_heads(const Problem& problem, bool count) {
    std::vector<Head> heads = reachable(problem).heads(cli::budget());
    std::erase_if(heads, [](Head head) { return !head.top; });
    if (count) return counted(heads.size());
    const auto for_each = [&problem, heads = std::move(heads)](const Visitor& visit) {
        for (const Head head : heads)
            visit(std::array{problem.states[head.state], problem.symbols[*head.top]});
    };
    return listed({.key = "heads", .separator = ":", .for_each = for_each});
}

Report list_dead(const Problem& problem, bool count) {
    std::vector<RuleId> rules = dead_rules(problem, cli::budget());
    if (count) return counted(rules.size());
    return {.result = Result::listed, .dead_rules = std::move(rules)};
}

Report list_words(const Problem& problem, bool count, std::size_t max_length) {
    const Language language{problem};
    if (count) return counted(language.count(max_length, cli::budget()));
    const auto for_each = [language, max_length](const Visitor& visit) {
        const auto spell = [&](const Word& word) {
            visit(std::array<std::string_view, 1>{language.alphabet().spell(word)});
        };
        language.for_each_word(max_length, spell, cli::budget());
    };
    return listed({.key = "words", .quotes_names = false, .for_each = for_each});
}

Report list_pairs(const Problem& problem, bool count) {
    const Pairs pairs{problem, {.budget = cli::budget()}};
    if (count) return counted(pairs.count(cli::budget()));
    const auto for_each = [&problem, pairs](const Visitor& visit) {
        const auto from_source = [&](StateId source, std::span<const StateId> targets) {
            for (const StateId target : targets)
                visit(std::array{problem.states[source], problem.states[target]});
        };
        pairs.for_each(from_source, cli::budget());
    };
    return listed({.key = "pairs", .separator = "\t", .for_each = for_each});
}

}  // namespace

Report Asker::ask_list() const {
    switch (request_.list.value()) {
        case ListKind::states:
            return list_states(problem_, request_.count);
        case ListKind::heads:
            return list_heads(problem_, request_.count);
        case ListKind::dead:
            return list_dead(problem_, request_.count);
        case ListKind::words:
            return list_words(problem_, request_.count, request_.max_length.value());
        case ListKind::pairs:
            break;
    }
    return list_pairs(problem_, request_.count);
}

}  // namespace pds::reach
