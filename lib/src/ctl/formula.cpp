#include <algorithm>
#include <array>
#include <utility>

#include "pds/ctl.hpp"
#include "pds/spell.hpp"
#include "text/characters.hpp"

namespace pds::ctl {
namespace {

struct Spelling {
    std::size_t operands;
    std::string_view before;
    std::string_view between;
    int binding;  ///< the higher, the tighter
};

constexpr int tightest = 5;

/// By Operator.
constexpr std::array<Spelling, 18> spellings{{{0, "true", "", tightest},
                                              {0, "false", "", tightest},
                                              {0, "", "", tightest},
                                              {1, "!", "", tightest},
                                              {2, "", " & ", 4},
                                              {2, "", " | ", 3},
                                              {2, "", " -> ", 2},
                                              {2, "", " <-> ", 1},
                                              {1, "EX ", "", tightest},
                                              {1, "AX ", "", tightest},
                                              {1, "EF ", "", tightest},
                                              {1, "AF ", "", tightest},
                                              {1, "EG ", "", tightest},
                                              {1, "AG ", "", tightest},
                                              {2, "E[", " U ", tightest},
                                              {2, "A[", " U ", tightest},
                                              {2, "E[", " R ", tightest},
                                              {2, "A[", " R ", tightest}}};

/// In quotes unless it is plainly a name. Every operator's word is short, or in capitals.
std::string spelled(std::string_view name) {
    std::string lower{name};
    std::ranges::transform(lower, lower.begin(), text::to_lower);
    constexpr std::array<std::string_view, 5> keywords{"true", "false", "not", "and", "or"};
    const bool is_plain = std::ranges::all_of(name, text::is_ascii_word) &&
                          name.find_first_not_of("AEXFGUR") != std::string::npos &&
                          std::ranges::find(keywords, lower) == keywords.end();
    return is_plain ? std::string{name} : quote_label(name);
}

void append(const Formula& formula, Subformula part, int least_binding, std::string& text) {
    const Formula::Node& node = formula[part];
    const Spelling& spelling = spellings.at(index(node.op));
    if (spelling.operands == 0) {
        text += node.op == Operator::proposition || !node.name.empty()
                    ? spelled(node.name)
                    : std::string{spelling.before};
        return;
    }
    const bool is_bracketed = spelling.before.ends_with('[');
    const bool is_associative =
        node.op == Operator::conjunction || node.op == Operator::disjunction;
    const int binding = is_bracketed ? 0 : spelling.binding;
    if (spelling.binding < least_binding) text += '(';
    text += spelling.before;
    append(formula, node.left, binding + (spelling.before.empty() && !is_associative ? 1 : 0),
           text);
    text += spelling.between;
    if (spelling.operands == 2) append(formula, node.right, binding, text);
    if (is_bracketed) text += ']';
    if (spelling.binding < least_binding) text += ')';
}

}  // namespace

std::size_t operand_count(Operator op) {
    if (index(op) >= spellings.size()) throw Error{"a formula has an operator that does not exist"};
    return spellings.at(index(op)).operands;
}

Subformula Formula::add(Node node) {
    const std::size_t count = operand_count(node.op);
    if (count < 1) node.left = {};
    if (count < 2) node.right = node.left;
    if (count > 0 && index(std::max(node.left, node.right)) >= nodes_.size())
        throw Error{"an operand must be added to a formula before its operator"};
    const std::size_t depth =
        count == 0 ? 0 : 1 + std::max(depths_[index(node.left)], depths_[index(node.right)]);
    if (depth > max_depth) throw Error{"operators are nested deeper than the limit of 1,000"};
    depths_.push_back(depth);
    nodes_.push_back(std::move(node));
    return whole();
}

Subformula Formula::add(Operator op, Subformula left, Subformula right) {
    return add({op, left, right});
}

Subformula Formula::add_proposition(std::string_view name) {
    return add({.op = Operator::proposition, .name = std::string{name}});
}

Subformula Formula::whole() const {
    if (nodes_.empty()) throw Error{"the formula is empty"};
    return make_id<Subformula>(nodes_.size() - 1);
}

std::string Formula::text(Subformula part) const {
    if (index(part) >= nodes_.size()) throw Error{"the formula has no such part"};
    std::string written;
    append(*this, part, 0, written);
    return written;
}

}  // namespace pds::ctl
