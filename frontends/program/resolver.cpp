#include "program/resolver.hpp"

#include <limits>
#include <ranges>

#include <fmt/format.h>

#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::program::detail {
namespace {

using tree::Form;
using tree::Item;

constexpr double max_rounds = 1 << 20;
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

/// None where the result is undefined or needs more than 64 bits. Then the model's exact
/// arithmetic takes over.
std::optional<std::int64_t> fold(Operator op, std::int64_t left, std::int64_t right) {
    std::int64_t result = 0;
    bool fails = true;
    if (op == Operator::sum) fails = __builtin_add_overflow(left, right, &result);
    if (op == Operator::difference) fails = __builtin_sub_overflow(left, right, &result);
    if (op == Operator::product) fails = __builtin_mul_overflow(left, right, &result);
    if (op == Operator::shift && right >= 0 && right < 63)
        fails = __builtin_mul_overflow(left, std::int64_t{1} << right, &result);
    if (op == Operator::quotient && right != 0) return left / right;
    return fails || result < -largest ? std::nullopt : std::optional{result};
}

}  // namespace

std::string no_such_variable(const Terms& terms, tree::Name name,
                             const std::vector<ScopeId>& scopes) {
    Names<> known;
    for (const ScopeId scope : scopes)
        for (const VariableId variable : terms[scope].variables) known.intern(terms[variable].name);
    return fmt::format("there is no variable {} here{}", text::shown(name),
                       did_you_mean(name, {known}));
}

Names<> scope_names(const Terms& terms) {
    Names<> names;
    for (std::size_t scope = 0; scope < terms.scope_count(); ++scope)
        if (const std::string& name = terms[make_id<ScopeId>(scope)].name; !name.empty())
            names.intern(name);
    return names;
}

Places::Places(const Source& source) : begin_(source.begin()), at_(begin_) {
    if (source.text().size() > std::numeric_limits<std::uint32_t>::max())
        source.fail("a program is past the limit of 4 GB");
}

Place Places::of(std::string_view piece) {
    if (piece.data() < at_)
        line_ -= static_cast<std::uint32_t>(text::count_lines({piece.data(), at_}));
    else
        line_ += static_cast<std::uint32_t>(text::count_lines({at_, piece.data()}));
    at_ = piece.data();
    return {line_, static_cast<std::uint32_t>(at_ - begin_),
            static_cast<std::uint32_t>(piece.size())};
}

Expression Resolver::condition(tree::Range range, const Lookup& lookup) {
    lookup_ = &lookup;
    run(range);
    return typed(pop(), false);
}

std::int64_t Resolver::constant(tree::Range range) {
    const Lookup none = [this](tree::Name name, std::uint64_t /*primes*/) -> Reading {
        Names<> known;
        for (const auto& defined : *constants_) known.intern(defined.first);
        source_->fail(name.data(), fmt::format("there is no constant {}{}", text::shown(name),
                                               did_you_mean(name, {known})));
    };
    lookup_ = &none;
    run(range);
    lookup_ = nullptr;
    return fixed(pop());
}

void Resolver::run(tree::Range range) {
    for (std::uint32_t at = range.begin; at < range.end; ++at) {
        const Item& item = (*items_)[at];
        stack_.push_back(at_place(*source_, item.text.data(), [&] {
            if (item.form != Form::for_all && item.form != Form::exists) return resolve(item);
            const tree::Range body{at + 1, static_cast<std::uint32_t>(item.value)};
            at = body.end;
            return quantify(item, body);
        }));
    }
}

Resolver::Operand Resolver::pop() {
    const Operand top = stack_.back();
    stack_.pop_back();
    return top;
}

Expression Resolver::typed(const Operand& operand, bool is_integer) {
    if (is_integer != (operand.constant || (*terms_)[operand.expression].is_integer))
        source_->fail(operand.where,
                      is_integer
                          ? "expected an integer, found a Boolean; '==' and '^' compare Booleans"
                          : "expected a Boolean, found an integer; '=' and '!=' compare integers");
    if (!operand.constant) return operand.expression;
    const Expression size = terms_->number(std::abs(*operand.constant));
    return *operand.constant >= 0 ? size
                                  : terms_->apply(Operator::difference, terms_->number(0), size);
}

std::int64_t Resolver::fixed(const Operand& operand) const {
    if (operand.constant) return *operand.constant;
    source_->fail(operand.where,
                  "expected a constant integer below 2^63, with no division by zero");
}

Resolver::Operand Resolver::resolve(const Item& item) {
    const char* where = item.text.data();
    switch (item.form) {
        case Form::number:
            if (item.value > largest) return {terms_->number(item.value), {}, where};
            return {{}, static_cast<std::int64_t>(item.value), where};
        case Form::truth:
            return {item.value == 1 ? always : never, {}, where};
        case Form::choice:
            return {either, {}, where};
        case Form::name:
        case Form::element:
            return resolve_name(item);
        case Form::negation:
            return {terms_->negation(typed(pop(), false)), {}, where};
        case Form::schoose:
        case Form::conditional: {
            const Expression last = typed(pop(), false);
            const bool is_schoose = item.form == Form::schoose;
            const Expression if_false =
                is_schoose ? terms_->conditional(last, never, either) : last;
            const Expression if_true = is_schoose ? always : typed(pop(), false);
            return {terms_->conditional(typed(pop(), false), if_true, if_false), {}, where};
        }
        default:
            return resolve_infix(item);
    }
}

Resolver::Operand Resolver::resolve_name(const Item& item) {
    const char* where = item.text.data();
    std::optional<std::int64_t> value;
    if (const auto defined = constants_->find(item.text); defined != constants_->end())
        value = defined->second;
    for (const auto& [name, bound] : bound_)
        if (name == item.text) value = bound;
    if (value && (item.value > 0 || item.form == Form::element))
        throw Error{
            fmt::format("{} is a constant, and takes no prime or index", text::shown(item.text))};
    if (value) return {{}, value, where};
    const auto [variable, moment] = (*lookup_)(item.text, item.value);
    if (item.form == Form::name) return {terms_->value_of(variable, moment), {}, where};
    return {terms_->element_of(variable, typed(pop(), true), moment), {}, where};
}

Resolver::Operand Resolver::resolve_infix(const Item& item) {
    using Twist = tree::Infix::Twist;
    const auto [operation, twist] = item.infix;
    const Operand right = pop();
    const Operand left = pop();
    if (left.constant && right.constant)
        if (const std::optional<std::int64_t> value =
                fold(operation, *left.constant, *right.constant))
            return {{}, value, left.where};
    Expression first = typed(left, operation >= Operator::less);
    Expression second = typed(right, operation >= Operator::less);
    if (twist == Twist::swapped) std::swap(first, second);
    if (twist == Twist::left_negated) first = terms_->negation(first);
    return {terms_->apply(operation, first, second), {}, left.where};
}

Resolver::Operand Resolver::quantify(const Item& item, tree::Range body) {
    const std::int64_t last = fixed(pop());
    const std::int64_t first = fixed(pop());
    const double outer = rounds_;
    rounds_ *= std::max(1.0, static_cast<double>(last) - static_cast<double>(first) + 1);
    if (rounds_ > max_rounds) throw Error{"quantifiers are past the limit of 1,048,576 values"};
    if (bound_.size() >= text::max_nesting) throw Error{std::string{text::too_deep}};
    const bool is_all = item.form == Form::for_all;
    Expression result = is_all ? always : never;
    // The body of an empty range is read too, for its faults.
    for (bound_.emplace_back(item.text, first);; ++bound_.back().second) {
        run(body);
        const Expression part = typed(pop(), false);
        if (first <= last)
            result =
                terms_->apply(is_all ? Operator::conjunction : Operator::disjunction, result, part);
        if (bound_.back().second >= last) break;
    }
    bound_.pop_back();
    rounds_ = outer;
    return {result, {}, item.text.data()};
}

}  // namespace pds::program::detail
