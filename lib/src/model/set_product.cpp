// Intersection and difference. Both walk the automaton of one set beside another automaton: that of
// the second set, or its subset construction with acceptance reversed. Only what is reached is
// made.

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "pds/sets.hpp"
#include "support/numbering.hpp"
#include "support/pair_map.hpp"

namespace pds {
namespace {

using detail::bytes_of;
using detail::pair_key;
using detail::PairMap;

/// What one node of the second automaton does, with a look-up for edges that read one symbol.
struct Moves {
    bool accepts = false;
    std::vector<SetNode> reading_nothing;
    std::multimap<SymbolId, SetNode> reading_one;
    std::vector<std::pair<SymbolSet, SetNode>> reading_several;

    void add(const std::optional<SymbolSet>& symbols, SetNode to) {
        if (!symbols)
            reading_nothing.push_back(to);
        else if (const std::optional<SymbolId> symbol = symbols->single())
            reading_one.emplace(*symbol, to);
        else
            reading_several.emplace_back(*symbols, to);
    }

    /// Calls `visit(SymbolSet, SetNode)` on what each edge reads of `symbols`.
    template <typename Visit>
    void for_each_reading(const SymbolSet& symbols, Visit visit) const {
        if (symbols.is_complement()) {
            for (const auto& [symbol, to] : reading_one)
                if (symbols.contains(symbol)) visit(SymbolSet::of({symbol}), to);
        } else {
            for (const SymbolId symbol : symbols.listed())
                for (auto [at, end] = reading_one.equal_range(symbol); at != end; ++at)
                    visit(SymbolSet::of({symbol}), at->second);
        }
        for (const auto& [read, to] : reading_several)
            if (SymbolSet both = intersection(read, symbols); both != SymbolSet{})
                visit(std::move(both), to);
    }
};

/// The nodes at which a set starts, by state.
class Starts {
public:
    explicit Starts(const ConfigSet& set) {
        for (const ConfigSet::Start& start : set.starts()) nodes_.emplace(start.state, start.node);
    }

    [[nodiscard]] std::vector<SetNode> of(StateId state) const {
        std::vector<SetNode> found;
        for (const std::optional<StateId> key : {std::optional{state}, std::optional<StateId>{}})
            for (auto [at, end] = nodes_.equal_range(key); at != end; ++at)
                found.push_back(at->second);
        return found;
    }

private:
    std::multimap<std::optional<StateId>, SetNode> nodes_;
};

/// The complete deterministic automaton for the stacks that a set's nodes do not accept.
class Complement {
public:
    Complement(const ConfigSet& set, Meter& meter)
        : set_(&set), meter_(&meter), seen_(set.node_count()) {}

    /// The node for `members` and all that empty edges lead to from them.
    SetNode node_for(std::vector<SetNode> members) {
        std::vector<SetNode> closed;
        while (!members.empty()) {
            const SetNode node = members.back();
            members.pop_back();
            if (seen_[index(node)]) continue;
            seen_[index(node)] = true;
            closed.push_back(node);
            for (const ConfigSet::Edge& edge : set_->leaving(node))
                if (!edge.symbols) members.push_back(edge.to);
        }
        for (const SetNode node : closed) seen_[index(node)] = false;
        std::ranges::sort(closed);
        meter_->tick(closed.size());
        const std::size_t known = subsets_.size();
        const SetNode node = subsets_.id_of(closed);
        constexpr std::size_t bytes_each = 48;
        if (subsets_.size() > known) meter_->hold(bytes_each + bytes_of(closed));
        return node;
    }

    /// Symbols that no edge lists all behave alike, so only the listed ones are tried.
    Moves moves(SetNode subset) {
        Moves moves{.accepts = true};
        std::vector<std::pair<SymbolId, const ConfigSet::Edge*>> listed;
        std::vector<const ConfigSet::Edge*> open;  // those that read all but some
        for (const SetNode node : subsets_[subset]) {
            moves.accepts &= !set_->accepts(node);
            for (const ConfigSet::Edge& edge : set_->leaving(node)) {
                if (!edge.symbols) continue;
                if (edge.symbols->is_complement()) open.push_back(&edge);
                for (const SymbolId symbol : edge.symbols->listed())
                    listed.emplace_back(symbol, &edge);
            }
        }
        if (!std::ranges::is_sorted(listed)) std::ranges::sort(listed);

        std::vector<SymbolId> tried;
        std::map<SetNode, std::vector<SymbolId>> leading_to;
        std::vector<SetNode> next;
        std::vector<SetNode> previous;  // symbols in a row mostly lead to the same nodes
        std::vector<SymbolId>* alike = nullptr;
        for (std::size_t at = 0; at < listed.size(); std::swap(next, previous)) {
            const SymbolId symbol = tried.emplace_back(listed[at].first);
            next.clear();
            for (; at < listed.size() && listed[at].first == symbol; ++at)
                if (!listed[at].second->symbols->is_complement())
                    next.push_back(listed[at].second->to);
            for (const ConfigSet::Edge* edge : open)
                if (edge->symbols->contains(symbol)) next.push_back(edge->to);
            if (alike == nullptr || next != previous) alike = &leading_to[node_for(next)];
            alike->push_back(symbol);
        }
        for (auto& [to, symbols] : leading_to) moves.add(SymbolSet::of(std::move(symbols)), to);
        std::vector<SetNode> otherwise;
        otherwise.reserve(open.size());
        for (const ConfigSet::Edge* edge : open) otherwise.push_back(edge->to);
        moves.add(SymbolSet::all_but(std::move(tried)), node_for(std::move(otherwise)));
        return moves;
    }

private:
    const ConfigSet* set_;
    Meter* meter_;
    std::vector<bool> seen_;                                    // all false between calls
    detail::Numbering<SetNode, std::vector<SetNode>> subsets_;  // the nodes of this automaton
};

/// The pairs of a node of one set and a node of the second automaton.
class NodePairs {
public:
    void add_start(std::optional<StateId> state, SetNode first, SetNode second) {
        product_.add_start(state, node_for(first, second));
    }

    ConfigSet build(const ConfigSet& set, const std::function<Moves(SetNode)>& moves_of,
                    Meter& meter) {
        std::map<SetNode, Moves> known;
        for (std::size_t at = 0; at < pairs_.size(); ++at) {
            const auto from = make_id<SetNode>(at);
            const auto [first, second] = pairs_[at];
            const auto [entry, is_new] = known.try_emplace(second);
            if (is_new) entry->second = moves_of(second);
            const Moves& moves = entry->second;
            const auto add = [&](std::optional<SymbolSet> symbols, SetNode a, SetNode b) {
                meter.hold(sizeof(ConfigSet::Edge) +
                           (symbols ? symbols->listed().size_bytes() : 0));
                meter.tick();
                product_.add_edge(from, std::move(symbols), node_for(a, b));
            };
            if (set.accepts(first) && moves.accepts) product_.accept(from);
            for (const SetNode to : moves.reading_nothing) add(std::nullopt, first, to);
            for (const ConfigSet::Edge& edge : set.leaving(first)) {
                if (!edge.symbols)
                    add(std::nullopt, edge.to, second);
                else
                    moves.for_each_reading(*edge.symbols, [&](SymbolSet both, SetNode to) {
                        add(std::move(both), edge.to, to);
                    });
            }
        }
        return std::move(product_);
    }

private:
    SetNode node_for(SetNode first, SetNode second) {
        const auto [entry, is_new] = nodes_.try_emplace(pair_key(first, second));
        if (!is_new) return entry->second;
        pairs_.emplace_back(first, second);
        return entry->second = product_.add_node();
    }

    ConfigSet product_;
    PairMap<SetNode> nodes_;
    std::vector<std::pair<SetNode, SetNode>> pairs_;  // by node of the product
};

}  // namespace

ConfigSet intersection(const ConfigSet& a, const ConfigSet& b, const Budget& budget) {
    Meter meter{budget};
    NodePairs product;
    const Starts starts{b};
    for (const auto& [state, node] : a.starts()) {
        if (state)
            for (const SetNode other : starts.of(*state)) product.add_start(state, node, other);
        else
            for (const auto& other : b.starts()) product.add_start(other.state, node, other.node);
    }
    const auto moves_of = [&b](SetNode node) {
        Moves moves{.accepts = b.accepts(node)};
        for (const ConfigSet::Edge& edge : b.leaving(node)) moves.add(edge.symbols, edge.to);
        return moves;
    };
    return product.build(a, moves_of, meter);
}

ConfigSet difference(const Problem& problem, const ConfigSet& set, const ConfigSet& removed,
                     const Budget& budget) {
    Meter meter{budget};
    NodePairs product;
    Complement others{removed, meter};
    const Starts starts{removed};
    PairMap<SetNode> entries;  // of `others`, by state
    set.for_each_start(problem.states.size(), [&](StateId state, SetNode node) {
        const auto [entry, is_new] = entries.try_emplace(index(state));
        if (is_new) entry->second = others.node_for(starts.of(state));
        product.add_start(state, node, entry->second);
    });
    return product.build(set, [&others](SetNode node) { return others.moves(node); }, meter);
}

ConfigSet complement(const Problem& problem, const ConfigSet& set, const Budget& budget) {
    return difference(problem, ConfigSet::everything(), set, budget);
}

bool includes(const Problem& problem, const ConfigSet& set, const ConfigSet& subset,
              const Budget& budget) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): what is left of the subset
    return is_empty(problem, difference(problem, subset, set, budget));
}

}  // namespace pds
