// Turns the moves that a saturation recorded into a witness. On a quotient, consecutive edges only
// meet in a class, so a route within that class goes between them: the fold's, or one round a
// collapsed cycle, which the searches that found the cycle explain.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "fold/routes.hpp"
#include "saturate/search_record.hpp"
#include "trace/witness_builder.hpp"

namespace pds::detail {

class CycleRoutes;

class Tracer {
public:
    /// The arguments must outlive this. `opposite` traces the other direction on the same classes.
    /// The two share their routes, and it explains the path edges that were spliced in from it.
    Tracer(const SearchRecord& search, WitnessBuilder& builder, Tracer* opposite = nullptr);
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer() = default;

    /// Appends a balanced path that the search has found from `entry` to `node`.
    void add_path(Node entry, Node node);
    /// Appends a skip, a summary edge, or a push that is never undone.
    void add_move(Move move);
    /// If `id` pushes, its symbol will be popped as `popped_as`.
    void add_edge(EdgeId id, StackLabel popped_as = any_symbol);
    /// Moves within the class where the run is, or says where it begins.
    void travel_to(Node node);
    Witness finish(Meter& meter) { return builder_->finish(meter); }

private:
    void add_path_edge(Node entry, Node node);
    void add_path_edges(Node entry, std::vector<Node> hubs, Node node);
    void add_route(Node from, Node to);
    void expand_path_edge(Node entry, Node node);
    void expand_splice(Node entry, Node other_entry);

    friend class CycleRoutes;
    const SearchGraph* graph_;
    const SearchRecord* search_;
    WitnessBuilder* builder_;
    Tracer* opposite_;
    PieceKind path_edges_;
    std::shared_ptr<Routes> folded_routes_;
    std::shared_ptr<CycleRoutes> cycle_routes_;
    std::optional<Node> at_;  // where the open piece has come to, in the plain graph
};

/// The run that a saturation found from its source to its sink, perhaps with a part of `opposite`.
Witness trace(const SearchRecord& search, Meter& meter, const SearchRecord* opposite = nullptr);

}  // namespace pds::detail
