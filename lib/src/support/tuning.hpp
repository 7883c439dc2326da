// Every threshold of the engines. None changes a verdict or a weight, and the tests run with other
// values to prove it.
#pragma once

#include <cstdint>

namespace pds::detail {

struct Tuning {
    /// A set is compacted if that saves this many nodes.
    std::uint64_t set_nodes_to_save = 16;

    /// A witness of up to this many steps has its detours cut out.
    std::uint64_t steps_to_shorten = 100'000;

    // Folding.

    /// A system is folded if this share of its rules are reversible.
    std::uint64_t foldable_percent = 25;
    /// With this many nodes, the union-find no longer fits in the cache.
    std::uint64_t nodes_to_prefetch = 1U << 16U;
    /// Two folded sets are matched this many times,
    std::uint64_t free_matches = 1U << 13U;
    /// and this many more for each way to pop them, before saturation takes over.
    std::uint64_t matches_a_descent = 8;

    // The race of two directions.

    /// Forward runs alone for this share of a pass over the graph.
    std::uint64_t head_start_percent = 150;
    /// The work of a turn, at least and at most.
    std::uint64_t shortest_turn = 1U << 12U;
    std::uint64_t longest_turn = 1U << 17U;
    /// From this length on, the two take their turns at once.
    std::uint64_t turn_for_a_thread = 1U << 15U;
    /// In a reversible system backward gets this share of the work of forward.
    std::uint64_t reversible_percent = 25;

    // Dense systems.

    /// Programs and networks mostly end within this many passes, so patience lasts that long.
    std::uint64_t patient_passes = 24;
    /// A system is dense once it has this many rules and summary edges for each node.
    std::uint64_t dense_moves_a_node = 2;
    /// When the quota of exits is raised, this many times as much is added to it.
    std::uint64_t quota_growth = 3;
    /// Cycles are looked for only while the work passes this much for each node visited.
    std::uint64_t work_a_visit = 20;
    /// Summary edges are pruned once they number this share of the size of the graph.
    std::uint64_t summaries_before_pruning_percent = 50;
    /// The race is first looked at for cycles after this many passes over the graph.
    std::uint64_t passes_before_cycles = 3;
    /// After a fresh start, the first look comes this much later than the last.
    std::uint64_t later_look_percent = 30;
    /// They are collapsed if that spares more than this share of the known moves,
    std::uint64_t moves_on_cycles_percent = 20;
    /// not counting cycles of up to this many nodes.
    std::uint64_t small_cycle = 16;
    /// While patience lasts, nor those with up to this share of the visited nodes.
    std::uint64_t early_cycle_percent = 3;

    // Hubs.

    /// A node may become a hub once it has had this many batches.
    std::uint64_t batches_for_a_hub = 32;
    /// At most this many hubs are made for each pass's worth of work.
    std::uint64_t hubs_a_pass = 8;
    /// None is made while hubs have inherited more than one caller for this much work.
    std::uint64_t work_an_inherited_caller = 16;

    // Matching calls.

    /// A list of callers this long is matched in one step, and is never worth an index.
    std::uint64_t short_list = 16;
    /// A look-up costs as much as scanning this many items.
    std::uint64_t scans_a_look_up = 4;
    /// The pops of a node with more than this many are looked up through their symbol,
    std::uint64_t many_pops = 256;
    /// if it has this many for each pop of that symbol.
    std::uint64_t pops_a_symbol_pop = 16;

    // Least weights.

    /// A node's skips become lazy if it has more than this many,
    std::uint64_t eager_skips = 4;
    /// once it has had this many batches.
    std::uint64_t eager_batches = 4;
    /// A try to splice the two directions gets this share of the work since both began.
    std::uint64_t splice_percent = 25;
    /// The next waits for this many times what it spent.
    std::uint64_t wait_after_splice = 8;

    // Closures.

    /// A Solver keeps a closure for a set that this many questions share.
    std::uint64_t questions_for_a_closure = 3;
    /// Each of those questions pays this much work for each rule towards it.
    std::uint64_t closure_work_a_rule = 4;
    /// A look-up in a closure probes this many entries, rather than list those of a node.
    std::uint64_t entries_to_probe = 64;
    /// How many closures it keeps at once.
    std::uint64_t kept_closures = 8;
    /// It forgets the sets that it has seen once they take this many words.
    std::uint64_t remembered_set_words = 1U << 20U;
};

/// Only tests change it, while no engine runs.
inline Tuning tuning;

}  // namespace pds::detail
