#include "cfl/rewriting.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace pds::cfl {
namespace {

/// Whether all that is accepted from `part` is accepted from `whole`. In a nondeterministic
/// automaton it may say no wrongly.
bool is_included(const Automaton& automaton, const detail::Buckets<Transition>& leaving, State part,
                 State whole) {
    std::set<std::pair<State, State>> seen;
    for (std::vector<std::pair<State, State>> pending{{part, whole}}; !pending.empty();) {
        const auto [inner, outer] = pending.back();
        pending.pop_back();
        if (inner == outer || !seen.emplace(inner, outer).second) continue;
        if (automaton.accepts[index(inner)] && !automaton.accepts[index(outer)]) return false;
        const std::span<const Transition> offers = leaving[index(outer)];
        for (const Transition& step : leaving[index(inner)]) {
            const auto offer =
                std::ranges::lower_bound(offers, step.letter, {}, &Transition::letter);
            if (offer == offers.end() || offer->letter != step.letter) return false;
            pending.emplace_back(step.to, offer->to);
        }
    }
    return true;
}

/// Whether a box's call of itself is in words `α A β` only for which `α A` and `A β` are words too.
/// Those two then derive it, as in `V → B V C` where B and C may be empty.
bool is_implied(const Automaton& body, const detail::Buckets<Transition>& leaving,
                const Transition& call) {
    return body.accepts[index(call.to)] &&
           std::ranges::any_of(leaving[index(start_state)], [&](const Transition& first) {
               return first.letter == call.letter && is_included(body, leaving, call.to, first.to);
           });
}

}  // namespace

Automaton union_of(std::span<const RightSide> right_sides) {
    Automaton body;
    for (const RightSide& right : right_sides) {
        State state = start_state;
        for (const Letter& letter : right) {
            const State next = body.add_state();
            body.transitions.push_back({std::exchange(state, next), letter, next});
        }
        body.accepts[index(state)] = true;
    }
    return simplified(body);
}

Automaton substituted(const Automaton& body, std::span<const Automaton* const> bodies) {
    Automaton result{body.accepts};
    for (const Transition& transition : body.transitions) {
        if (!transition.letter.is_call() || bodies[transition.letter.id] == nullptr) {
            result.transitions.push_back(transition);
            continue;
        }
        const State copy = result.append(*bodies[transition.letter.id]);
        result.transitions.push_back({transition.from, {}, copy});
        for (std::size_t state = index(copy); state < result.size(); ++state) {
            if (result.accepts[state])
                result.transitions.push_back({make_id<State>(state), {}, transition.to});
            result.accepts[state] = false;
        }
    }
    return simplified(result);
}

// The result has a first state that no word comes back to, and a last one that none leaves. A call
// that leaves the first then becomes an empty step from the last, and the reverse.
Automaton with_loops(Automaton body, Nonterminal self) {
    if (std::ranges::none_of(body.transitions, [&](const Transition& each) {
            return each.letter.calls(self) &&
                   (each.from == start_state || body.accepts[index(each.to)]);
        }))
        return body;

    const detail::Buckets<Transition> leaving = body.leaving();
    Automaton result;
    const State first = start_state;
    const State last = result.add_state(true);
    const State copy = result.append({std::vector<bool>(body.size())});
    if (body.accepts[index(start_state)]) result.transitions.push_back({first, {}, last});
    for (const Transition& transition : body.transitions) {
        const State from = shifted(transition.from, copy);
        const State to = shifted(transition.to, copy);
        const bool may_begin = transition.from == start_state;
        const bool may_end = body.accepts[index(transition.to)];
        if (transition.letter.calls(self)) {
            if (may_begin) result.transitions.push_back({last, {}, to});
            if (may_end) result.transitions.push_back({from, {}, first});
            if (is_implied(body, leaving, transition)) continue;
        } else {
            if (may_begin) result.transitions.push_back({first, transition.letter, to});
            if (may_end) result.transitions.push_back({from, transition.letter, last});
            if (may_begin && may_end)
                result.transitions.push_back({first, transition.letter, last});
        }
        result.transitions.push_back({from, transition.letter, to});
    }
    return simplified(result);
}

// Three copies: before the first family, while the index is on the stack, and after the last.
Automaton with_index_on_stack(const Automaton& body) {
    if (std::ranges::none_of(body.transitions,
                             [](const Transition& each) { return each.letter.shares_index(); }))
        return body;

    Automaton result{body.accepts};
    const State before = start_state;
    const State inside = result.append({std::vector<bool>(body.size())});
    const State after = result.append({body.accepts});
    for (const Transition& transition : body.transitions) {
        const auto add = [&](State from, IndexUse use, State to) {
            result.transitions.push_back({shifted(transition.from, from),
                                          {transition.letter.kind, transition.letter.id, use},
                                          shifted(transition.to, to)});
        };
        if (transition.letter.shares_index()) {
            add(before, IndexUse::opens, inside);
            add(inside, IndexUse::checks, inside);
            add(inside, IndexUse::closes, after);
            add(before, IndexUse::none, after);
        } else {
            for (const State copy : {before, inside, after}) add(copy, IndexUse::none, copy);
        }
    }
    return simplified(result);
}

}  // namespace pds::cfl
