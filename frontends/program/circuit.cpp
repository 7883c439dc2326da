#include "program/circuit.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pds/model/error.hpp"

namespace pds::program::detail {
namespace {

constexpr std::size_t max_gates = std::size_t{1} << 24U;

}  // namespace

Circuit::Circuit(std::size_t bit_count, Meter& meter) : meter_(&meter), gates_(1) {
    for (std::size_t bit = 0; bit < bit_count; ++bit) {
        gates_.push_back({.kind = Kind::input});
        gates_.push_back({.kind = Kind::input, .reads_next = true});
    }
}

Literal Circuit::intern(Kind kind, Literal lesser, Literal greater) {
    // The order of the halves tells the two kinds apart.
    const std::uint64_t key =
        std::rotl(pair_key(lesser, greater), kind == Kind::conjunction ? 0 : 32);
    const auto [entry, is_new] = known_.try_emplace(key, make_id<Literal>(2 * gates_.size()));
    if (is_new) {
        if (gates_.size() >= max_gates)
            throw Error{"the program's arithmetic is past the limit of 16,777,216 gates"};
        meter_->tick();
        const bool reads_next =
            (*this)[gate_of(lesser)].reads_next || (*this)[gate_of(greater)].reads_next;
        gates_.push_back({kind, reads_next, lesser, greater});
    }
    return entry->second;
}

Literal Circuit::both(Literal a, Literal b) {
    if (a > b) std::swap(a, b);
    if (a == Literal::zero || a == !b) return Literal::zero;
    if (a == Literal::one || a == b) return b;
    return intern(Kind::conjunction, a, b);
}

Literal Circuit::differ(Literal a, Literal b) {
    const bool negated = is_negated(a) != is_negated(b);
    if (is_negated(a)) a = !a;
    if (is_negated(b)) b = !b;
    if (a > b) std::swap(a, b);
    Literal result = b;
    if (a == b)
        result = Literal::zero;
    else if (a != Literal::zero)
        result = intern(Kind::exclusive_or, a, b);
    return negated ? !result : result;
}

Literal Circuit::select(Literal test, Literal if_true, Literal if_false) {
    if (if_true == if_false) return if_true;
    const Literal taken = both(test, if_true);
    return any(taken, both(!test, if_false));
}

std::vector<GateId> Circuit::cone(std::span<const Literal> roots) {
    seen_.resize(gates_.size());
    std::vector<GateId> found;
    const auto visit = [&](Literal literal) {
        if (is_constant(literal) || seen_[index(gate_of(literal))]) return;
        seen_[index(gate_of(literal))] = true;
        found.push_back(gate_of(literal));
    };
    for (const Literal root : roots) visit(root);
    for (std::size_t done = 0; done != found.size();) {
        const Gate& gate = (*this)[found[done++]];
        visit(gate.left);
        visit(gate.right);
    }
    for (const GateId gate : found) seen_[index(gate)] = false;
    std::ranges::sort(found);
    return found;
}

std::vector<Bit> Circuit::support(std::span<const Literal> roots) {
    std::vector<Bit> bits;
    for (const GateId gate : cone(roots)) {
        if ((*this)[gate].kind != Kind::input) break;
        if (bits.empty() || bits.back() != bit_of(gate)) bits.push_back(bit_of(gate));
    }
    return bits;
}

void Simulator::evaluate(std::span<const GateId> cone, const Bits& now, const Bits& next) {
    values_.resize(circuit_->size());
    for (const GateId id : cone) {
        const Circuit::Gate& gate = (*circuit_)[id];
        const char left = (*this)[gate.left];
        const char right = (*this)[gate.right];
        char& value = values_[index(id)];
        if (gate.kind == Circuit::Kind::input)
            value = (gate.reads_next ? next : now)[index(Circuit::bit_of(id))];
        else if (gate.kind == Circuit::Kind::conjunction)
            value = left == '0' || right == '0' ? '0' : std::max(left, right);
        else if (left == unknown || right == unknown)
            value = unknown;
        else
            value = left == right ? '0' : '1';
    }
}

}  // namespace pds::program::detail
