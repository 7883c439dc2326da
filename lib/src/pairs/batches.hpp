// Reachability in an acyclic graph, from hundreds of sources at once.
//
// Each source is one bit of a row. A sweep takes the nodes that the batch reaches in topological
// order, and adds each one's row to those of its successors. Only the nodes that wait have a row,
// so the rows in use stay in the cache.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pairs/dyck_graph.hpp"
#include "support/sweep_set.hpp"

namespace pds::detail {

class BatchSweep {
public:
    static constexpr std::size_t word_bits = 64;
    static constexpr std::size_t batch_size = 512;
    using Row = std::array<std::uint64_t, batch_size / word_bits>;

    /// Each edge leads to a higher node.
    explicit BatchSweep(const Buckets<std::uint32_t>& successors)
        : successors_(&successors),
          slots_(successors.key_count(), no_slot),
          pending_(successors.key_count()) {}

    /// Source number `bit` of the next sweep begins at `node`. It may begin at several.
    void start(std::size_t bit, Node node) {
        Row row{};
        row[bit / word_bits] = std::uint64_t{1} << (bit % word_bits);
        add(row, index(node));
        pending_.rewind();
    }

    /// Calls `visit(Node, const Row&)` on each node that a source reaches, but on no more than
    /// `limit`. Says whether the sweep has ended.
    template <typename Visit>
    bool run(Meter& meter, Visit visit, std::size_t limit = ~std::size_t{0}) {
        for (; limit > 0 && width() > 0; --limit) {
            const auto [node, row] = take();
            visit(node, row);
            const std::span<const std::uint32_t> successors = (*successors_)[index(node)];
            for (const std::uint32_t successor : successors) add(row, successor);
            meter.tick(1 + successors.size());
        }
        return width() == 0;
    }

    /// The sources that reach each waiting node, if those are the same for all. It takes time
    /// linear in greatest_width().
    [[nodiscard]] std::optional<Row> common_row() const {
        std::vector<bool> is_spare(rows_.size());
        for (const std::uint32_t slot : spare_slots_) is_spare[slot] = true;
        std::optional<Row> common;
        for (std::size_t slot = 0; slot < rows_.size(); ++slot) {
            if (is_spare[slot]) continue;
            if (common && *common != rows_[slot]) return std::nullopt;
            common = rows_[slot];
        }
        return common;
    }
    [[nodiscard]] std::size_t greatest_width() const { return rows_.size(); }

    /// Ends the sweep, and gives the nodes that waited.
    std::vector<Node> abandon() {
        std::vector<Node> waiting;
        while (width() > 0) waiting.push_back(take().first);
        return waiting;
    }

private:
    static constexpr std::uint32_t no_slot = ~0U;

    /// The number of waiting nodes.
    [[nodiscard]] std::size_t width() const { return rows_.size() - spare_slots_.size(); }

    std::pair<Node, Row> take() {
        const std::size_t node = *pending_.take();
        spare_slots_.push_back(std::exchange(slots_[node], no_slot));
        return {make_id<Node>(node), rows_[spare_slots_.back()]};
    }

    void add(const Row& row, std::uint32_t node) {
        std::uint32_t& slot = slots_[node];
        if (slot != no_slot) {
            Row& known = rows_[slot];
            for (std::size_t word = 0; word < row.size(); ++word) known[word] |= row[word];
            return;
        }
        if (spare_slots_.empty()) {
            slot = static_cast<std::uint32_t>(rows_.size());
            rows_.push_back(row);
        } else {
            slot = spare_slots_.back();
            spare_slots_.pop_back();
            rows_[slot] = row;
        }
        pending_.insert(node);
    }

    const Buckets<std::uint32_t>* successors_;
    std::vector<std::uint32_t> slots_;  // by node: where its row is
    std::vector<Row> rows_;
    std::vector<std::uint32_t> spare_slots_;
    SweepSet pending_;
};

}  // namespace pds::detail
