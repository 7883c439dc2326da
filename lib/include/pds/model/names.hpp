// Interning of names, which is most of the cost of reading a large file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pds/model/ids.hpp"

namespace pds {

/// Texts stored end to end. A view into the list lasts until the next push_back.
class TextList {
public:
    void push_back(std::string_view text);
    [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::string_view operator[](std::size_t position) const {
        return {bytes_.data() + ends_[position], ends_[position + 1] - ends_[position]};
    }

private:
    std::string bytes_;
    std::vector<std::uint32_t> ends_{0};
};

/// Numbers distinct texts from 0, in order of first appearance.
class TextTable {
public:
    std::uint32_t intern(std::string_view text);
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text) const;
    [[nodiscard]] std::size_t size() const { return texts_.size(); }
    [[nodiscard]] std::string_view operator[](std::size_t number) const { return texts_[number]; }

    /// Starts loading the slot of `text`, so that a batch of lookups overlaps its cache misses.
    void prefetch(std::string_view text) const;

private:
    /// A short text is its own key, so that finding it touches one cache line.
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t size = 0;
        std::uint32_t number_plus_one = 0;
    };

    [[nodiscard]] std::size_t home(std::uint64_t key) const;
    [[nodiscard]] std::size_t probe(std::string_view text, std::uint64_t key) const;
    void grow();

    TextList texts_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    unsigned shift_ = 60;  // 64 - log2(slots_.size())
};

/// A TextTable whose numbers are strong ids.
template <typename Id>
class Names {
public:
    Id intern(std::string_view name) { return make_id<Id>(table_.intern(name)); }
    [[nodiscard]] std::optional<Id> find(std::string_view name) const {
        const std::optional<std::uint32_t> number = table_.find(name);
        return number ? std::optional{make_id<Id>(*number)} : std::nullopt;
    }
    [[nodiscard]] std::size_t size() const { return table_.size(); }
    [[nodiscard]] std::string_view operator[](Id id) const { return table_[index(id)]; }
    void prefetch(std::string_view name) const { table_.prefetch(name); }
    [[nodiscard]] const TextTable& table() const { return table_; }

private:
    TextTable table_;
};

/// The name in `tables` with the least edit distance to `typed`, for "did you mean".
std::optional<std::string_view> nearest_name(std::string_view typed,
                                             const std::vector<const TextTable*>& tables);

}  // namespace pds
