#include "symbolic/search.hpp"

#include <algorithm>

namespace pds::program::detail {

Reached::Reached(const Flow& flow, Direction direction, const Tuning& tuning, bool keeps_history)
    : pending_(flow, direction, tuning.loop_rounds),
      sets_(flow.node_count()),
      followed_(flow.node_count()),
      visits_(flow.node_count()),
      steps_per_weighing_(tuning.steps_per_weighing),
      history_(keeps_history ? flow.node_count() : 0) {}

const Bdd& Reached::before(NodeId node, std::uint64_t time) const {
    return std::prev(std::ranges::lower_bound(history(node), time, {}, &Version::time))->set;
}

void Reached::add(NodeId node, const Bdd& set, std::optional<EdgeId> cause) {
    Bdd& known = sets_[index(node)];
    Bdd grown = known | set;
    if (grown == known) return;
    known = std::move(grown);
    if (!history_.empty()) history_[index(node)].push_back({known, ++clock_, cause});
    pending_.add(node);
}

/// What is new, unless all of it is the smaller diagram. Weighing them costs as much as a step.
Bdd Reached::frontier(NodeId node) {
    const Bdd& whole = sets_[index(node)];
    if (followed_[index(node)].is_empty()) return whole;
    Visits& visits = visits_[index(node)];
    const bool weighs = visits.count++ % steps_per_weighing_ == 0;
    if (!weighs && visits.take_whole) return whole;
    const Bdd fresh = whole - followed_[index(node)];
    if (weighs) visits.take_whole = whole.node_count() <= fresh.node_count();
    return visits.take_whole ? whole : fresh;
}

ForwardSearch::ForwardSearch(const Flow& flow, const Tuning& tuning, bool keeps_history)
    : reached(flow, Direction::forward, tuning, keeps_history),
      flow_(&flow),
      widening_size_(tuning.widening_size),
      summaries_(flow.node_count()) {}

void ForwardSearch::start_at_calls() {
    for (const Flow::Step& edge : flow_->edges())
        if (edge.exit && flow_->owner(edge.from) == root)
            reached.add(flow_->procedure_at(*edge.exit).entry,
                        flow_->procedure_at(*edge.exit).on_entry);
}

/// A summary is exact for whatever values it is made for. An intricate set of interleaved
/// integers weighs on every level of every diagram inside, so it is cheaper to allow them all.
void ForwardSearch::call(const Flow::Step& edge, const Bdd& set) {
    const Flow::Procedure& callee = flow_->procedure_at(*edge.exit);
    Bdd inputs = set.without(edge.hidden);
    if (!callee.widened.root().is_true() &&
        inputs.node_count() > widening_size_ * callee.input_count)
        inputs = inputs.without(callee.widened);
    reached.add(callee.entry, inputs & callee.on_entry);
}

void ForwardSearch::step() {
    const Flow& flow = *flow_;
    flow.space.manager.check();
    reached.step([&](NodeId node, const Bdd& set) {
        for (const EdgeId id : flow.leaving(node)) {
            const Flow::Step& edge = flow[id];
            if (edge.exit) call(edge, set);
            reached.add(
                edge.to,
                flow.image(edge, set, edge.exit ? summary(*edge.exit) : edge.block->relation), id);
        }
        if (flow.calls_ending_at(node).empty()) return;
        const Bdd relation = flow.summary(node, set);
        summaries_[index(node)] = summary(node) | relation;
        for (const EdgeId id : flow.calls_ending_at(node))
            reached.add(flow[id].to, flow.image(flow[id], reached[flow[id].from], relation), id);
    });
}

BackwardSearch::BackwardSearch(const Flow& flow, const ForwardSearch& forward, const Tuning& tuning,
                               bool keeps_history)
    : reached(flow, Direction::backward, tuning, keeps_history), flow_(&flow), forward_(&forward) {}

Bdd BackwardSearch::preimage(const Flow::Step& edge, const Bdd& set) {
    if (edge.block) return flow_->preimage(edge, set, flow_->converse(*edge.block));
    Bdd& converse = converses_[index(*edge.exit)];
    if (converse.is_empty())
        converse = flow_->space.converse(forward_->summary(*edge.exit), flow_->writes(edge));
    return flow_->preimage(edge, set, converse);
}

void BackwardSearch::step(const std::function<Bdd(const Flow::Step&)>& allowed) {
    flow_->space.manager.check();
    reached.step([&](NodeId node, const Bdd& set) {
        for (const EdgeId id : flow_->entering(node)) {
            const Flow::Step& edge = (*flow_)[id];
            const Bdd within = allowed ? allowed(edge) : Bdd::constant(true);
            if (!within.is_empty()) reached.add(edge.from, preimage(edge, set) & within, id);
        }
    });
}

}  // namespace pds::program::detail
