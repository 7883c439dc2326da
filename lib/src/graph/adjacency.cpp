#include "graph/adjacency.hpp"

namespace pds {
namespace {

Label label_of_pop(const PopArc& pop) {
    return pop.arc.label;
}

}  // namespace

std::span<const PopArc> Adjacency::all_pops_of(Label symbol) const {
    return std::ranges::equal_range(pops_, symbol, {}, label_of_pop);
}

void Adjacency::sort_pops(std::size_t alphabet_size) {
    if (pops_.size() < alphabet_size) {  // a small query must not pay for the whole alphabet
        std::ranges::stable_sort(pops_, {}, label_of_pop);
        return;
    }
    const Buckets<PopArc> by_symbol{
        alphabet_size + 1, [&](auto emit) {
            for (const PopArc& pop : pops_)
                emit(std::min<std::size_t>(index(pop.arc.label), alphabet_size), pop);
        }};
    std::ranges::copy(by_symbol.all(), pops_.begin());
}

}  // namespace pds
