// Spells out why two nodes are in one class, as a run from one to the other.
#pragma once

#include "fold/folded_graph.hpp"
#include "trace/draft.hpp"

namespace pds {

class Routes {
public:
    Routes(const FoldedGraph& folded, Draft& draft) : folded_(&folded), draft_(&draft) {}

    /// Appends a balanced run between two nodes of one class.
    void add_route(Node from, Node to);
    /// Appends the run that `merge` stands for, starting at its end `from`.
    void add_merge(const Folder::Merge& merge, Node from);
    /// Fills a `link` or a `jump`.
    void expand(const Piece& piece);
    /// Finishes a draft that holds nothing but routes and edges.
    Witness finish(Meter& meter);

private:
    void add_ascent(Forest::Ascent ascent, bool downward);

    const FoldedGraph* folded_;
    Draft* draft_;
    Forest::Path path_;
};

}  // namespace pds
