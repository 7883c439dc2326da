#include "saturate/invariant.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "saturate/race.hpp"
#include "support/sets.hpp"

namespace pds {
namespace {

class AutomatonWriter {
public:
    AutomatonWriter(const Saturation<BitFacts>& saturation, Meter& meter)
        : saturation_(&saturation), graph_(&saturation.graph()), meter_(&meter) {}

    StackAutomaton write() {
        const Query& query = graph_->query();
        automaton_.direction = graph_->direction();
        automaton_.frame_sets.emplace_back();
        set_ids_.emplace();
        automaton_.frame_count = saturation_->frame_count();

        for (const Node node : saturation_->visited()) {
            const std::span<const Arc> pushes = graph_->around(node).pushes(node);
            if (pushes.empty()) continue;
            const FrameSetId below = frames_at(node);
            for (const Arc& push : pushes)
                automaton_.edges.push_back({frame_of(push.to), reads(push.label), below});
        }

        for (std::size_t state = 0; state < query.graph().problem().states.size(); ++state)
            automaton_.starts.push_back(frames_at(graph_->class_of(make_id<Node>(state))));
        return std::move(automaton_);
    }

private:
    /// A leaf had no frame in the search, and gets one here.
    Frame frame_of(Node entry) {
        if (const FrameId frame = saturation_->frame_of(entry); frame != no_frame)
            return Frame{index(frame)};
        const auto [leaf, is_new] = leaf_frames_.try_emplace(index(entry));
        if (is_new) leaf->second = make_id<Frame>(automaton_.frame_count++);
        return leaf->second;
    }

    decltype(StackAutomaton::Edge::reads) reads(Label label) {
        if (!is_class(label)) return symbol_of(label);
        const auto [entry, is_new] = symbol_set_ids_.try_emplace(
            index(label), make_id<SymbolSetId>(automaton_.symbol_sets.size()));
        if (is_new) automaton_.symbol_sets.push_back(graph_->query().symbols(label));
        return entry->second;
    }

    /// Equal sets are found by their words, before any is spelled out.
    FrameSetId frames_at(Node node) {
        const FactTable<Move>& facts = saturation_->facts().table();
        const auto leaf = leaf_frames_.find(index(node));
        key_.clear();
        facts.for_each_settled(node,
                               [this](Frames some) { key_.emplace_back(some.block, some.bits); });
        std::ranges::sort(key_);
        if (leaf != leaf_frames_.end()) key_.emplace_back(~0U, index(leaf->second));
        meter_->tick(1 + key_.size());
        const auto [entry, is_new] =
            set_ids_.try_emplace(key_, make_id<FrameSetId>(automaton_.frame_sets.size()));
        if (!is_new) return entry->second;

        std::vector<Frame>& frames = automaton_.frame_sets.emplace_back();
        facts.for_each_frame(node, [&](FrameId frame) { frames.push_back(Frame{index(frame)}); });
        if (leaf != leaf_frames_.end()) frames.push_back(leaf->second);
        if (!std::ranges::is_sorted(frames)) std::ranges::sort(frames);
        return entry->second;
    }

    using SetKey = std::vector<std::pair<std::uint32_t, std::uint64_t>>;

    const Saturation<BitFacts>* saturation_;
    const SearchGraph* graph_;
    Meter* meter_;
    StackAutomaton automaton_;
    PairMap<Frame> leaf_frames_;           // by node
    PairMap<SymbolSetId> symbol_set_ids_;  // by label
    boost::unordered_flat_map<SetKey, FrameSetId> set_ids_;
    SetKey key_;
};

/// Returns `read(saturation, meter)` for the saturation of one of the problem's sets.
template <typename Read>
auto read_closure(const Problem& problem, Direction direction, const Budget& budget, Read read) {
    Meter meter{budget};
    meter.begin("saturate");
    const System system{problem};
    const Compiled& compiled = direction == Direction::forward
                                   ? system.from(initial_of(problem), meter)
                                   : system.exact(meter);
    const Query query = Query::one_sided(compiled.graph(), direction);
    const Course course{&compiled, compiled.folded_if_worthwhile(meter), &query, direction};
    return read(*race(course, meter), meter);
}

}  // namespace

StackAutomaton to_automaton(const Saturation<BitFacts>& saturation, Meter& meter) {
    return AutomatonWriter{saturation, meter}.write();
}

StackAutomaton saturate(const Problem& problem, Direction direction, const Budget& budget) {
    return read_closure(problem, direction, budget, to_automaton);
}

std::vector<bool> reachable_states(const Problem& problem, const Budget& budget) {
    return read_closure(problem, Direction::forward, budget,
                        [&](const Saturation<BitFacts>& saturation, Meter& /*meter*/) {
                            const SearchGraph& graph = saturation.graph();
                            std::vector<bool> reached(graph.node_count());
                            for (const Node node : saturation.visited()) {
                                reached[index(node)] = true;
                                for (const Arc& push : graph.around(node).pushes(node))
                                    reached[index(push.to)] = true;
                            }
                            std::vector<bool> states(problem.states.size());
                            for (std::size_t state = 0; state < states.size(); ++state)
                                states[state] =
                                    reached[index(graph.class_of(make_id<Node>(state)))];
                            return states;
                        });
}

ConfigSet StackAutomaton::to_set() const {
    ConfigSet set;
    for (std::size_t frame = 0; frame < frame_count; ++frame) set.add_node();
    set.accept(SetNode{index(empty_stack)});

    // A set of several frames is one node with an empty edge to each, shared by all its uses.
    std::vector<std::optional<SetNode>> nodes(frame_sets.size());
    const auto node_for = [&](FrameSetId id) {
        if (frames(id).size() == 1) return SetNode{index(frames(id).front())};
        std::optional<SetNode>& node = nodes[index(id)];
        if (!node) {
            node = set.add_node();
            for (const Frame frame : frames(id))
                set.add_edge(*node, std::nullopt, SetNode{index(frame)});
        }
        return *node;
    };
    for (std::size_t state = 0; state < starts.size(); ++state)
        if (!frames(starts[state]).empty())
            set.add_start(make_id<StateId>(state), node_for(starts[state]));
    for (const Edge& edge : edges) {
        const auto* symbol = std::get_if<SymbolId>(&edge.reads);
        set.add_edge(SetNode{index(edge.from)},
                     symbol != nullptr ? SymbolSet::of({*symbol})
                                       : symbol_sets[index(std::get<SymbolSetId>(edge.reads))],
                     node_for(edge.to));
    }
    return set;
}

}  // namespace pds
