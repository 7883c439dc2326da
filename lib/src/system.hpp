// Everything that is derived from a problem's rules alone. Each piece is built when the first
// query needs it, and is then shared by all queries and threads.
#pragma once

#include <array>

#include "fold/folded_graph.hpp"
#include "graph/adjacency.hpp"
#include "graph/stack_graph.hpp"
#include "graph/survey.hpp"
#include "support/lazy.hpp"

namespace pds {

/// The system under one choice of Guards.
class Compiled {
public:
    Compiled(const Problem& problem, Guards guards, Meter& meter)
        : graph_(problem, guards, meter) {}

    [[nodiscard]] const StackGraph& graph() const { return graph_; }
    const Mirrors& mirrors(Meter& meter) const;
    const FoldedGraph& folded(Meter& meter) const;
    /// The folded graph where that is likely to pay for itself, or else null.
    const FoldedGraph* folded_if_worthwhile(Meter& meter) const;
    /// Of the quotient, or of the plain graph if `folded` is null.
    [[nodiscard]] const Adjacency& adjacency(Direction direction, const FoldedGraph* folded) const;

private:
    StackGraph graph_;
    Lazy<Mirrors> mirrors_;
    Lazy<FoldedGraph> folded_;
    std::array<Lazy<Adjacency>, 2> plain_;     // by Direction
    std::array<Lazy<Adjacency>, 2> quotient_;  // by Direction
};

class System {
public:
    explicit System(const Problem& problem)
        : problem_(&problem), survey_(problem), size_(size_of(problem)) {}

    [[nodiscard]] const Problem& problem() const { return *problem_; }
    /// Whether the problem has grown since.
    [[nodiscard]] bool is_stale() const { return size_of(*problem_) != size_; }
    /// Right for runs from any configuration.
    const Compiled& exact(Meter& meter) const { return compiled(Guards::kept, meter); }
    /// Right for runs from `initial`, and may have fewer guards.
    const Compiled& from(const ConfigSet& initial, Meter& meter) const {
        return compiled(survey_.guards_for(initial), meter);
    }
    /// from() the problem's own initial set if it has one, or else exact().
    const Compiled& as_posed(Meter& meter) const {
        return problem_->initial ? from(*problem_->initial, meter) : exact(meter);
    }

private:
    static std::size_t size_of(const Problem& problem) {
        return problem.states.size() + problem.symbols.size() + problem.rule_count();
    }
    const Compiled& compiled(Guards guards, Meter& meter) const;

    const Problem* problem_;
    Survey survey_;
    std::size_t size_;
    std::array<Lazy<Compiled>, 2> compiled_;  // by Guards
};

}  // namespace pds
