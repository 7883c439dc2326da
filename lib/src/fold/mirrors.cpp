#include "fold/mirrors.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/pair_map.hpp"

namespace pds::detail {
namespace {

/// An edge and its mirror have one orbit, and are its two sides.
struct Orbit {
    std::pair<std::uint64_t, std::uint64_t> key;
    unsigned sides;  ///< bit 0 for one direction, bit 1 for the other; a loop has both
};

Orbit orbit_of(const Edge& edge) {
    const std::uint64_t there = pair_key(edge.from, edge.to);
    const std::uint64_t back = pair_key(edge.to, edge.from);
    const Op op = there <= back ? edge.op : mirrored(edge.op);
    if (there == back)
        return {{there, pair_key(std::min(op, mirrored(op)), edge.label)},
                is_skip(op) ? 3U : 1U << static_cast<unsigned>(op == Op::pop)};
    return {{std::min(there, back), pair_key(op, edge.label)},
            1U << static_cast<unsigned>(there > back)};
}

/// Two bits for each hash of an orbit: which sides were seen. Most large systems have almost no
/// mirrors, and this says so without a hash table of every rule.
class SideFilter {
public:
    explicit SideFilter(std::size_t edge_count)
        : words_(std::bit_ceil((edge_count / 8) + 2)),
          shift_(64 - 5 - std::countr_zero(words_.size())) {}

    void add(const Orbit& orbit) {
        const std::uint64_t slot = slot_of(orbit);
        words_[slot / 32] |= std::uint64_t{orbit.sides} << (2 * (slot % 32));
    }
    [[nodiscard]] bool may_have_both_sides(const Orbit& orbit) const {
        const std::uint64_t slot = slot_of(orbit);
        return (words_[slot / 32] >> (2 * (slot % 32)) & 3U) == 3U;
    }

private:
    [[nodiscard]] std::uint64_t slot_of(const Orbit& orbit) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        const std::uint64_t mixed = (orbit.key.first * golden_ratio) + orbit.key.second;
        return ((mixed ^ (mixed >> 32U)) * golden_ratio) >> shift_;
    }

    std::vector<std::uint64_t> words_;
    int shift_;
};

}  // namespace

Mirrors::Mirrors(const StackGraph& graph, Meter& meter) : problem_(&graph.problem()) {
    if (!pair_neighbours(graph)) pair_the_rest(graph, meter);
    for (std::size_t position = 0; position < problem_->rule_count(); ++position) {
        const EdgeId id = edge_of(rule_at(position));
        if (of(id) == no_edge) {
            if (!first_one_way_) first_one_way_ = rule_at(position);
        } else if (is_foldable(graph.edge(id))) {
            const Rule rule = problem_->rule(rule_at(position));
            ++foldable_count_;
            nesting_count_ += rule.left.size() != rule.right.size() ? 1 : 0;
        }
    }
}

void Mirrors::set_partner(EdgeId edge, EdgeId partner) {
    partners_.resize(problem_->rule_count(), no_edge);
    partners_[position_of(RuleId{index(edge)})] = partner;
}

bool Mirrors::pair_neighbours(const StackGraph& graph) {
    for (std::size_t position = 0; position < problem_->rule_count(); ++position) {
        if (problem_->is_two_way(rule_at(position))) continue;
        if (++position == problem_->rule_count()) return false;
        const Edge first = graph.edge(edge_of(rule_at(position - 1)));
        const Edge second = graph.edge(edge_of(rule_at(position)));
        const Orbit orbit = orbit_of(first);
        const Orbit next = orbit_of(second);
        if (orbit.key != next.key || (orbit.sides | next.sides) != 3U) return false;
        set_partner(first.id, second.id);
        set_partner(second.id, first.id);
    }
    return true;
}

[[gnu::flatten]] void Mirrors::pair_the_rest(const StackGraph& graph, Meter& meter) {
    // An edge that pushes from inside the trie was made so because no left side begins with its
    // right side. It has no mirror, then.
    const auto for_each_orbit = [&](auto visit) {
        problem_->for_each_rule([&](RuleId rule) {
            const Edge edge = graph.edge(edge_of(rule));
            if (edge.op != Op::push || graph.is_state(edge.from)) visit(edge.id, orbit_of(edge));
        });
    };
    SideFilter filter{problem_->rule_count()};
    for_each_orbit([&filter](EdgeId /*id*/, const Orbit& orbit) { filter.add(orbit); });

    struct Sides {
        EdgeId upright = no_edge;
        EdgeId flipped = no_edge;
    };
    boost::unordered_flat_map<decltype(Orbit::key), Sides> orbits;
    std::vector<EdgeId> candidates;
    for_each_orbit([&](EdgeId id, const Orbit& orbit) {
        if (!filter.may_have_both_sides(orbit)) return;
        meter.tick();
        Sides& sides = orbits[orbit.key];
        if ((orbit.sides & 1U) != 0) sides.upright = std::min(sides.upright, id);
        if ((orbit.sides & 2U) != 0) sides.flipped = std::min(sides.flipped, id);
        if (of(id) == no_edge) candidates.push_back(id);
    });

    for (const EdgeId id : candidates) {
        const Orbit orbit = orbit_of(graph.edge(id));
        const Sides sides = orbits.at(orbit.key);
        const EdgeId partner = orbit.sides == 1U ? sides.flipped : sides.upright;
        if (partner != no_edge) set_partner(id, partner);
    }
}

}  // namespace pds::detail
