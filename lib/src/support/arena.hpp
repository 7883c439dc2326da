#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>

namespace pds {

/// An append-only vector of plain values in an arena. Most are tiny and there are millions, so
/// this has no capacity field and no destructor. A span of it stays valid while it grows.
template <typename Value>
class List {
public:
    [[nodiscard]] std::span<const Value> items() const { return {values_, size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    friend class Arena;
    Value* values_ = nullptr;
    std::size_t size_ = 0;  // the capacity is the next power of two
};

class Arena {
public:
    template <typename Value>
    void append(List<Value>& list, const Value& value) {
        if (list.size_ == 0 || std::has_single_bit(list.size_)) {
            auto* grown = allocate<Value>(std::max<std::size_t>(1, 2 * list.size_));
            std::copy_n(list.values_, list.size_, grown);
            list.values_ = grown;
        }
        list.values_[list.size_++] = value;
    }

    /// Uninitialised room that lasts as long as the arena.
    template <typename Value>
    Value* allocate(std::size_t count) {
        bytes_ += count * sizeof(Value);
        return static_cast<Value*>(memory_.allocate(count * sizeof(Value), alignof(Value)));
    }

    template <typename Value>
    Value* make(const Value& value) {
        return std::construct_at(allocate<Value>(1), value);
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
    std::size_t bytes_ = 0;
};

}  // namespace pds
