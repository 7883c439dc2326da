// Sets of bits are diagrams here too: `&` is their union, and without() their difference.
#include "symbolic/flow.hpp"

#include <utility>

#include "support/depth_first.hpp"
#include "symbolic/worklist.hpp"

namespace pds::program::detail {
namespace {

Bdd common(const Bdd& a, const Bdd& b) {
    return a.without(a.without(b));
}

const Bdd& bits_read(Block& block) {
    if (block.read.is_empty()) {
        std::vector<Level> levels = block.relation.support();
        std::erase_if(levels, [](Level level) { return Space::copy_at(level) != Copy::now; });
        block.read = Bdd::set_of(std::move(levels));
    }
    return block.read;
}

}  // namespace

Flow::Flow(Graph& regions, Machine& program, Space& levels, std::span<const Bit> bits,
           const Tuning& tuning, std::size_t closure_size)
    : graph(regions),
      machine(program),
      space(levels),
      blocks(regions, program, levels, bits, tuning),
      owners_(regions.owners) {
    for (const NodeId entry : graph.entries) procedures_.push_back({entry, Bdd::constant(true)});
    for (const Edge& edge : graph.edges) add_edges(edge);
    close_loops(regions, tuning, closure_size);
    const auto grouped_by = [&](auto end_of) {
        return Buckets<EdgeId>{node_count(), [&](auto emit) {
                                   for (std::size_t at = 0; at < edges_.size(); ++at)
                                       if (const std::optional<NodeId> node = edges_[at].*end_of)
                                           emit(index(*node), make_id<EdgeId>(at));
                               }};
    };
    leaving_ = grouped_by(&Edge::from);
    entering_ = grouped_by(&Edge::to);
    calls_ = grouped_by(&Edge::exit);
    rank_nodes();
    find_written();
    find_live();

    std::vector<Bdd> copies;
    for (Procedure& procedure : procedures_) {
        procedure.writes = space.members(procedure.written);
        procedure.remembered = space.members(common(live(procedure.entry), procedure.written));
        std::vector<Bit> inputs = space.members(live(procedure.entry));
        procedure.input_count = inputs.size();
        std::erase_if(inputs, [&](Bit bit) {
            return index(bit) >= machine.layout.global_count() || !space.is_interleaved(bit);
        });
        procedure.widened = space.set_of(inputs);
        procedure.on_entry = space.equal(procedure.remembered, Copy::entry, Copy::now);
        copies.push_back(space.set_of(procedure.remembered, Copy::entry));
    }
    for (Step& edge : edges_) {
        edge.forgotten = written(edge) & live(edge.from).without(live(edge.to));
        edge.unused = written(edge).without(live(edge.to));
        if (edge.exit)
            edge.hidden = copies[index(owner(edge.from))] &
                          live(edge.from).without(live(procedure_at(*edge.exit).entry));
    }
}

/// Takes a region apart until each piece has a block.
void Flow::add_edges(const Edge& whole) {
    for (std::vector<Edge> pending{whole}; !pending.empty();) {
        const Edge edge = pending.back();
        pending.pop_back();
        if (Block* block = edge.exit ? nullptr : blocks[edge.region]; block || edge.exit) {
            if (!block || !block->relation.is_empty()) edges_.push_back({edge, block});
            continue;
        }
        const Region& region = graph[edge.region];
        Edge first{edge.from, edge.to, region.first, std::nullopt, edge.is_accepting};
        Edge second{edge.from, edge.to, region.second, std::nullopt, edge.is_accepting};
        if (region.kind == Region::Kind::sequence) {
            first.to = second.from = make_id<NodeId>(node_count());
            owners_.push_back(owner(edge.from));
        }
        pending.insert(pending.end(), {second, first});
    }
}

/// Where several loops take turns, the closure of one saves no rounds and makes each dearer.
void Flow::close_loops(Graph& regions, const Tuning& tuning, std::size_t closure_size) {
    std::vector<std::uint32_t> loops(node_count());
    for (const Step& edge : edges_)
        if (edge.from == edge.to) ++loops[index(edge.from)];
    for (Step& edge : edges_) {
        if (edge.from != edge.to || loops[index(edge.from)] > 1 || !edge.block) continue;
        if (edge.block->writes.size() <= tuning.least_to_close) continue;
        const std::optional<RegionId> closure = blocks.closure(regions, edge.region, closure_size);
        has_open_loop_ = has_open_loop_ || !closure;
        edge.region = closure.value_or(edge.region);
        edge.block = blocks[edge.region];
    }
}

void Flow::rank_nodes() {
    pds::detail::PostOrder search{node_count()};
    for (std::uint32_t first = 0; first < node_count(); ++first)
        search.add(first, [&](std::uint32_t node, auto visit) {
            for (const EdgeId id : leaving_[node])
                if ((*this)[id].exit) visit(index(procedure_at(*(*this)[id].exit).entry));
            for (const EdgeId id : leaving_[node]) visit(index((*this)[id].to));
        });
    ranks_.resize(node_count());
    for (auto rank = static_cast<std::uint32_t>(node_count());
         const std::uint32_t node : search.order())
        ranks_[node] = --rank;
}

void Flow::find_written() {
    std::vector<Bit> slots;
    for (std::uint32_t slot = machine.layout.shared_count(); slot < machine.layout.size(); ++slot)
        if (blocks.is_tracked(Bit{slot})) slots.push_back(Bit{slot});
    const Bdd locals = space.set_of(slots);
    const Buckets<NodeId> callers{procedures_.size(), [&](auto emit) {
                                      for (const Step& edge : edges_)
                                          if (edge.exit) emit(index(owner(*edge.exit)), edge.from);
                                  }};
    Worklist changed{*this, Direction::backward};
    const auto add = [&](NodeId node, const Bdd& bits) {
        if (owner(node) == root) return;
        Procedure& procedure = procedures_[index(owner(node))];
        const Bdd before = std::exchange(procedure.written, procedure.written & bits);
        if (before != procedure.written) changed.add(procedure.entry);
    };
    for (const Step& edge : edges_)
        if (edge.block && owner(edge.from) != root)
            add(edge.from, edge.block->written.without(locals));
    while (!changed.is_empty()) {
        space.manager.check();
        const NodeId entry = changed.take();
        for (const NodeId caller : callers[index(owner(entry))])
            add(caller, procedure_at(entry).written);
    }
}

void Flow::find_live() {
    live_.assign(node_count(), Bdd::constant(true));
    const Buckets<EdgeId> calls_from{node_count(), [&](auto emit) {
                                         for (std::size_t at = 0; at < edges_.size(); ++at)
                                             if (edges_[at].exit)
                                                 emit(index(procedure_at(*edges_[at].exit).entry),
                                                      make_id<EdgeId>(at));
                                     }};
    Worklist changed{*this, Direction::backward};
    for (std::size_t node = 0; node < node_count(); ++node) changed.add(make_id<NodeId>(node));
    const auto add = [&](NodeId node, const Bdd& bits) {
        const Bdd before = std::exchange(live_[index(node)], live(node) & bits);
        if (before != live(node)) changed.add(node);
    };
    while (!changed.is_empty()) {
        space.manager.check();
        const NodeId node = changed.take();
        for (const EdgeId id : entering(node)) {
            const Step& edge = (*this)[id];
            const Bdd passing = live(node).without(written(edge));
            add(edge.from, edge.block ? passing & bits_read(*edge.block) : passing);
            if (edge.exit) add(*edge.exit, live(node).without(passing));
        }
        // What a procedure reads and leaves alone lasts until its exits, as a summary depends on
        // it.
        for (const EdgeId id : calls_from[index(node)]) {
            add((*this)[id].from, live(node));
            add(*(*this)[id].exit, live(node).without(procedure_at(node).written));
        }
    }
}

Bdd Flow::image(const Step& edge, const Bdd& set, const Bdd& relation) const {
    const Bdd after = set.joined(relation, edge.forgotten);
    return writes(edge).empty() ? after : space.advanced(after).without(edge.unused);
}

Bdd Flow::preimage(const Step& edge, const Bdd& set, const Bdd& converse) const {
    const Bdd before = set.joined(converse, written(edge));
    return writes(edge).empty() ? before : space.advanced(before);
}

const Bdd& Flow::converse(Block& block) const {
    if (block.converse.is_empty()) block.converse = space.converse(block.relation, block.writes);
    return block.converse;
}

Bdd Flow::summary(NodeId exit, const Bdd& set) const {
    const Procedure& procedure = procedure_at(exit);
    return space.renamed(set, space.pairs(procedure.remembered, Copy::entry, Copy::now,
                                          space.pairs(procedure.writes, Copy::now, Copy::next)));
}

}  // namespace pds::program::detail
