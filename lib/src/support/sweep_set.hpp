#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pds::detail {

/// A worklist of numbers that hands them out in rising order, round and round. It is a bit set
/// under a tree of summary bits, so a gap of any length takes a few steps to cross.
class SweepSet {
public:
    explicit SweepSet(std::size_t count) {
        do {
            count = (count / word_bits) + 1;
            levels_.emplace_back(count + 1);
        } while (count > 1);
    }

    void insert(std::size_t number) {
        for (std::vector<std::uint64_t>& level : levels_) {
            std::uint64_t& word = level[number / word_bits];
            const bool was_empty = word == 0;
            word |= std::uint64_t{1} << (number % word_bits);
            if (!was_empty) return;
            number /= word_bits;
        }
    }

    /// Removes and returns the least number after the one last taken, or else the least of all.
    std::optional<std::size_t> take() {
        if (levels_.back().front() == 0) return std::nullopt;
        std::optional<std::size_t> next = first_from(cursor_);
        if (!next) next = first_from(0);
        std::size_t number = next.value_or(0);
        cursor_ = number + 1;
        for (std::vector<std::uint64_t>& level : levels_) {
            std::uint64_t& word = level[number / word_bits];
            word &= ~(std::uint64_t{1} << (number % word_bits));
            if (word != 0) break;
            number /= word_bits;
        }
        return next;
    }

    /// The next number to be taken is the least of all.
    void rewind() { cursor_ = 0; }

private:
    static constexpr std::size_t word_bits = 64;

    [[nodiscard]] std::optional<std::size_t> first_from(std::size_t number) const {
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            const std::uint64_t rest = levels_[level][number / word_bits] >> (number % word_bits);
            if (rest == 0) {
                number = (number / word_bits) + 1;
                continue;
            }
            number += std::countr_zero(rest);
            while (level-- > 0)
                number = (number * word_bits) + std::countr_zero(levels_[level][number]);
            return number;
        }
        return std::nullopt;
    }

    std::vector<std::vector<std::uint64_t>> levels_;
    std::size_t cursor_ = 0;
};

}  // namespace pds::detail
