// The order of saturation in a dense system: narrow before wide.
//
// If every entry advances at one pace, all is saturated behind the frontier long before the
// frontier gets anywhere. Yet a few returns from each call are mostly enough to get about. So an
// entry pauses once it has its quota of exits, and the quota is raised only when nothing else can
// go on. It starts at zero. The query's own entries never pause, as the run crosses them from end
// to end.
//
// Pauses split the batches of a sparse system for no gain, so there they wait until its summary
// edges have made it dense.
#pragma once

#include <cstdint>
#include <vector>

#include "saturate/entry_bits.hpp"
#include "support/tuning.hpp"

namespace pds::detail {

class ExitQuota {
public:
    explicit ExitQuota(const StackGraph& graph)
        : move_count_(graph.problem().rule_count()),
          dense_from_(tuning.dense_moves_a_node * graph.node_count()) {}

    /// For the next EntryId.
    void add_entry() { exit_counts_.push_back(0); }
    void add_exit(EntryId entry) { ++exit_counts_[index(entry)]; }
    void add_summary() { ++move_count_; }
    void raise() { quota_ += 1 + (quota_ * tuning.quota_growth); }

    [[nodiscard]] bool applies() const { return move_count_ >= dense_from_; }
    [[nodiscard]] bool is_met(EntryId entry) const { return exit_counts_[index(entry)] >= quota_; }

private:
    std::uint64_t move_count_;  // rules and summary edges
    std::uint64_t dense_from_;
    std::uint64_t quota_ = 0;
    std::vector<std::uint32_t> exit_counts_;  // by EntryId, since the quota began to apply
};

}  // namespace pds::detail
