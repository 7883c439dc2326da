#include "pds/model/integer.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

// GCC 12 sees a false overflow in cpp_int's in-place storage.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/multiprecision/cpp_int.hpp>
#pragma GCC diagnostic pop

#include "pds/model/error.hpp"

namespace pds {

struct Integer::Big {
    using Value = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                boost::multiprecision::et_off>;
    Value value;

    /// The value of `integer`, without copying a big one.
    static const Value& view(const Integer& integer, Value& storage) {
        if (integer.big_) return integer.big_->value;
        storage = integer.small_;
        return storage;
    }

    static Integer shrink(Value value) {
        using Limits = std::numeric_limits<std::int64_t>;
        if (value >= Limits::min() && value <= Limits::max())
            return value.convert_to<std::int64_t>();
        Integer integer;
        integer.big_ = std::make_shared<const Big>(Big{std::move(value)});
        return integer;
    }
};

Integer Integer::parse(std::string_view decimal) {
    const bool negative = decimal.starts_with('-');
    std::string_view digits = decimal.substr(negative || decimal.starts_with('+') ? 1 : 0);
    if (digits.empty() || !std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; }))
        throw Error{"'" + std::string{decimal} + "' is not an integer"};
    std::int64_t small = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), small).ec == std::errc{})
        return negative ? -small : small;
    digits.remove_prefix(digits.find_first_not_of('0'));  // Boost reads a leading 0 as octal
    const Big::Value value{std::string{digits}};
    return Big::shrink(negative ? -value : value);
}

std::string Integer::to_string() const {
    return big_ ? big_->value.str() : std::to_string(small_);
}

Integer Integer::add(const Integer& a, const Integer& b) {
    Big::Value small_a;
    Big::Value small_b;
    return Big::shrink(Big::view(a, small_a) + Big::view(b, small_b));
}

Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t product = 0;
    if (!a.big_ && !b.big_ && !__builtin_mul_overflow(a.small_, b.small_, &product)) return product;
    Integer::Big::Value small_a;
    Integer::Big::Value small_b;
    return Integer::Big::shrink(Integer::Big::view(a, small_a) * Integer::Big::view(b, small_b));
}

std::strong_ordering Integer::compare(const Integer& a, const Integer& b) {
    Big::Value small_a;
    Big::Value small_b;
    return Big::view(a, small_a).compare(Big::view(b, small_b)) <=> 0;
}

}  // namespace pds
