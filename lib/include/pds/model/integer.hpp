#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pds {

/// An integer of any size: a machine word until it overflows, then Boost.Multiprecision.
class Integer {
public:
    Integer() = default;
    Integer(std::int64_t value) : small_(value) {}

    /// Reads decimal digits with an optional sign. Throws Error on anything else.
    static Integer parse(std::string_view decimal);

    [[nodiscard]] std::string to_string() const;
    [[nodiscard]] std::optional<std::int64_t> to_int64() const {
        return big_ ? std::nullopt : std::optional{small_};
    }

    Integer& operator+=(const Integer& other) { return *this = *this + other; }
    friend Integer operator+(const Integer& a, const Integer& b) {
        std::int64_t sum = 0;
        if (a.big_ || b.big_ || __builtin_add_overflow(a.small_, b.small_, &sum)) return add(a, b);
        return sum;
    }
    friend Integer operator*(const Integer& a, const Integer& b);
    friend Integer operator-(const Integer& a) { return a * -1; }
    friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
        return a.big_ || b.big_ ? compare(a, b) : a.small_ <=> b.small_;
    }
    friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }

private:
    struct Big;
    static Integer add(const Integer& a, const Integer& b);
    static std::strong_ordering compare(const Integer& a, const Integer& b);

    std::int64_t small_ = 0;
    std::shared_ptr<const Big> big_;  // set exactly when the value does not fit small_
};

}  // namespace pds
