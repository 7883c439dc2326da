#include "symbolic/blocks.hpp"

#include <algorithm>

namespace pds::program::detail {

Blocks::Blocks(const Graph& graph, Machine& machine, Space& space, std::span<const Bit> bits,
               const Tuning& tuning)
    : machine_(&machine),
      space_(&space),
      is_tracked_(machine.layout.size()),
      skip_{Bdd::constant(true), Bdd::constant(true)},
      of_transition_(machine.transition_count()),
      of_region_(graph.regions.size(), &skip_) {
    for (const Bit bit : bits) is_tracked_[index(bit)] = true;
    const std::vector<bool> is_needed = find_needed(graph);
    for (std::size_t at = 0; at < graph.regions.size(); ++at) {
        if (!is_needed[at]) continue;
        const Region& region = graph.regions[at];
        of_region_[at] = region.is_step() ? of_transition(region.transition)
                                          : join(region.kind, (*this)[region.first],
                                                 (*this)[region.second], tuning.block_size);
    }
}

std::vector<bool> Blocks::find_needed(const Graph& graph) const {
    std::vector<bool> writes(graph.regions.size());
    for (std::size_t at = 0; at < writes.size(); ++at) {
        const Region& region = graph.regions[at];
        writes[at] =
            region.is_step()
                ? std::ranges::any_of((*machine_)[region.transition].writes,
                                      [&](const Write& write) { return is_tracked(write.bit); })
                : writes[index(region.first)] || writes[index(region.second)];
    }
    std::vector<bool> is_needed(writes.size());
    const auto consider = [&](RegionId id) {
        is_needed[index(id)] = writes[index(id)] || !graph[id].is_total();
    };
    for (const Edge& edge : graph.edges)
        if (!edge.exit) consider(edge.region);
    for (std::size_t at = writes.size(); at-- > 0;) {
        if (!is_needed[at] || graph.regions[at].is_step()) continue;
        consider(graph.regions[at].first);
        consider(graph.regions[at].second);
    }
    return is_needed;
}

Block* Blocks::intern(const Bdd& relation, const Bdd& written) {
    space_->manager.check();
    Block*& block = known_[pair_key(relation.root().id(), written.root().id())];
    if (!block)
        block = &blocks_.emplace_back(
            Block{relation, written, space_->members(written), relation.node_count()});
    return block;
}

/// Bits that are not tracked may have any value.
Bdd Blocks::relation_of(const Transition& transition, std::vector<Bit>& written) {
    Circuit& circuit = machine_->circuit;
    std::vector<const Write*> writes;
    std::vector<Literal> roots{transition.guard, transition.relation};
    for (const Write& write : transition.writes) {
        if (!is_tracked(write.bit)) continue;
        written.push_back(write.bit);
        writes.push_back(&write);
        roots.insert(roots.end(), {write.value.one, write.value.zero});
    }
    const std::vector<GateId> cone = circuit.cone(roots);
    std::vector<Bdd> values;
    const auto value = [&](Literal literal) {
        if (is_constant(literal)) return Bdd::constant(literal == Literal::one);
        const Bdd& plain = values[std::ranges::lower_bound(cone, gate_of(literal)) - cone.begin()];
        return is_negated(literal) ? !plain : plain;
    };
    std::vector<Level> untracked;
    for (const GateId id : cone) {
        const Circuit::Gate& gate = circuit[id];
        if (gate.kind == Circuit::Kind::input) {
            const Level level =
                space_->level(Circuit::bit_of(id), gate.reads_next ? Copy::next : Copy::now);
            if (!is_tracked(Circuit::bit_of(id))) untracked.push_back(level);
            values.push_back(Bdd::variable(level));
        } else if (gate.kind == Circuit::Kind::conjunction) {
            values.push_back(value(gate.left) & value(gate.right));
        } else {
            values.push_back(value(gate.left) ^ value(gate.right));
        }
    }
    std::ranges::sort(writes, std::greater{},
                      [&](const Write* write) { return space_->level(write->bit, Copy::next); });
    Bdd relation = value(transition.guard) & value(transition.relation);
    for (const Write* write : writes) {
        if (write->value == Possible{}) continue;
        const Bdd next = space_->variable(write->bit, Copy::next);
        relation =
            relation & ((next & value(write->value.one)) | (value(write->value.zero) - next));
    }
    return relation.without(Bdd::set_of(std::move(untracked)));
}

Block* Blocks::of_transition(TransitionId id) {
    if (Block* known = of_transition_[index(id)]) return known;
    const Transition& transition = (*machine_)[id];
    std::vector<Bit> written;
    Bdd relation = relation_of(transition, written);
    for (const TransitionId other : transition.unless) {
        const Block& rival = *of_transition(other);
        relation = relation - rival.relation.without(space_->set_of(rival.writes, Copy::next));
    }
    return of_transition_[index(id)] = intern(relation, space_->set_of(written));
}

Bdd Blocks::in_sequence(const Block& first, const Block& second) {
    const Bdd only_first = first.written.without(second.written);
    const std::vector<Bit> twice = space_->members(first.written.without(only_first));
    const Bdd before =
        space_->renamed(first.relation, space_->pairs(twice, Copy::next, Copy::between));
    const Bdd after = space_->renamed(
        second.relation, space_->pairs(space_->members(only_first), Copy::now, Copy::next,
                                       space_->pairs(twice, Copy::now, Copy::between)));
    return before.joined(after, space_->set_of(twice, Copy::between));
}

Bdd Blocks::padded(const Block& block, const Bdd& written) const {
    return block.relation &
           space_->equal(space_->members(written.without(block.written)), Copy::now, Copy::next);
}

Block* Blocks::join(Region::Kind kind, const Block* first, const Block* second,
                    std::size_t size_limit) {
    if (!first || !second || first->size + second->size > size_limit) return nullptr;
    const auto [entry, is_new] = joined_.try_emplace({kind, first, second});
    if (!is_new) return entry->second;
    const Bdd written = first->written & second->written;
    const Bdd relation = kind == Region::Kind::sequence
                             ? in_sequence(*first, *second)
                             : padded(*first, written) | padded(*second, written);
    return entry->second = relation.node_count() > size_limit ? nullptr : intern(relation, written);
}

/// By iterative squaring (Burch and others, 1990), so a counter takes one step for each bit.
std::optional<RegionId> Blocks::closure(Graph& graph, RegionId loop, std::size_t size_limit) {
    const auto add = [&](Region::Kind kind, RegionId first, RegionId second) {
        const RegionId id =
            graph.add({.kind = kind, .writes = true, .first = first, .second = second});
        of_region_.push_back(join(kind, (*this)[first], (*this)[second], size_limit));
        return id;
    };
    for (RegionId rounds = loop; (*this)[rounds];) {
        const RegionId more =
            add(Region::Kind::choice, rounds, add(Region::Kind::sequence, rounds, rounds));
        if ((*this)[more] == (*this)[rounds]) return rounds;
        rounds = more;
    }
    return std::nullopt;
}

}  // namespace pds::program::detail
