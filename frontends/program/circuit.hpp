// Boolean functions of a program's bits, as one graph of AND and XOR gates with negated edges.
// Equal gates are shared, so equal statements of a program become one and the same literal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pds/budget.hpp"
#include "pds/model/ids.hpp"
#include "support/pair_map.hpp"

namespace pds::program::detail {

using pds::detail::pair_key;
using pds::detail::PairMap;
using pds::detail::PairSet;

enum class Bit : std::uint32_t {};
enum class GateId : std::uint32_t {};

/// A gate, and in the low bit whether it is negated.
enum class Literal : std::uint32_t { zero, one };

constexpr Literal operator!(Literal literal) {
    return Literal{index(literal) ^ 1U};
}
constexpr bool is_negated(Literal literal) {
    return index(literal) % 2 == 1;
}
constexpr bool is_constant(Literal literal) {
    return literal <= Literal::one;
}
constexpr GateId gate_of(Literal literal) {
    return GateId{index(literal) / 2};
}

class Circuit {
public:
    enum class Kind : std::uint8_t { constant, input, conjunction, exclusive_or };
    struct Gate {
        Kind kind = Kind::constant;
        bool reads_next = false;  ///< it depends on a bit's value after a step
        Literal left{};
        Literal right{};
    };

    Circuit(std::size_t bit_count, Meter& meter);

    static Literal now(Bit bit) { return Literal{2 + (4 * index(bit))}; }
    static Literal next(Bit bit) { return Literal{4 + (4 * index(bit))}; }
    static Bit bit_of(GateId input) { return Bit{(index(input) - 1) / 2}; }

    Literal both(Literal a, Literal b);
    Literal any(Literal a, Literal b) { return !both(!a, !b); }
    Literal differ(Literal a, Literal b);
    Literal select(Literal test, Literal if_true, Literal if_false);

    [[nodiscard]] const Gate& operator[](GateId id) const { return gates_[index(id)]; }
    [[nodiscard]] std::size_t size() const { return gates_.size(); }
    /// The gates on which `roots` depend, inputs included, operands first.
    std::vector<GateId> cone(std::span<const Literal> roots);
    /// The bits that they read, before or after a step.
    std::vector<Bit> support(std::span<const Literal> roots);

private:
    Literal intern(Kind kind, Literal lesser, Literal greater);

    Meter* meter_;
    std::vector<Gate> gates_;
    PairMap<Literal> known_;
    std::vector<bool> seen_;  // all false between calls
};

/// The values of all bits: `0`, `1`, or `unknown`.
using Bits = std::string;
inline constexpr char unknown = '?';

/// Evaluates gates in three-valued logic.
class Simulator {
public:
    explicit Simulator(const Circuit& circuit) : circuit_(&circuit) {}

    void evaluate(std::span<const GateId> cone, const Bits& now, const Bits& next);
    /// Of a literal in the last cone.
    [[nodiscard]] char operator[](Literal literal) const {
        const char value = values_[index(gate_of(literal))];
        return value != unknown && is_negated(literal) ? static_cast<char>(value ^ 1) : value;
    }

private:
    const Circuit* circuit_;
    Bits values_ = "0";
};

}  // namespace pds::program::detail
