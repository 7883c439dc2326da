// Every threshold of the engines. None changes a verdict or a weight, and the tests run with other
// values to prove it. In brackets is an input that is slower without what the threshold governs;
// docs/performance.md has those with names.
#pragma once

#include <cstdint>

namespace pds::detail {

struct Tuning {
    /// A set is compacted if that saves this many nodes. [5,000 lines of `init`]
    std::uint64_t set_nodes_to_save = 16;

    /// A witness of up to this many steps has its detours cut out.
    std::uint64_t steps_to_shorten = 100'000;

    // Folding.

    /// A system is folded if this share of its rules are reversible. [random rules, a tenth
    /// two-way]
    std::uint64_t foldable_percent = 5;
    /// With this many nodes, the union-find no longer fits in the cache. [a million wires]
    std::uint64_t nodes_to_prefetch = 1U << 16U;
    /// Two folded sets are matched this many times, [two long patterns in a maze]
    std::uint64_t free_matches = 1U << 13U;
    /// and this many more for each way to pop them, before saturation takes over.
    std::uint64_t matches_a_descent = 8;

    // The race of two directions.

    /// One runs alone for this share of a pass over the graph. [network/cogent-tour-k1-neg]
    std::uint64_t head_start_percent = 150;
    /// The work of a turn, at least and at most. [dense/random-300x10 needs short ones]
    std::uint64_t shortest_turn = 1U << 12U;
    std::uint64_t longest_turn = 1U << 17U;
    /// From this length on, the two take their turns at once.
    std::uint64_t turn_for_a_thread = 1U << 15U;
    /// A try to splice them gets this share of their work. [dense/*, mazes/maze-600-open]
    std::uint64_t splice_percent = 25;
    /// The next waits for this many times what it spent.
    std::uint64_t wait_after_splice = 8;

    // Dense systems.

    /// Exits have a quota from this many rules and summary edges a node. [layered or local wiring
    /// with a far target needs the quota; programs/mixed is slower with it]
    std::uint64_t dense_moves_a_node = 2;
    /// When the quota is raised, this many times as much is added to it.
    std::uint64_t quota_growth = 1;
    /// Waves join the race after this many passes over the graph. [dense/* with no run]
    std::uint64_t passes_before_waves = 12;
    /// Each try of theirs gets this share of the work of the race, which is wasted if a run is
    /// needed.
    std::uint64_t wave_percent = 50;
    /// Summary edges are pruned once they number this share of the size of the graph. [the same,
    /// with a certificate]
    std::uint64_t summaries_before_pruning_percent = 50;
    /// Cycles are first looked for after this many passes. [the same; sooner, and a dense system
    /// with long rules starts afresh just before it would have met]
    std::uint64_t passes_before_cycles = 24;
    /// After a fresh start, the first look comes this much later than the last.
    std::uint64_t later_look_percent = 30;
    /// They are collapsed if that spares more than this share of the known moves. [programs/dense
    /// has many small loops, and is better left alone]
    std::uint64_t moves_on_cycles_percent = 20;

    // Hubs.

    /// A node may become a hub once it has had this many batches. [value flow through one global]
    std::uint64_t batches_for_a_hub = 32;
    /// At most this many hubs are made for each pass's worth of work. [dense, with local wiring]
    std::uint64_t hubs_a_pass = 8;
    /// None is made while hubs have inherited more than one caller for this much work.
    std::uint64_t work_an_inherited_caller = 16;

    // Matching calls.

    /// A list of callers this long is matched in one step, and is never worth an index.
    std::uint64_t short_list = 16;
    /// A look-up costs as much as scanning this many items. [few states and 800 symbols]
    std::uint64_t scans_a_look_up = 4;

    // Least weights.

    /// A node's skips become lazy if it has more than this many, [dense, with distinct weights]
    std::uint64_t eager_skips = 4;
    /// once it has had this many batches.
    std::uint64_t eager_batches = 4;

    // Closures. [10,000 queries from one start]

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
