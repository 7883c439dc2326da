// From an automaton to regular expressions, by state elimination (Brzozowski and McCluskey, 1963).
// Nodes with one way in and one way out go first, which gives back most expressions as written.
#include "native/set_writer.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "text/lexical.hpp"

namespace pds::native {
namespace {

struct Regex {
    enum class Binding : std::uint8_t { choice, sequence, operand };

    std::string text;  ///< empty for the empty word
    Binding binding = Binding::operand;
    std::size_t depth = 0;
};

Regex at_least(Regex::Binding binding, Regex regex) {
    if (regex.binding >= binding) return regex;
    return {fmt::format("({})", regex.text), Regex::Binding::operand, regex.depth + 1};
}

Regex with_postfix(Regex regex, char postfix) {
    if (regex.text.empty()) return regex;
    regex = at_least(Regex::Binding::operand, std::move(regex));
    return {regex.text + postfix, Regex::Binding::sequence, regex.depth};
}

Regex join(Regex::Binding binding, Regex first, const Regex& second) {
    first = at_least(binding, std::move(first));
    const Regex last = at_least(binding, second);
    first.text.append(binding == Regex::Binding::choice ? " | " : " ").append(last.text);
    return {std::move(first.text), binding, std::max(first.depth, last.depth)};
}

Regex sequence(Regex first, const Regex& second) {
    if (first.text.empty()) return second;
    if (second.text.empty()) return first;
    return join(Regex::Binding::sequence, std::move(first), second);
}

Regex choice(Regex first, const Regex& second) {
    if (first.text.empty()) return with_postfix(second, '?');
    if (second.text.empty()) return with_postfix(std::move(first), '?');
    return join(Regex::Binding::choice, std::move(first), second);
}

Regex spell(const Problem& problem, std::optional<SymbolSet> symbols) {
    if (!symbols) return {};
    // PDAAAL's automata can only list symbols, and often list nearly all.
    constexpr std::size_t short_list = 8;
    const std::size_t alphabet = problem.symbols.size();
    if (!symbols->is_complement() && symbols->listed().size() > std::max(short_list, alphabet / 2))
        symbols =
            SymbolSet::all_but(SymbolSet::all_but(symbols->members(alphabet)).members(alphabet));
    if (*symbols == SymbolSet::all()) return {"."};
    const std::string list = spell_list(problem.symbols, symbols->listed());
    if (symbols->single()) return {list};
    return {(symbols->is_complement() ? "[^" : "[") + list + ']'};
}

/// A graph with an expression on each edge, and a budget of bytes for making more.
class RegexGraph {
public:
    explicit RegexGraph(std::size_t size) : leaving_(size), entering_(size) {}

    void add(std::size_t from, Regex regex, std::size_t to) {
        constexpr std::size_t growth = 16;
        budget_ += growth * cost(regex);
        merge(from, std::move(regex), to);
    }

    /// Replaces the paths through the first `count` nodes by edges. False if that is over budget.
    bool eliminate_first(std::size_t count) {
        for (std::size_t next = 0; next < count; ++next) {
            for (std::vector pending{next}; !pending.empty();) {
                const std::size_t node = pending.back();
                pending.pop_back();
                if (node > next || !is_passage(node)) continue;
                for (const auto& edge : leaving_[node]) pending.push_back(edge.first);
                pending.insert(pending.end(), entering_[node].begin(), entering_[node].end());
                if (!eliminate(node)) return false;
            }
        }
        for (std::size_t node = 0; node < count; ++node)
            if (!eliminate(node)) return false;
        return true;
    }

    [[nodiscard]] const std::map<std::size_t, Regex>& leaving(std::size_t node) const {
        return leaving_[node];
    }

private:
    [[nodiscard]] bool is_passage(std::size_t node) const {
        const std::size_t edges = leaving_[node].contains(node) ? 2 : 1;
        return leaving_[node].size() == edges && entering_[node].size() == edges;
    }

    bool eliminate(std::size_t node) {
        std::map<std::size_t, Regex> onward = std::exchange(leaving_[node], {});
        for (const auto& edge : onward) entering_[edge.first].erase(node);
        if (auto loop = onward.extract(node)) {
            const Regex repeated = with_postfix(std::move(loop.mapped()), '*');
            for (auto& [to, regex] : onward) {
                if (!spend(repeated)) return false;
                regex = sequence(repeated, regex);
            }
        }
        for (const std::size_t from : std::exchange(entering_[node], {})) {
            Regex before = std::move(leaving_[from].extract(node).mapped());
            std::size_t uses = onward.size();
            for (const auto& [to, after] : onward) {
                const bool last = --uses == 0;  // so a chain grows in place, in linear time
                if (!spend(after) || (!last && !spend(before))) return false;
                merge(from, sequence(last ? std::exchange(before, {}) : before, after), to);
            }
        }
        return true;
    }

    static std::size_t cost(const Regex& regex) { return regex.text.size() + 1; }

    bool spend(const Regex& regex) {
        spent_ += cost(regex);
        return spent_ <= budget_ && deepest_ <= text::max_nesting;
    }

    void merge(std::size_t from, Regex regex, std::size_t to) {
        const auto [edge, is_new] = leaving_[from].try_emplace(to);
        edge->second = is_new ? std::move(regex) : choice(std::move(edge->second), regex);
        deepest_ = std::max(deepest_, edge->second.depth);
        entering_[to].insert(from);
    }

    std::vector<std::map<std::size_t, Regex>> leaving_;
    std::vector<std::set<std::size_t>> entering_;
    std::size_t budget_ = 1000;
    std::size_t spent_ = 0;
    std::size_t deepest_ = 0;
};

std::string spell_states(const Problem& problem,
                         const std::vector<std::optional<StateId>>& starts) {
    std::vector<StateId> states;
    for (const std::optional<StateId> state : starts) {
        if (!state) return ".";
        states.push_back(*state);
    }
    const std::string list = spell_list<StateId>(problem.states, states);
    return states.size() == 1 ? list : '[' + list + ']';
}

}  // namespace

std::optional<std::string> spell_set(const Problem& problem, const ConfigSet& set,
                                     std::string_view keyword) {
    std::map<SetNode, std::vector<std::optional<StateId>>> starts;
    for (const ConfigSet::Start& start : set.starts()) starts[start.node].push_back(start.state);

    // After the set's nodes come a sink, and a source for each node at which some state starts.
    const std::size_t sink = set.node_count();
    RegexGraph graph{sink + 1 + starts.size()};
    for (const ConfigSet::Edge& edge : set.edges())
        graph.add(index(edge.from), spell(problem, edge.symbols), index(edge.to));
    for (const SetNode node : set.accepting()) graph.add(index(node), {}, sink);
    std::size_t source = sink;
    for (const auto& start : starts) graph.add(++source, {}, index(start.first));
    if (!graph.eliminate_first(sink)) return std::nullopt;

    std::string lines;
    source = sink;
    for (const auto& start : starts) {
        for (const auto& [to, regex] : graph.leaving(++source)) {
            if (regex.depth > text::max_nesting) return std::nullopt;
            lines.append(keyword).append(" ").append(spell_states(problem, start.second));
            lines.append(" <").append(regex.text).append(">\n");
        }
    }
    return lines.empty() ? std::string{keyword} + " [] <>  # the empty set\n" : lines;
}

}  // namespace pds::native
