#include "saturate/entry_bits.hpp"

#include <algorithm>
#include <utility>

namespace pds::detail {

// Entries that reach the same nodes should share a block, and those of one procedure do: they have
// one symbol on top. So such a group gets bits side by side, as many as there are nodes with that
// symbol.
void EntryBits::add(Node entry) {
    const Adjacency& arcs = graph_->around(entry);
    const Query& query = graph_->query();
    const bool shows_symbol = !query.graph().is_state(entry) && !query.owns(entry) &&
                              arcs.pushes(entry).size() == 1 &&
                              !is_set(arcs.pushes(entry).front().label);
    const StackLabel group = shows_symbol ? arcs.pushes(entry).front().label : any_symbol;
    Room& room = rooms_[index(group)];
    if (room.size == 0) room = reserve(shows_symbol ? arcs.all_pops_of(group).size() : word_bits);
    const Slot slot{room.block, room.first_bit++};
    --room.size;
    Block& block = blocks_[slot.block];
    block.entries.at(slot.bit) = make_id<EntryId>(slots_.size());
    if (query.owns(entry)) block.query_bits |= std::uint64_t{1} << slot.bit;
    slots_.push_back(slot);
}

EntryBits::Room EntryBits::reserve(std::size_t wanted) {
    const auto size = static_cast<std::uint32_t>(std::clamp<std::size_t>(wanted, 1, word_bits));
    if (unreserved_.size < size) {
        unreserved_ = {static_cast<std::uint32_t>(blocks_.size()), 0, word_bits};
        blocks_.emplace_back();
    }
    unreserved_.size -= size;
    return {unreserved_.block, std::exchange(unreserved_.first_bit, unreserved_.first_bit + size),
            size};
}

}  // namespace pds::detail
