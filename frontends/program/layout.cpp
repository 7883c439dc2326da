#include "program/layout.hpp"

#include <map>
#include <utility>

namespace pds::program::detail {

/// The nth variable of some shape has the same slots in every scope.
Layout::Layout(const Terms& terms)
    : globals_(terms[global_scope].bits), first_bits_(terms.variable_count()) {
    struct Shape {
        std::vector<std::uint32_t> slots;
        ScopeId last_user{};
        std::size_t used = 0;
    };
    std::map<std::uint64_t, Shape> shapes;
    std::vector<std::uint32_t> first_slots(terms.variable_count());
    for (auto scope = empty_scope; index(scope) < terms.scope_count();
         scope = ScopeId{index(scope) + 1}) {
        for (const VariableId id : terms[scope].variables) {
            const Type& type = terms[id].type;
            Shape& shape = shapes[pair_key(type.width.value_or(0), type.cells())];
            if (std::exchange(shape.last_user, scope) != scope) shape.used = 0;
            if (shape.used == shape.slots.size()) {
                shape.slots.push_back(slots_);
                slots_ += type.bits();
                if (slots_ > 16 * max_scope_bits)
                    throw Error{"the locals of all shapes are past the limit of 1,048,576 bits"};
            }
            first_slots[index(id)] = shape.slots[shape.used++];
        }
    }
    for (std::size_t scope = 0; scope < terms.scope_count(); ++scope) {
        for (const VariableId id : terms[make_id<ScopeId>(scope)].variables) {
            const Variable& variable = terms[id];
            const std::uint32_t first = variable.scope == global_scope
                                            ? variable.offset
                                            : shared_count() + first_slots[index(id)];
            first_bits_[index(id)] = Bit{first};
            for (std::uint32_t at = 0; at < variable.type.bits(); ++at)
                scope_bits_.push_back(Bit{first + at});
        }
        begins_.push_back(scope_bits_.size());
    }
}

std::string Layout::load(const Bits& bits, ScopeId scope, Moment moment) const {
    if (scope == global_scope) return bits.substr(0, globals_);
    std::string valuation;
    for (const Bit bit : bits_of(scope))
        valuation += bits[index(moment == Moment::passed ? argument_of(bit) : bit)];
    return valuation;
}

void Layout::store(Bits& bits, ScopeId scope, std::string_view valuation) const {
    const std::span<const Bit> places = bits_of(scope);
    for (std::size_t at = 0; at < places.size(); ++at) bits[index(places[at])] = valuation[at];
}

}  // namespace pds::program::detail
