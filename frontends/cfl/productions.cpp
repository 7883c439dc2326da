#include "cfl/productions.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace pds::cfl {
namespace {

void check_ids(const Grammar& grammar) {
    const auto is_known = [&](Grammar::Symbol symbol) {
        return index(symbol) < grammar.symbols.size();
    };
    if (grammar.starts.empty() && grammar.productions.empty())
        throw Error{"the grammar has no productions"};
    if (!std::ranges::all_of(grammar.starts, is_known) ||
        !std::ranges::all_of(grammar.productions, [&](const Grammar::Production& production) {
            return is_known(production.left) && std::ranges::all_of(production.right, is_known);
        }))
        throw Error{"a production or start has a symbol that the grammar lacks"};
}

enum class Abbreviations : std::uint8_t { families, all };

/// Replaces each nonterminal that has one short right side by it, one level deep.
bool substitute(Abbreviations kind, Productions& productions) {
    constexpr std::size_t longest = 16;
    std::vector<std::optional<RightSide>> meanings(productions.size());
    for (std::size_t at = 0; at < productions.size(); ++at) {
        const Definition& definition = productions[at];
        // The index of a plain nonterminal's production is not that of its caller's.
        if (definition.right_sides.size() == 1 &&
            definition.right_sides.front().size() <= longest &&
            (definition.is_family ||
             (kind == Abbreviations::all && !definition.is_nested &&
              std::ranges::none_of(definition.right_sides.front(), &Letter::shares_index))))
            meanings[at] = definition.right_sides.front();
    }
    bool has_changed = false;
    for (Definition& definition : productions)
        for (RightSide& right : definition.right_sides) {
            RightSide longer;
            for (const Letter& letter : right)
                if (letter.is_call() && meanings[letter.id])
                    longer.insert(longer.end(), meanings[letter.id]->begin(),
                                  meanings[letter.id]->end());
                else
                    longer.push_back(letter);
            if (longer.size() > longest || longer == right) continue;
            right = std::move(longer);
            has_changed = true;
        }
    return has_changed;
}

/// With `name_of(run)` for each run of plain nonterminals between two terminals.
template <typename NameOf>
RightSide with_nested_runs(const RightSide& right, NameOf name_of) {
    RightSide named;
    for (auto begin = right.begin(); begin != right.end();) {
        const auto end = std::ranges::find_if_not(begin, right.end(), &Letter::is_call);
        if (begin != right.begin() && begin != end && end != right.end() &&
            std::ranges::none_of(begin, end, &Letter::calls_family))
            named.push_back(name_of(RightSide{begin, end}));
        else
            named.insert(named.end(), begin, end);
        begin = end;
        if (begin != right.end()) named.push_back(*begin++);
    }
    return named;
}

/// Each call goes to `names[callee]`.
RightSide renamed(RightSide right, const std::vector<std::uint32_t>& names) {
    for (Letter& letter : right)
        if (letter.is_call()) letter.id = names[letter.id];
    return right;
}

}  // namespace

Productions to_productions(const Grammar& grammar, Terminals& terminals) {
    check_ids(grammar);
    std::vector<bool> is_defined(grammar.symbols.size());
    for (const Grammar::Production& production : grammar.productions)
        is_defined[index(production.left)] = true;

    Productions productions(1);
    std::vector<std::optional<Letter>> letters(grammar.symbols.size());
    for (std::size_t symbol = 0; symbol < letters.size(); ++symbol) {
        const std::string_view name = grammar.symbols[make_id<Grammar::Symbol>(symbol)];
        const IndexUse use = is_family(name) ? IndexUse::shares : IndexUse::none;
        if (const std::optional<Terminal> terminal = terminals.add(name, !is_defined[symbol]))
            letters[symbol] = Letter::of(*terminal, use);
        if (!is_defined[symbol]) continue;
        productions.push_back({.is_family = is_family(name)});
        if (letters[symbol]) productions.back().right_sides.push_back({*letters[symbol]});
        letters[symbol] = Letter::of(make_id<Nonterminal>(productions.size() - 1), use);
    }

    const auto add = [&](Definition& definition, std::span<const Grammar::Symbol> symbols) {
        RightSide right;
        for (const Grammar::Symbol symbol : symbols) {
            if (!letters[index(symbol)]) return;
            right.push_back(*letters[index(symbol)]);
        }
        definition.right_sides.push_back(std::move(right));
    };
    for (const Grammar::Production& production : grammar.productions)
        add(productions[letters[index(production.left)]->id], production.right);
    for (const Grammar::Symbol& start : grammar.starts) add(productions.front(), {&start, 1});
    if (grammar.starts.empty()) add(productions.front(), {&grammar.productions.front().left, 1});
    return productions;
}

// Moore's refinement. A class goes by its first member, and the start is alone in its own.
void merge_equal_nonterminals(Productions& productions, Meter& meter) {
    constexpr std::size_t most_passes = 16;  // a long chain of nonterminals takes one for each
    std::vector<std::uint32_t> classes(productions.size(), 1);
    classes.front() = 0;
    for (std::size_t pass = 0; pass < most_passes; ++pass) {
        std::map<std::pair<bool, std::set<RightSide>>, std::uint32_t> known;
        std::vector<std::uint32_t> refined(productions.size());
        for (std::uint32_t at = 1; at < productions.size(); ++at) {
            std::set<RightSide> rights;
            for (const RightSide& right : productions[at].right_sides)
                rights.insert(renamed(right, classes));
            meter.tick(1 + rights.size());
            refined[at] =
                known.try_emplace({productions[at].is_family, std::move(rights)}, at).first->second;
        }
        if (known.size() + 1 == productions.size()) return;
        if (std::exchange(classes, refined) != refined) continue;
        for (Definition& definition : productions)
            for (RightSide& right : definition.right_sides) right = renamed(right, classes);
        return;
    }
}

// Nesting that is plain to see is named first, since an abbreviation inside it may bring terminals.
void name_nested_runs(Productions& productions) {
    constexpr std::size_t most_passes = 8;  // abbreviations may form a cycle
    std::map<RightSide, Nonterminal> names;
    for (const Abbreviations kind : {Abbreviations::families, Abbreviations::all}) {
        for (std::size_t pass = 0; pass < most_passes && substitute(kind, productions);) ++pass;
        Productions added;
        const auto name_of = [&](const RightSide& run) {
            if (run.size() == 1 && productions[run.front().id].is_nested) return run.front();
            const auto [known, is_new] =
                names.try_emplace(run, make_id<Nonterminal>(productions.size() + added.size()));
            if (is_new) added.push_back({.right_sides = {run}, .is_nested = true});
            return Letter::of(known->second, IndexUse::none);
        };
        for (Definition& definition : productions)
            for (RightSide& right : definition.right_sides)
                if (!definition.is_nested) right = with_nested_runs(right, name_of);
        productions.insert(productions.end(), added.begin(), added.end());
    }
}

}  // namespace pds::cfl
