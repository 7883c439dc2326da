// The two searches. Each step can be cut short by the end of a turn, and is then done again.
#pragma once

#include <optional>
#include <vector>

#include "symbolic/worklist.hpp"

namespace pds::program::detail {

/// A growing set for each node, and how it grew.
class Reached {
public:
    struct Version {
        Bdd set;
        std::uint64_t time = 0;
        std::optional<EdgeId> cause;  ///< what is new came along this edge; none for a seed
    };

    Reached(const Flow& flow, Direction direction, const Tuning& tuning, bool keeps_history);

    [[nodiscard]] const Bdd& operator[](NodeId node) const { return sets_[index(node)]; }
    [[nodiscard]] const std::vector<Version>& history(NodeId node) const {
        return history_[index(node)];
    }
    /// The set as it was just before `time`.
    [[nodiscard]] const Bdd& before(NodeId node, std::uint64_t time) const;
    [[nodiscard]] bool is_complete() const { return !current_ && pending_.is_empty(); }

    void add(NodeId node, const Bdd& set, std::optional<EdgeId> cause = std::nullopt);
    /// Calls `follow(node, set)` for the next node that has grown, with at least what is new there.
    template <typename Follow>
    void step(const Follow& follow) {
        if (!current_) current_ = pending_.take();
        Bdd whole = sets_[index(*current_)];
        follow(*current_, frontier(*current_));
        followed_[index(*current_)] = std::move(whole);
        current_.reset();
    }

private:
    struct Visits {
        std::uint32_t count = 0;
        bool take_whole = false;  ///< what was new was the larger diagram, when last weighed
    };

    Bdd frontier(NodeId node);

    Worklist pending_;
    std::optional<NodeId> current_;
    std::vector<Bdd> sets_;
    std::vector<Bdd> followed_;
    std::vector<Visits> visits_;
    std::uint32_t steps_per_weighing_;
    std::vector<std::vector<Version>> history_;  // empty if none is kept
    std::uint64_t clock_ = 0;
};

/// Tabulates what each procedure does to the values with which it is called (Sharir and Pnueli,
/// 1981; with diagrams, Ball and Rajamani, 2000).
class ForwardSearch {
public:
    ForwardSearch(const Flow& flow, const Tuning& tuning, bool keeps_history);

    Reached reached;

    void start_at_root() { reached.add(start_node, Bdd::constant(true)); }
    /// In place of that: summarises each call of the root for all values.
    void start_at_calls();
    void step();
    [[nodiscard]] const Bdd& summary(NodeId exit) const { return summaries_[index(exit)]; }

private:
    void call(const Flow::Step& edge, const Bdd& set);

    const Flow* flow_;
    std::size_t widening_size_;
    std::vector<Bdd> summaries_;  // by NodeId
};

/// Goes back through the root, with the summaries of a forward search that stands still meanwhile.
class BackwardSearch {
public:
    BackwardSearch(const Flow& flow, const ForwardSearch& forward, const Tuning& tuning,
                   bool keeps_history);

    Reached reached;

    /// With `allowed`, it follows only the edges for which that gives a set, and stays in that set.
    void step(const std::function<Bdd(const Flow::Step&)>& allowed = {});
    Bdd preimage(const Flow::Step& edge, const Bdd& set);

private:
    const Flow* flow_;
    const ForwardSearch* forward_;
    PairMap<Bdd> converses_;  // by exit
};

}  // namespace pds::program::detail
