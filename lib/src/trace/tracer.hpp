// Turns the moves that a saturation recorded into a witness. On a quotient, consecutive edges only
// meet in a class, so the fold's route within that class goes between them.
#pragma once

#include <functional>
#include <optional>

#include "fold/routes.hpp"
#include "saturate/search_graph.hpp"
#include "trace/draft.hpp"

namespace pds {

class Tracer {
public:
    /// The saturation must outlive this.
    template <typename Saturation>
    explicit Tracer(const Saturation& saturation)
        : graph_(&saturation.graph()), last_move_([&saturation](Node entry, Node node) {
              return saturation.last_move(entry, node);
          }) {
        if (graph_->folded() != nullptr) routes_.emplace(*graph_->folded(), draft_);
    }
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer() = default;

    /// Appends the balanced path from `entry` to a node that is settled in its frame.
    void add_path(Node entry, Node node);
    /// Appends a skip, a summary, or a push that is never undone.
    void add_move(Move move);
    Witness finish(Meter& meter);

private:
    void add_edge(EdgeId id, Label popped_as);
    void travel_to(Node node);
    void expand(const Piece& piece);

    const SearchGraph* graph_;
    std::function<Move(Node, Node)> last_move_;
    Draft draft_;
    std::optional<Routes> routes_;
    std::optional<Node> at_;  // where the open piece has come to, in the unfolded graph
};

/// The run that a saturation found from its source to its sink.
template <typename Saturation>
Witness trace(const Saturation& saturation, Meter& meter) {
    Tracer tracer{saturation};
    tracer.add_path(saturation.graph().source(), saturation.graph().sink());
    return tracer.finish(meter);
}

}  // namespace pds
