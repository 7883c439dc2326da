// Checks an invariant edge by edge. A frame stands for the stacks that the automaton accepts from
// it, so an inclusion between sets of frames is one between sets of stacks. That is stronger than
// what has to be shown, and unlike inclusion between automata it is quick to test.
#include <fmt/format.h>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>

#include "certificate/automaton.hpp"

namespace pds::certificate {
namespace {

constexpr FrameNumber accepting{0};

/// Going forward, a rule that applies to a configuration of the invariant must lead to another.
/// Going backward, a rule that leads to one must start from one.
bool is_closed_under(const Rule& rule, bool forward, Automaton& automaton) {
    const Letters everything = automaton.alphabet();
    if (rule.wildcard != Wildcard::none && automaton.is_empty(everything)) return true;
    const auto left = [&] {
        const SetNumber frames = automaton.after(rule.from, rule.left);
        if (rule.wildcard != Wildcard::drop) return frames;
        return automaton.step(frames, everything, forward ? Match::some : Match::all);
    };
    const auto right = [&] { return automaton.after(rule.to, rule.right); };
    const SetNumber premise = forward ? left() : right();
    if (automaton.frames(premise).empty()) return true;
    // A kept wildcard needs a symbol, and the accepting frame has only the empty stack.
    return automaton.includes(forward ? right() : left(), premise, rule.wildcard == Wildcard::keep);
}

/// A set of configurations, arranged for walking it beside the automaton.
struct Walk {
    struct Edge {
        std::optional<Letters> reads;
        SetNode to;
    };
    std::vector<std::pair<SetNode, SetNumber>> starts;
    std::vector<std::vector<Edge>> leaving;  // by SetNode

    Walk(const ConfigSet& set, std::size_t state_count, Automaton& automaton)
        : leaving(set.node_count()) {
        for (const ConfigSet::Start& start : set.starts()) {
            const std::size_t first = start.state ? index(*start.state) : 0;
            for (std::size_t state = first; state < (start.state ? first + 1 : state_count);
                 ++state)
                starts.emplace_back(start.node, automaton.after(make_id<StateId>(state), {}));
        }
        for (const ConfigSet::Edge& edge : set.edges()) {
            const std::optional<Letters> reads =
                edge.symbols ? std::optional{automaton.letters(*edge.symbols)} : std::nullopt;
            if (!reads || !automaton.is_empty(*reads))
                leaving[index(edge.from)].push_back({reads, edge.to});
        }
    }

    /// Brings frames to nodes until nothing is new. `arrive(node, frames)` gives the frames to
    /// carry on from that node, if any.
    template <typename Arrive>
    void run(Automaton& automaton, Match match, Arrive arrive) const {
        std::vector<std::pair<SetNode, SetNumber>> pending = starts;
        while (!pending.empty()) {
            const auto [node, frames] = pending.back();
            pending.pop_back();
            const std::optional<SetNumber> onward = arrive(node, frames);
            if (!onward) continue;
            for (const Edge& edge : leaving[index(node)])
                pending.emplace_back(
                    edge.to, edge.reads ? automaton.step(*onward, *edge.reads, match) : *onward);
        }
    }
};

/// Finds for each node of `set` the frames that every way to it leads to. If those of each
/// accepting node hold the accepting frame, the automaton accepts all of the set.
bool holds_all_of(const ConfigSet& set, std::size_t state_count, Automaton& automaton) {
    std::vector<std::optional<SetNumber>> certain(set.node_count());
    bool holds = true;
    const auto arrive = [&](SetNode node, SetNumber frames) -> std::optional<SetNumber> {
        std::optional<SetNumber>& known = certain[index(node)];
        if (known && automaton.includes(frames, *known, false)) return std::nullopt;
        known = known ? automaton.intersection(*known, frames) : frames;
        if (set.accepts(node) && !std::ranges::binary_search(automaton.frames(*known), accepting))
            holds = false;
        return known;
    };
    Walk{set, state_count, automaton}.run(automaton, Match::all, arrive);
    return holds;
}

/// Searches the product of `set` and the automaton for a configuration that both accept.
bool holds_some_of(const ConfigSet& set, std::size_t state_count, Automaton& automaton) {
    boost::unordered_flat_set<std::pair<SetNode, SetNumber>> seen_sets;
    boost::unordered_flat_set<std::pair<SetNode, FrameNumber>> seen;
    bool holds = false;
    const auto arrive = [&](SetNode node, SetNumber frames) -> std::optional<SetNumber> {
        if (holds || !seen_sets.emplace(node, frames).second) return std::nullopt;
        FrameList fresh;
        for (const FrameNumber frame : automaton.frames(frames))
            if (seen.emplace(node, frame).second) fresh.push_back(frame);
        if (fresh.empty()) return std::nullopt;
        holds = set.accepts(node) && fresh.front() == accepting;
        return automaton.intern(std::move(fresh));
    };
    Walk{set, state_count, automaton}.run(automaton, Match::some, arrive);
    return holds;
}

}  // namespace

void check_invariant(InvariantProof proof, const Problem& problem, Meter& meter) {
    if (!proof.edges.empty() && proof.edges.front().from == accepting)
        throw Refuted{"an edge leaves frame 0"};
    const bool forward = proof.forward;
    Automaton automaton{std::move(proof), problem.symbols.size(), meter};
    const std::size_t states = problem.states.size();

    if (!holds_all_of(forward ? *problem.initial : *problem.target, states, automaton))
        throw Refuted{fmt::format("the invariant is not shown to hold every {} configuration",
                                  forward ? "initial" : "target")};
    if (holds_some_of(forward ? *problem.target : *problem.initial, states, automaton))
        throw Refuted{fmt::format("the invariant holds {} configuration",
                                  forward ? "a target" : "an initial")};
    problem.for_each_rule([&](RuleId id) {
        meter.tick();
        if (!is_closed_under(problem.rule(id), forward, automaton))
            throw Refuted{"the invariant is not shown to be closed under " + problem.describe(id)};
    });
}

}  // namespace pds::certificate
