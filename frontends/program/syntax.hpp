// The syntax trees of the two languages. They are flat: an expression is a run of items in postfix
// order, and a statement is followed by those inside it. So nothing that walks them recurses.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/program/terms.hpp"
#include "text/input.hpp"

namespace pds::program::tree {

/// A name, as a view into the source.
using Name = std::string_view;

/// Some consecutive members of a list.
struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
    template <typename Member>
    [[nodiscard]] std::span<const Member> of(const std::vector<Member>& list) const {
        return std::span{list}.subspan(begin, size());
    }
};

template <typename Member>
std::uint32_t size_of(const std::vector<Member>& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// An operator between two operands, as one of the model's.
struct Infix {
    enum class Twist : std::uint8_t { none, swapped, left_negated };

    Operator op{};
    Twist twist = Twist::none;
};

inline constexpr Infix greater{Operator::less, Infix::Twist::swapped};
inline constexpr Infix at_least{Operator::at_most, Infix::Twist::swapped};
inline constexpr Infix implication{Operator::disjunction, Infix::Twist::left_negated};
inline constexpr Infix equivalence{Operator::exclusive_or, Infix::Twist::left_negated};

/// An operator as a grammar lists it. One of a higher rank binds tighter.
struct Ranked {
    int rank = 0;
    Infix infix;
};

enum class Form : std::uint8_t {
    number,
    truth,
    choice,
    name,
    element,
    negation,
    conditional,
    schoose,
    for_all,  ///< follows the two bounds, and comes before the body
    exists,
    end_of_body,
    infix,
};

struct Item {
    std::string_view text;    ///< its token
    std::uint64_t value = 0;  ///< a number, a count of primes, or the position of a body's end
    Form form{};
    Infix infix;
};

/// Puts the operands and operators of expressions into postfix order (Dijkstra's shunting yard).
class ExpressionBuilder {
public:
    std::vector<Item> items;

    /// Each expression, in brackets or not, lies between these two calls.
    void open() { waiting_.push_back({.rank = barrier}); }
    void close();
    /// The items since the last call.
    Range take() { return {std::exchange(taken_, size_of(items)), size_of(items)}; }

    void add(Form form, std::uint64_t value, const text::Word& token) {
        items.push_back({token.text, value, form});
    }
    void add_number(const text::Number& number) {
        items.push_back({{number.where, number.where}, number.value, Form::number});
    }
    void add_prime() { ++items.back().value; }
    void add_prefix(Form form, int rank, const text::Word& token) {
        waiting_.push_back({{token.text, 0, form}, rank});
    }
    void add_infix(const text::Word& token, Ranked ranked);
    /// Holds the last item back, until the expressions in its brackets have been read.
    void postpone(Form form);
    void resume() { release(); }
    /// Resumes a quantifier, whose body then reaches as far as it can.
    void begin_body();

private:
    static constexpr int barrier = -1;
    struct Waiting {
        Item item;
        int rank = 0;
    };
    void release();

    std::vector<Waiting> waiting_;
    std::uint32_t taken_ = 0;
};

// Moped's rules.

struct Definition {
    Name name;
    Range value;
};

struct Declaration {
    Name name;
    std::optional<Range> width;
    std::vector<Range> bounds;  ///< a length, or a first and a last index
};

struct Block {
    Name name;
    std::vector<Name> symbols;  ///< none for the globals
    std::vector<Declaration> declarations;
};

struct Atoms {
    Name symbol;
    std::vector<Name> names;
};

struct Rule {
    Name from;
    Name top;
    Name to;
    std::vector<Name> pushed;
    std::string_view label;
    std::optional<Range> condition;
    const char* end = nullptr;  ///< of its right side
};

struct Rules {
    std::vector<Item> items;
    std::vector<Definition> definitions;
    std::vector<Block> blocks;
    Name start_state;
    Name start_symbol;
    std::optional<Range> start_globals;
    std::optional<Range> start_locals;
    std::vector<Atoms> atoms;
    std::vector<Rule> rules;
};

// Boolean programs.

enum class Kind : std::uint8_t {
    skip,
    jump,
    leave,  ///< `return`, or the end of a procedure
    assign,
    call,
    dead,
    assume,
    assertion,
    constrain,
    branch,  ///< an `elsif` is a branch that is all of an `else`
    loop,
};

struct Statement {
    Kind kind = Kind::skip;
    std::string_view text;  ///< without the statements inside it
    Range labels;           ///< in `names`
    Range names;            ///< what it assigns or jumps to
    Range values;           ///< in `values`
    Range condition;        ///< in `items`; empty for none
    Name callee;
    std::uint32_t otherwise = 0;  ///< where a branch's `else` begins
    std::uint32_t end = 0;        ///< past the statements inside it
};

struct Procedure {
    Name name;
    std::uint64_t results = 0;
    std::uint32_t parameters = 0;  ///< the first so many locals
    Range locals;                  ///< in `names`
    Range enforced;                ///< in `items`; empty for none
    Range aborted;
    Range body;  ///< in `statements`
};

struct BooleanProgram {
    std::vector<Item> items;
    std::vector<Range> values;
    std::vector<Name> names;
    std::vector<Name> globals;
    std::vector<Statement> statements;
    std::vector<Procedure> procedures;
};

/// The trees view the source. These throw InputError.
Rules parse_rules(const Source& source);
BooleanProgram parse_boolean_program(const Source& source);
std::vector<Item> parse_rule_condition(const Source& source);
std::vector<Item> parse_boolean_condition(const Source& source);

}  // namespace pds::program::tree
