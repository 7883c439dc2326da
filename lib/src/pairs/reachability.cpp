#include "pairs/reachability.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>
#include <utility>

#include "pairs/batches.hpp"
#include "support/pair_map.hpp"
#include "support/parallel.hpp"

namespace pds::detail {
namespace {

using Row = BatchSweep::Row;
constexpr std::size_t batch_size = BatchSweep::batch_size;
constexpr std::size_t word_bits = BatchSweep::word_bits;

/// Sums bits in parallel, which compilers turn into vector code on any processor. std::popcount is
/// a call for each word unless the build names a processor that has the instruction.
std::uint64_t count_bits(const Row& row) {
    std::uint64_t bytes = 0;
    for (std::uint64_t word : row) {
        word -= (word >> 1U) & 0x5555555555555555U;
        word = (word & 0x3333333333333333U) + ((word >> 2U) & 0x3333333333333333U);
        bytes += (word + (word >> 4U)) & 0x0F0F0F0F0F0F0F0FU;
    }
    const std::uint64_t halves =
        (bytes & 0x00FF00FF00FF00FFU) + ((bytes >> 8U) & 0x00FF00FF00FF00FFU);
    return (halves * 0x0001000100010001U) >> 48U;
}

/// So many sources, each of which reaches just what these nodes do.
struct Origin {
    std::span<const Node> nodes;
    std::uint32_t count = 0;
};

/// Counts pairs in rounds. An origin takes a bit in one batch for each power of two in its count,
/// and the batch counts so many times. Once many sources of a batch have the same way ahead of
/// them, they go on in the next round as one origin. So a long and narrow graph is crossed a few
/// times, and not once a batch.
class PairCounter {
public:
    PairCounter(const Buckets<std::uint32_t>& successors, const Buckets<std::uint32_t>& targets_at,
                unsigned threads)
        : successors_(&successors), targets_at_(&targets_at), sweeps_(threads) {}

    /// Origins in topological order tend to reach the same nodes.
    std::uint64_t count(std::vector<Origin> origins, const Budget& budget) {
        for (std::vector<Rest> rests; !origins.empty();) {
            rests = count_round(origins, budget);
            origins.clear();
            for (const Rest& rest : rests)
                if (rest.count > 0) origins.push_back({rest.nodes, rest.count});
        }
        return total_;
    }

private:
    struct Batch {
        std::span<const Origin* const> origins;
        std::size_t power;
    };
    /// The origin that a batch leaves to the next round.
    struct Rest {
        std::vector<Node> nodes;
        std::uint32_t count = 0;
    };

    std::vector<Rest> count_round(const std::vector<Origin>& origins, const Budget& budget) {
        const Buckets<const Origin*> by_power{32, [&](auto emit) {
                                                  for (const Origin& origin : origins)
                                                      for (auto n = origin.count; n != 0;
                                                           n &= n - 1)
                                                          emit(std::countr_zero(n), &origin);
                                              }};
        std::vector<Batch> batches;
        for (std::size_t power = 0; power < by_power.key_count(); ++power)
            for (std::span<const Origin* const> rest = by_power[power]; !rest.empty();) {
                batches.push_back({rest.first(std::min(batch_size, rest.size())), power});
                rest = rest.subspan(batches.back().origins.size());
            }
        std::vector<Rest> rests(batches.size());
        in_parallel(batches.size(), static_cast<unsigned>(sweeps_.size()), budget,
                    [&](std::size_t job, unsigned worker, Meter& meter) {
                        if (!sweeps_[worker])
                            sweeps_[worker] = std::make_unique<BatchSweep>(*successors_);
                        rests[job] = count_batch(batches[job], *sweeps_[worker], meter);
                    });
        return rests;
    }

    Rest count_batch(const Batch& batch, BatchSweep& sweep, Meter& meter) {
        constexpr std::uint64_t least_to_join = 32;
        constexpr std::size_t steps_per_row = 4;  // between two looks at the waiting rows
        for (std::size_t bit = 0; bit < batch.origins.size(); ++bit)
            for (const Node node : batch.origins[bit]->nodes) sweep.start(bit, node);
        std::uint64_t found = 0;
        const auto add = [&](Node node, const Row& row) {
            if (const std::size_t targets = (*targets_at_)[index(node)].size(); targets != 0)
                found += targets * count_bits(row);
        };
        Rest rest;
        while (!sweep.run(meter, add, steps_per_row * sweep.greatest_width()))
            if (const std::optional<Row> row = sweep.common_row();
                row && count_bits(*row) >= least_to_join)
                rest = {sweep.abandon(),
                        static_cast<std::uint32_t>(count_bits(*row) << batch.power)};
        total_ += found << batch.power;
        return rest;
    }

    const Buckets<std::uint32_t>* successors_;
    const Buckets<std::uint32_t>* targets_at_;
    std::vector<std::unique_ptr<BatchSweep>> sweeps_;  // by thread
    std::atomic<std::uint64_t> total_ = 0;
};

/// One batch's targets in order, each with the sources that reach it.
class BatchTargets {
public:
    BatchTargets(const Buckets<std::uint32_t>& successors, std::size_t target_count)
        : sweep_(successors), row_of_(target_count), unsorted_(target_count) {}

    void find(std::span<const Node> sources, const Buckets<std::uint32_t>& targets_at,
              Meter& meter) {
        rows_.clear();
        for (std::size_t bit = 0; bit < sources.size(); ++bit) sweep_.start(bit, sources[bit]);
        sweep_.run(meter, [&](Node node, const Row& row) {
            const std::span<const std::uint32_t> targets = targets_at[index(node)];
            for (const std::uint32_t target : targets) {
                row_of_[target] = static_cast<std::uint32_t>(rows_.size());
                unsorted_.insert(target);
            }
            if (!targets.empty()) rows_.push_back(row);
        });
        sorted_.clear();
        unsorted_.rewind();
        while (const std::optional<std::size_t> target = unsorted_.take())
            sorted_.push_back(static_cast<std::uint32_t>(*target));
    }

    /// Lists the targets of the sources in one word of the batch.
    void list(std::size_t word, std::span<const StateId> names,
              std::array<std::vector<StateId>, word_bits>& lists) const {
        for (std::vector<StateId>& list : lists) list.clear();
        for (const std::uint32_t target : sorted_)
            for (std::uint64_t bits = rows_[row_of_[target]][word]; bits != 0; bits &= bits - 1)
                lists[std::countr_zero(bits)].push_back(names[target]);
    }

private:
    BatchSweep sweep_;
    std::vector<Row> rows_;
    std::vector<std::uint32_t> row_of_;  // by target
    SweepSet unsorted_;
    std::vector<std::uint32_t> sorted_;
};

}  // namespace

Reachability::Reachability(const DyckGraph& summarised, unsigned threads)
    : targets_at_(summarised.node_count,
                  [&targets = summarised.targets](auto emit) {
                      for (std::uint32_t target = 0; target < targets.size(); ++target)
                          if (targets[target] != dropped_node) emit(index(targets[target]), target);
                  }),
      sources_(summarised.sources),
      targets_(summarised.targets),
      threads_(thread_count(threads)) {
    const Buckets<std::uint32_t> with_repeats = summarised.successors();
    successors_ = {summarised.node_count, [&](auto emit) {
                       std::vector<Node> last_from(summarised.node_count, dropped_node);
                       for (std::uint32_t from = 0; from < summarised.node_count; ++from)
                           for (const std::uint32_t to : with_repeats[from])
                               if (std::exchange(last_from[to], Node{from}) != Node{from})
                                   emit(from, to);
                   }};
}

std::uint64_t Reachability::count(const Budget& budget) const {
    const Buckets<Node> sources_at{successors_.key_count(), [this](auto emit) {
                                       for (const Node source : sources_)
                                           if (source != dropped_node) emit(index(source), source);
                                   }};
    std::vector<Origin> origins;
    for (std::size_t node = 0; node < sources_at.key_count(); ++node)
        if (const std::span<const Node> here = sources_at[node]; !here.empty())
            origins.push_back({here.first(1), static_cast<std::uint32_t>(here.size())});
    return PairCounter{successors_, targets_at_, threads_}.count(std::move(origins), budget);
}

bool Reachability::contains(std::size_t source, std::size_t target) const {
    if (sources_[source] == dropped_node || targets_[target] == dropped_node) return false;
    const std::uint32_t goal = index(targets_[target]);
    PairSet seen;
    for (std::vector<std::uint32_t> pending{index(sources_[source])}; !pending.empty();) {
        const std::uint32_t node = pending.back();
        pending.pop_back();
        if (node == goal) return true;
        for (const std::uint32_t next : successors_[node])
            if (next <= goal && seen.insert(next).second) pending.push_back(next);
    }
    return false;
}

// The threads sweep a few batches, and then this one lists them.
void Reachability::for_each(std::span<const StateId> names, const Visitor& visit,
                            const Budget& budget) const {
    std::vector<std::size_t> positions;
    std::vector<Node> nodes;
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        if (sources_[source] == dropped_node) continue;
        positions.push_back(source);
        nodes.push_back(sources_[source]);
    }
    Meter meter{budget};
    std::vector<std::unique_ptr<BatchTargets>> found(threads_);
    std::array<std::vector<StateId>, word_bits> lists;
    for (std::size_t first = 0; first < nodes.size(); first += threads_ * batch_size) {
        const std::size_t size = std::min(threads_ * batch_size, nodes.size() - first);
        const auto sweep = [&](std::size_t job, unsigned /*worker*/, Meter& own_meter) {
            if (!found[job]) found[job] = std::make_unique<BatchTargets>(successors_, names.size());
            const std::size_t skipped = job * batch_size;
            found[job]->find({&nodes[first + skipped], std::min(batch_size, size - skipped)},
                             targets_at_, own_meter);
        };
        in_parallel((size + batch_size - 1) / batch_size, threads_, budget, sweep);
        for (std::size_t at = 0; at < size; ++at) {
            if (at % word_bits == 0)
                found[at / batch_size]->list(at % batch_size / word_bits, names, lists);
            const std::vector<StateId>& targets = lists[at % word_bits];
            meter.tick(1 + targets.size());
            if (!targets.empty()) visit(positions[first + at], targets);
        }
    }
}

}  // namespace pds::detail
