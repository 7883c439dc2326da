#include "saturate/tracer.hpp"

#include <algorithm>
#include <utility>

namespace pds::detail {

/// Routes within the classes of one CollapsedCycles: up one tree to the leader, and down the other.
class CycleRoutes {
public:
    /// Recurses once for each round of collapsing, of which there are a few dozen at most.
    CycleRoutes(const CollapsedCycles& cycles, WitnessBuilder& builder)
        : cycles_(&cycles),
          builder_(&builder),
          to_leader_(builder.add_kind([this](std::uint32_t node, std::uint32_t /*none*/) {
              const KnownMove& first = cycles_->first_move_to_leader(Node{node});
              add_move(first);
              add_piece(to_leader_, first.to);
          })),
          from_leader_(builder.add_kind([this](std::uint32_t node, std::uint32_t /*none*/) {
              const KnownMove& last = cycles_->last_move_from_leader(Node{node});
              add_piece(from_leader_, last.from);
              add_move(last);
          })) {
        for (const std::shared_ptr<const SearchRecord>& search : cycles.searches())
            if (search)
                either_ = &tracers_.at(index(search->graph().direction()))
                               .emplace(*search, builder, either_);
    }

    void add_route(Node from, Node to) {
        const Node first = either_->graph_->class_of(from);
        const Node last = either_->graph_->class_of(to);
        if (first == last) {
            either_->add_route(from, to);
            return;
        }
        either_->add_route(from, first);
        add_piece(to_leader_, first);
        add_piece(from_leader_, last);
        either_->add_route(last, to);
    }

private:
    void add_piece(PieceKind kind, Node node) {
        if (cycles_->class_of(node) != node) builder_->add(Piece{kind, index(node)});
    }

    void add_move(const KnownMove& known) {
        Tracer& tracer = *tracers_.at(index(known.direction));
        tracer.at_ = known.from;
        tracer.add_move(known.move);
        tracer.travel_to(known.to);
    }

    const CollapsedCycles* cycles_;
    WitnessBuilder* builder_;
    PieceKind to_leader_;
    PieceKind from_leader_;
    std::array<std::optional<Tracer>, 2> tracers_;  // by Direction
    Tracer* either_ = nullptr;
};

Tracer::Tracer(const SearchRecord& search, WitnessBuilder& builder, Tracer* opposite)
    : graph_(&search.graph()),
      search_(&search),
      builder_(&builder),
      opposite_(opposite),
      path_edges_(builder.add_kind([this](std::uint32_t entry, std::uint32_t node) {
          expand_path_edge(Node{entry}, Node{node});
      })) {
    if (opposite != nullptr) {
        folded_routes_ = opposite->folded_routes_;
        cycle_routes_ = opposite->cycle_routes_;
    } else if (graph_->collapsed() != nullptr) {
        cycle_routes_ = std::make_shared<CycleRoutes>(*graph_->collapsed(), builder);
    } else if (graph_->folded() != nullptr) {
        folded_routes_ = std::make_shared<Routes>(*graph_->folded(), builder);
    }
}

void Tracer::add_path(Node entry, Node node) {
    if (entry == node) return;
    // A search stops as soon as the sink has its path edge, which is then not settled.
    const EntryId id = search_->entry_at(entry);
    add_path_edges(entry, search_->hubs_between(id, node).value_or(std::vector<Node>{}), node);
}

void Tracer::add_path_edges(Node entry, std::vector<Node> hubs, Node node) {
    if (hubs.empty()) {
        add_path_edge(entry, node);
        return;
    }
    hubs.insert(hubs.begin(), entry);
    hubs.push_back(node);
    for (std::size_t done = 0; done + 1 < hubs.size(); ++done) {
        const std::size_t at = graph_->is_forward() ? done : hubs.size() - 2 - done;
        add_path_edge(hubs[at], hubs[at + 1]);
    }
}

void Tracer::add_path_edge(Node entry, Node node) {
    if (entry == node) return;
    travel_to(graph_->is_forward() ? entry : node);
    builder_->add(Piece{path_edges_, index(entry), index(node)});
    at_ = graph_->is_forward() ? node : entry;
}

void Tracer::add_move(Move move) {
    if (move.pop == no_edge) {
        add_edge(move.first);
        return;
    }
    const auto [push, pop] = graph_->as_run(move);
    std::vector<Node> hubs;
    for (const EntryId hub : search_->hubs().inside(move)) hubs.push_back(search_->entry_node(hub));
    add_edge(push.id, pop.label);
    add_path_edges(graph_->edge(move.first).to, std::move(hubs), graph_->edge(move.pop).from);
    add_edge(pop.id);
}

void Tracer::add_edge(EdgeId id, StackLabel popped_as) {
    const Query& query = graph_->query();
    const Edge edge = query.edge(id);
    travel_to(edge.from);
    at_ = edge.to;
    builder_->add(id);
    if (const std::optional<StateId> state = query.start_state(edge))
        builder_->set_start_state(*state);
    if (const std::optional<SymbolId> symbol = query.start_symbol(edge, popped_as))
        builder_->add_start_symbol(*symbol);
}

void Tracer::travel_to(Node node) {
    if (at_) add_route(*at_, node);
    at_ = node;
}

void Tracer::add_route(Node from, Node to) {
    if (from == to) return;
    if (cycle_routes_)
        cycle_routes_->add_route(from, to);
    else if (folded_routes_)
        folded_routes_->add_route(from, to);
}

// A path edge is a shorter one and a move, so those of one entry share what they have in common.
void Tracer::expand_path_edge(Node entry, Node node) {
    const Move move = search_->last_move(entry, node);
    if (move.first == no_edge) {
        expand_splice(entry, node);
        return;
    }
    const Node previous = graph_->edge(move.first).from;
    if (graph_->is_forward()) {
        at_ = entry;
        add_path_edge(entry, previous);
        add_move(move);
        travel_to(node);
    } else {
        at_ = node;
        add_move(move);
        add_path_edge(entry, previous);
        travel_to(entry);
    }
}

// Any node that both searches reach will do, since no path leads back from the query.
void Tracer::expand_splice(Node entry, Node other_entry) {
    const SearchRecord& other = *opposite_->search_;
    const Node middle = *std::ranges::find_if(search_->visited(), [&](Node visited) {
        return !graph_->query().owns(visited) &&
               search_->has_path_edge(search_->entry_at(entry), visited) &&
               other.has_path_edge(other.entry_at(other_entry), visited);
    });
    at_ = opposite_->at_ = std::nullopt;
    if (graph_->is_forward()) add_path_edge(entry, middle);
    opposite_->add_path_edge(other_entry, middle);
    if (!graph_->is_forward()) add_path_edge(entry, middle);
}

Witness trace(const SearchRecord& search, Meter& meter, const SearchRecord* opposite) {
    WitnessBuilder builder;
    std::optional<Tracer> other;
    if (opposite != nullptr) other.emplace(*opposite, builder);
    Tracer tracer{search, builder, other ? &*other : nullptr};
    tracer.add_path(search.graph().source(), search.graph().sink());
    return tracer.finish(meter);
}

}  // namespace pds::detail
