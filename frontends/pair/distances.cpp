// The rows of the junctions are read off a Closure with costs, whose summaries are the balanced
// ways to the ports. Any other tile takes the best of the junctions ahead of it.
#include "pair/distances.hpp"

#include <optional>

#include "pair/junctions.hpp"
#include "pds/closure.hpp"

namespace pds::maze::pairing {
namespace {

Distance to_distance(const Weight& cost) {
    return static_cast<Distance>(std::min<std::int64_t>(cost[0].to_int64().value_or(far), far));
}

}  // namespace

Distances::Distances(const Game& game, Direction direction, Meter& meter, const Budget& budget)
    : tile_count_(game.maze().grid.size()), pops_(game.maze().boxes.size()) {
    Junctions junctions{game, direction, meter};
    const Problem& problem = junctions.problem();
    const bool forward = direction == Direction::forward;

    // Looking backward, it is a push that takes a box away.
    std::vector<std::optional<Port>> port_of(problem.states.size());
    problem.for_each_rule([&](RuleId id) {
        Rule rule = problem.rule(id);
        if (!forward) rule = {rule.to, rule.right, rule.from, rule.left};
        if (rule.left.empty()) return;
        std::optional<Port>& port = port_of[index(rule.from)];
        if (!port) port = static_cast<Port>(port_count_++);
        pops_[index(rule.left[0])].push_back({*port, to_distance(problem.weight(id)), rule.to});
    });

    const std::size_t size = (tile_count_ + problem.states.size()) * port_count_;
    meter.hold(size * sizeof(Distance));
    meter.check();
    balanced_.assign(size, unreachable);
    const Closure closure{problem, junctions.aim(), {reverse(direction), true, budget}};
    closure.for_each_summary(
        [&](const Summary& summary) {
            if (const std::optional<Port> port =
                    port_of[index(forward ? summary.to : summary.from)])
                balanced_[row(forward ? summary.from : summary.to) + *port] =
                    to_distance(summary.cost);
        },
        budget);

    for (StateId state{}; index(state) < port_of.size(); state = StateId{index(state) + 1}) {
        meter.tick(port_count_);
        const std::optional<TileId> tile = junctions.tile_of(state);
        if (const std::optional<Port> port = port_of[index(state)])
            balanced_[row(state) + *port] = 0;
        // No way from the start goes on from a trophy at the top level.
        if (forward || !tile || !game.is_trophy(*tile)) {
            if (const std::optional<Weight> cost = closure.cost_of(Configuration{state}))
                balanced_[row(state) + top_port] = to_distance(*cost);
        }
        if (tile) spread(state, junctions);
    }
}

void Distances::spread(StateId junction, Junctions& junctions) {
    const Distance* known = &balanced_[row(junction)];
    for (const auto& [tile, keys] : junctions.catchment(*junctions.tile_of(junction))) {
        if (keys > 0 && junctions.is_junction(tile)) continue;
        Distance* to_port = &balanced_[row(tile)];
        for (std::size_t port = 0; port < port_count_; ++port)
            to_port[port] = std::min(to_port[port], add(known[port], std::min(keys, far)));
    }
}

Distances::Onward Distances::onward_after_push(BoxId box, const Onward& below) const {
    Onward onward;
    for (const Pop& pop : pops_[index(box)]) {
        const Distance keys = add(pop.keys, least(row(pop.to), below));
        if (keys != unreachable) onward.emplace_back(pop.port, keys);
    }
    return onward;
}

}  // namespace pds::maze::pairing
