// Values that first appeared in some version of a set came along that version's edge, from an
// earlier version at its other end. Following that gives a path, which the Executor then runs.
// A call with the same values and the same wanted result is traced once, and becomes a shared part.
#include "symbolic/trace.hpp"

#include <algorithm>
#include <utility>

#include "symbolic/executor.hpp"

namespace pds::program::detail {
namespace {

/// An edge, and for each bit that it writes a value or `unknown`.
struct Hop {
    EdgeId edge;
    std::string wanted;
};

class Tracer {
public:
    Tracer(const Flow& flow, const ForwardSearch& forward, Meter& meter)
        : flow_(flow),
          forward_(forward),
          meter_(meter),
          executor_(flow, meter),
          picker_(flow.space),
          now_(flow.machine.layout.size(), unknown),
          next_(now_) {}

    /// Runs from the start to `node`, and arrives with values in `set`.
    void run_to(NodeId node, const Bdd& set) {
        picker_.must_pick({set.root(), &now_});
        execute(path_to(node));
    }

    /// Takes the edge by which the current values got into a backward search's set at `node`.
    /// `beyond` gives the set at its other end, for the time of that.
    template <typename Beyond>
    const Flow::Step& go_on(const Reached& reached, NodeId node, const Beyond& beyond) {
        const Reached::Version& version = first_version(reached, node, executor_.now());
        const Flow::Step& edge = flow_[*version.cause];
        next_ = executor_.state();
        for (const Bit bit : flow_.writes(edge)) next_[index(bit)] = unknown;
        const Bdd& relation = edge.exit ? forward_.summary(*edge.exit) : edge.block->relation;
        picker_.must_pick({relation.root(), executor_.now(), &next_},
                          {beyond(edge, version.time).root(), &next_});
        execute({hop(*version.cause)});
        return edge;
    }

    [[nodiscard]] const Executor& executor() const { return executor_; }

    /// With `loop_begin`, the items from there on are a loop.
    Run finish(std::optional<std::size_t> loop_begin = std::nullopt) {
        Run run = std::move(executor_.run);
        const std::span<const Witness::Item> items = executor_.items;
        if (loop_begin) run.loop.emplace(run.steps).add_part(items.subspan(*loop_begin));
        run.steps.add_part(items.first(loop_begin.value_or(items.size())));
        return run;
    }

private:
    struct Activation {
        std::vector<Hop> path;  ///< what is left of it, last first
        std::uint32_t call = 0;
        std::string caller_slots;
        std::vector<Witness::Item> caller_items;
    };
    struct Outcome {
        PartId part{};
        std::string shared;
    };

    const Reached::Version& first_version(const Reached& reached, NodeId node, Bits* values) {
        const std::vector<Reached::Version>& history = reached.history(node);
        return *std::partition_point(
            history.begin(), history.end() - 1, [&](const Reached::Version& version) {
                return !picker_.can_pick({version.set.root(), values, nullptr, executor_.now()});
            });
    }

    [[nodiscard]] Hop hop(EdgeId id) const {
        Hop result{id, {}};
        for (const Bit bit : flow_.writes(flow_[id])) result.wanted += next_[index(bit)];
        return result;
    }

    /// Back from the values in `now_` to a seed, where the executor's values are those on entry.
    std::vector<Hop> path_to(NodeId node) {
        const Reached& reached = forward_.reached;
        for (std::vector<Hop> path;;) {
            meter_.tick();
            const auto& [set, time, cause] = first_version(reached, node, &now_);
            if (!cause) return path;
            picker_.must_pick({set.root(), &now_, nullptr, executor_.now()});
            const Flow::Step& edge = flow_[*cause];
            for (const Bit bit : flow_.writes(edge))
                next_[index(bit)] = std::exchange(now_[index(bit)], unknown);
            const Bdd relation = edge.exit
                                     ? flow_.summary(*edge.exit, reached.before(*edge.exit, time))
                                     : edge.block->relation;
            picker_.must_pick(
                {reached.before(edge.from, time).root(), &now_, nullptr, executor_.now()},
                {relation.root(), &now_, &next_});
            path.push_back(hop(*cause));
            node = edge.from;
        }
    }

    /// Sets `now_` to what a call must end with, and gives the number of such calls.
    std::uint32_t aim(const Hop& call) {
        const NodeId exit = *flow_[call.edge].exit;
        const std::vector<Bit>& writes = flow_.procedure_at(exit).writes;
        next_ = executor_.state();
        for (std::size_t at = 0; at < writes.size(); ++at)
            next_[index(writes[at])] = call.wanted[at];
        now_.assign(now_.size(), unknown);
        std::string key = executor_.state().substr(0, flow_.machine.layout.shared_count());
        for (const Bit bit : flow_.space.members(flow_.live(exit)))
            key += now_[index(bit)] = next_[index(bit)];
        return calls_.intern(key + ' ' + std::to_string(index(exit)));
    }

    void execute(std::vector<Hop> path) {
        const std::size_t shared = flow_.machine.layout.shared_count();
        std::vector<Activation> activations;
        activations.push_back({std::move(path)});
        while (activations.size() > 1 || !activations.back().path.empty()) {
            Activation& activation = activations.back();
            if (activation.path.empty()) {
                const PartId part = executor_.run.steps.add_part(executor_.items);
                outcomes_[activation.call] = {part, executor_.state().substr(0, shared)};
                executor_.overwrite(shared, activation.caller_slots);
                executor_.items = std::move(activation.caller_items);
                executor_.items.emplace_back(part);
                activations.pop_back();
                continue;
            }
            const Hop next = std::move(activation.path.back());
            activation.path.pop_back();
            const Flow::Step& edge = flow_[next.edge];
            if (edge.block) {
                executor_.pass(edge, next.wanted);
            } else if (const std::uint32_t call = aim(next); outcomes_.contains(call)) {
                executor_.overwrite(0, outcomes_[call].shared);
                executor_.items.emplace_back(outcomes_[call].part);
            } else {
                activations.push_back({path_to(*edge.exit), call, executor_.state().substr(shared),
                                       std::exchange(executor_.items, {})});
            }
        }
    }

    const Flow& flow_;
    const ForwardSearch& forward_;
    Meter& meter_;
    Executor executor_;
    Picker picker_;
    Bits now_;
    Bits next_;
    Names<> calls_;
    PairMap<Outcome> outcomes_;
};

}  // namespace

Run trace(const Flow& flow, const ForwardSearch& forward, Meter& meter) {
    Tracer tracer{flow, forward, meter};
    tracer.run_to(goal_node, forward.reached[goal_node]);
    return tracer.finish();
}

Run trace(const Flow& flow, const ForwardSearch& forward, const BackwardSearch& backward,
          Meter& meter) {
    Tracer tracer{flow, forward, meter};
    const auto beyond = [&](const Edge& edge, std::uint64_t time) {
        return backward.reached.before(edge.to, time);
    };
    for (NodeId node = start_node; node != goal_node;)
        node = tracer.go_on(backward.reached, node, beyond).to;
    return tracer.finish();
}

/// The way on from given values is always the same, so the run is a loop once they come again.
Run trace(const Flow& flow, const ForwardSearch& forward, const Cycles& cycles, Meter& meter) {
    Tracer tracer{flow, forward, meter};
    NodeId node = cycles.find_node().value();
    tracer.run_to(node, cycles.fair(node));
    const auto beyond = [&](const Edge& edge, std::uint64_t time) {
        return edge.is_accepting ? cycles.fair(edge.to) : cycles.approaches().before(edge.to, time);
    };
    Names<> visits;
    std::vector<std::size_t> lengths;
    for (;;) {
        const std::uint32_t visit =
            visits.intern(tracer.executor().state() + std::to_string(index(node)));
        if (visit < lengths.size()) return tracer.finish(lengths[visit]);
        if (visits.size() * flow.machine.layout.size() > std::size_t{1} << 30U) throw RunTooLong{};
        lengths.push_back(tracer.executor().items.size());
        node = tracer.go_on(cycles.approaches(), node, beyond).to;
    }
}

}  // namespace pds::program::detail
