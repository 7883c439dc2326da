#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "pds/model/integer.hpp"

namespace pds {

/// An integer, or a vector of them that adds by component and compares left to right.
/// Missing components count as zero.
class Weight {
public:
    Weight() = default;
    Weight(std::int64_t value) : components_{Integer{value}} {}
    Weight(Integer value) : components_{std::move(value)} {}
    explicit Weight(std::vector<Integer> components) : components_(std::move(components)) {}

    [[nodiscard]] std::size_t size() const { return components_.size(); }
    [[nodiscard]] Integer operator[](std::size_t position) const {
        return position < size() ? components_[position] : Integer{};
    }

    /// The components joined by commas, padded with zeros to `width` of them.
    [[nodiscard]] std::string to_string(std::size_t width = 1) const;

    Weight& operator+=(const Weight& other);
    friend Weight operator+(Weight a, const Weight& b) { return std::move(a += b); }
    friend Weight operator*(const Weight& weight, const Integer& times);
    friend std::strong_ordering operator<=>(const Weight& a, const Weight& b);
    friend bool operator==(const Weight& a, const Weight& b) { return std::is_eq(a <=> b); }

private:
    std::vector<Integer> components_;
};

}  // namespace pds
