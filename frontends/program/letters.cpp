#include <fmt/format.h>

#include "program/lower.hpp"

namespace pds::program::detail {

Buchi over_letters(const Buchi& bad, const Names<>& letters) {
    using Kind = Buchi::Condition::Kind;
    Buchi result = bad;
    result.propositions.clear();
    result.conditions.clear();
    const auto add = [&](Buchi::Condition condition) {
        result.conditions.push_back(condition);
        return make_id<ConditionId>(result.conditions.size() - 1);
    };
    std::vector<ConditionId> holds(bad.propositions.size(),
                                   add({.kind = Kind::negation, .left = add({})}));
    for (std::uint32_t letter = 0; letter < letters.size(); ++letter) {
        result.propositions.push_back(fmt::format("letter {}", letters[letter]));
        const ConditionId is_read = add({.kind = Kind::proposition, .proposition = letter});
        for (std::size_t at = 0; at < holds.size(); ++at)
            if (letters[letter][at] == '1')
                holds[at] = add({.kind = Kind::disjunction, .left = holds[at], .right = is_read});
    }
    std::vector<ConditionId> copies(bad.conditions.size());
    for (std::size_t at = 0; at < copies.size(); ++at) {
        const Buchi::Condition& old = bad.conditions[at];
        copies[at] =
            old.kind == Kind::proposition
                ? holds.at(old.proposition)
                : add({old.kind, 0, copies.at(index(old.left)), copies.at(index(old.right))});
    }
    for (Buchi::Edge& edge : result.edges) edge.condition = copies.at(index(edge.condition));
    return result;
}

}  // namespace pds::program::detail
