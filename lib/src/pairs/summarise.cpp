#include "pairs/summarise.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "pairs/entry_sets.hpp"
#include "pairs/hubs.hpp"
#include "support/metering.hpp"
#include "support/sweep_set.hpp"

namespace pds::detail {
namespace {

using Bracket = DyckGraph::Bracket;
using Skip = DyckGraph::Skip;

/// What it costs to handle a node or an edge, in words of a set.
constexpr std::uint64_t step_cost = 16;
constexpr std::uint64_t work_between_accounts = 1U << 14U;

class Round {
public:
    /// `graph` is in topological order.
    Round(const DyckGraph& graph, Meter& meter)
        : meter_(&meter),
          memory_(meter),
          ordered_count_(graph.node_count),
          cost_of_collapsing_(step_cost * (graph.node_count + graph.edge_count())),
          graph_bytes_(graph.bytes()),
          successors_(graph.successors()),
          pops_(graph.node_count,
                [&graph](auto emit) {
                    for (const Bracket& pop : graph.pops) emit(index(pop.inner), pop);
                }),
          hubs_(graph),
          sets_(hubs_.entries().size()),
          nodes_(graph.node_count),
          pending_(graph.node_count + 1) {
        find_readers(graph);
    }

    /// Says whether the summaries are complete. Either way they imply those of the graph. The later
    /// waves may cost `patience` times as much as a fresh start.
    bool run(std::uint64_t patience) {
        for (std::uint32_t entry = 0; entry < hubs_.entries().size(); ++entry)
            send(sets_.only(entry), hubs_.entries()[entry]);
        sweep();
        match();
        work_limit_ = work() + (patience * (work() + cost_of_collapsing_));
        has_advanced_ = false;
        while (follow_summaries() && waiting_ > 0 && sweep()) match();
        return waiting_ == 0 && grown_exits_.empty() && followed_ == summaries_.size();
    }

    void move_summaries_to(DyckGraph& graph) {
        graph.summaries = std::move(summaries_);
        graph.node_count = hubs_.node_count();
    }

private:
    static constexpr std::uint32_t no_arrival = ~0U;

    struct NodeState {
        EntrySet entries = EntrySet::empty;
        std::uint32_t last_arrival = no_arrival;
        List<Node> summaries;        // those that this round has found
        Node reader = dropped_node;  // see find_readers()
    };
    /// A set that waits at a node. Those of one node form a list, and so do the spare ones.
    struct Arrival {
        EntrySet entries;
        std::uint32_t earlier;
    };
    struct GrownExit {
        Node exit;
        EntrySet before;
    };

    /// Only exits and callers read their sets. Any other node needs one only where the ways to
    /// those part. So what is sent to a node goes straight to its reader: the first that needs a
    /// set.
    void find_readers(const DyckGraph& graph) {
        for (const Bracket& push : graph.pushes) nodes_[index(push.outer)].reader = push.outer;
        for (std::size_t at = graph.node_count; at-- > 0;) {
            const auto node = make_id<Node>(at);
            Node& reader = nodes_[at].reader;
            if (!pops_[at].empty()) reader = node;
            for (const std::uint32_t next : successors_[at])
                if (const Node beyond = nodes_[next].reader; beyond != dropped_node)
                    reader = reader == dropped_node || reader == beyond ? beyond : node;
        }
    }

    [[nodiscard]] std::uint64_t work() const {
        return sets_.work() + hubs_.work() + (step_cost * steps_);
    }

    /// A round that has found nothing new goes on, or the next might be just the same.
    [[nodiscard]] bool is_spent() const { return has_advanced_ && work() > work_limit_; }

    void account() {
        memory_.set(graph_bytes_ + sets_.bytes() + hubs_.bytes() + arena_.bytes() +
                    bytes_of(nodes_) + bytes_of(arrivals_) + bytes_of(summaries_));
        meter_->tick((work() - metered_) / step_cost);
        metered_ = work();
    }

    void send(EntrySet entries, Node to) {
        ++steps_;
        to = nodes_[index(to)].reader;
        if (to == dropped_node) return;
        NodeState& node = nodes_[index(to)];
        if (entries == node.entries) return;
        if (node.last_arrival != no_arrival) {
            if (arrivals_[node.last_arrival].entries == entries) return;
        } else {
            ++waiting_;
            if (index(to) < ordered_count_)
                pending_.insert(index(to));
            else
                pending_hubs_.push_back(to);
        }
        if (spare_arrival_ == no_arrival) {
            spare_arrival_ = static_cast<std::uint32_t>(arrivals_.size());
            arrivals_.push_back({{}, no_arrival});
        }
        const std::uint32_t slot = std::exchange(spare_arrival_, arrivals_[spare_arrival_].earlier);
        arrivals_[slot] = {entries, std::exchange(node.last_arrival, slot)};
    }

    /// Takes in what has arrived at a node, and passes its set on if that has grown.
    void update(Node at) {
        --waiting_;
        ++steps_;
        if (work() > metered_ + work_between_accounts) account();
        NodeState& node = nodes_[index(at)];
        operands_.assign(1, node.entries);
        while (node.last_arrival != no_arrival) {
            const std::uint32_t slot = node.last_arrival;
            operands_.push_back(arrivals_[slot].entries);
            node.last_arrival =
                std::exchange(arrivals_[slot].earlier, std::exchange(spare_arrival_, slot));
        }
        const EntrySet before = std::exchange(node.entries, sets_.unite(operands_));
        if (node.entries == before) return;
        for (const Node next : node.summaries.items()) send(node.entries, next);
        if (index(at) >= ordered_count_) return;
        has_advanced_ = true;
        for (const std::uint32_t next : successors_[index(at)]) send(node.entries, Node{next});
        if (!pops_[index(at)].empty()) grown_exits_.push_back({at, before});
    }

    /// One wave. Says whether it ended within the work limit.
    bool sweep() {
        pending_.insert(ordered_count_);  // ends the wave, and the next begins from the least
        for (std::size_t node = *pending_.take(); node != ordered_count_; node = *pending_.take()) {
            update(make_id<Node>(node));
            if (is_spent()) return false;
        }
        return true;
    }

    void match() {
        for (const auto& [exit, before] : grown_exits_) {
            const EntrySet gained = sets_.without(nodes_[index(exit)].entries, before);
            for (const Bracket& pop : pops_[index(exit)]) {
                const std::optional<Node> callers =
                    hubs_.callers_of(pop.symbol, gained, sets_, summaries_);
                if (callers && callers != pop.outer) summaries_.push_back({*callers, pop.outer});
            }
            steps_ += pops_[index(exit)].size();
            if (work() > metered_ + work_between_accounts) account();
        }
        grown_exits_.clear();
        if (hubs_.node_count() > max_ids || summaries_.size() > max_ids)
            throw Error{"the pairs need more summaries than the limit of 2^30 - 2"};
    }

    /// Sends sets along the new summaries, and through the hubs. Says whether that ended within
    /// the work limit.
    bool follow_summaries() {
        while (nodes_.size() < hubs_.node_count())
            nodes_.push_back({.reader = make_id<Node>(nodes_.size())});
        for (; followed_ < summaries_.size(); ++followed_) {
            const auto [from, to] = summaries_[followed_];
            if (nodes_[index(to)].reader == dropped_node) continue;
            NodeState& node = nodes_[index(from)];
            arena_.append(node.summaries, to);
            if (node.entries != EntrySet::empty) send(node.entries, to);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows
        for (std::size_t next = 0; next < pending_hubs_.size(); ++next) {
            update(pending_hubs_[next]);
            if (is_spent()) return false;
        }
        pending_hubs_.clear();
        return true;
    }

    Meter* meter_;
    HeldMemory memory_;
    std::size_t ordered_count_;  // the nodes before the hubs of this round
    std::uint64_t cost_of_collapsing_;
    std::size_t graph_bytes_;
    Buckets<std::uint32_t> successors_;
    Buckets<Bracket> pops_;  // by exit
    CallerHubs hubs_;
    EntrySets sets_;
    Arena arena_;
    std::vector<NodeState> nodes_;
    std::vector<Skip> summaries_;
    std::size_t followed_ = 0;  // the first so many summaries are in `nodes_`

    std::vector<Arrival> arrivals_;
    std::uint32_t spare_arrival_ = no_arrival;
    std::size_t waiting_ = 0;  // nodes with arrivals
    SweepSet pending_;
    std::vector<Node> pending_hubs_;
    std::vector<GrownExit> grown_exits_;
    std::vector<EntrySet> operands_;

    std::uint64_t steps_ = 0;
    std::uint64_t metered_ = 0;
    std::uint64_t work_limit_ = std::numeric_limits<std::uint64_t>::max();
    bool has_advanced_ = false;  // beyond the first wave
};

}  // namespace

void summarise(DyckGraph& graph, Meter& meter) {
    // The first few rounds find most cycles, and later ones mostly repeat them.
    constexpr std::uint64_t most_patience = 4;
    std::uint64_t patience = 0;
    for (bool is_complete = graph.pushes.empty() || graph.pops.empty(); !is_complete;) {
        collapse_cycles(graph, meter);
        Round round{graph, meter};
        is_complete = round.run(patience = std::min(patience + 1, most_patience));
        round.move_summaries_to(graph);
    }
    graph.pushes = {};
    graph.pops = {};
    trim(graph, meter);
    collapse_cycles(graph, meter);
}

}  // namespace pds::detail
