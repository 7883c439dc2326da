// What the grammars of the two languages share. A `Builder` is an ExpressionBuilder with a `tree`.
#pragma once

#include <utility>
#include <vector>

#include "program/syntax.hpp"
#include "text/syntax.hpp"

namespace pds::program::tree {

const auto closing = syntax::described("an operator or ')'", ')');

template <typename Builder, typename Grammar, typename Skipper>
decltype(Builder::tree) parse_tree(const Source& source, const Grammar& grammar,
                                   const Skipper& skipper) {
    text::Input in{source};
    Builder builder;
    syntax::parse(in, grammar, skipper, builder);
    builder.tree.items = std::move(builder.items);
    return std::move(builder.tree);
}

/// For a source that is one expression.
template <typename Builder, typename Grammar, typename Skipper>
std::vector<Item> parse_condition(const Source& source, const Grammar& expression,
                                  const Skipper& skipper) {
    const auto whole = expression > syntax::described("an operator", syntax::end_of_input);
    return parse_tree<Builder>(source, whole, skipper).items;
}

}  // namespace pds::program::tree
