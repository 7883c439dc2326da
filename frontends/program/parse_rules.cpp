// The grammar of Moped's `.pds` with variables.
#include <algorithm>
#include <array>

#include "program/parsing.hpp"

namespace pds::program::tree {
namespace {

namespace x3 = syntax::x3;
using syntax::call;
using syntax::described;
using syntax::here;
using syntax::nested;
using syntax::refused;
using text::Word;
using x3::eps;
using x3::lit;

class Builder : public ExpressionBuilder {
public:
    Rules tree;

    void begin_definition(const Word& name) { tree.definitions.push_back({.name = name.text}); }
    void end_definition() { tree.definitions.back().value = take(); }

    void begin_block() { tree.blocks.emplace_back(); }
    void name_block(const Word& name) { tree.blocks.back().name = name.text; }
    void list_symbol(const Word& name) { tree.blocks.back().symbols.push_back(name.text); }
    void declare(const Word& name) {
        tree.blocks.back().declarations.push_back({.name = name.text});
    }
    void add_bound() { tree.blocks.back().declarations.back().bounds.push_back(take()); }
    void set_width() { tree.blocks.back().declarations.back().width = take(); }

    void name_start(Name Rules::* part, const Word& name) { tree.*part = name.text; }
    void restrict_start(std::optional<Range> Rules::* part) { tree.*part = take(); }

    void begin_atoms(const Word& symbol) { tree.atoms.push_back({.symbol = symbol.text}); }
    void add_atom(const Word& name) { tree.atoms.back().names.push_back(name.text); }

    void begin_rule(const Word& from) { tree.rules.push_back({.from = from.text}); }
    void set_part(Name Rule::* part, const Word& word) { tree.rules.back().*part = word.text; }
    void push(const Word& symbol) { tree.rules.back().pushed.push_back(symbol.text); }
    void end_right_side(const Word& bracket) { tree.rules.back().end = bracket.where + 1; }
    void set_condition() { tree.rules.back().condition = take(); }
};

const syntax::Space comment{[](const char* at) {
    return *at == '#' || *at == '%' || *at == '{' || *at == '}' ? text::line_end(at) : at;
}};
const auto skipper = syntax::spaces | comment;

constexpr auto keyword(std::string_view spelling) {
    return syntax::span(spelling, [spelling](const char* at) {
        const char* end = text::name_end(at);
        return spelling == std::string_view{at, end} ? end : at;
    });
}

constexpr auto name(std::string_view wanted) {
    return syntax::span(wanted, [](const char* start) {
        constexpr std::array<std::string_view, 8> reserved{"global", "local", "bool", "int",
                                                           "define", "atoms", "A",    "E"};
        const char* at = text::is_digit(*start) ? start : text::word_end(start);
        while (at != start && *at == '.') at = text::word_end(at + 1);
        return std::ranges::count(reserved, std::string_view{start, at}) > 0 ? start : at;
    });
}

// Expressions. Terms and conditions share one grammar, and types tell them apart afterwards.

constexpr int negation_rank = 5;
const x3::symbols<Ranked> infix{{"<<", {9, {Operator::shift}}},
                                {"*", {8, {Operator::product}}},
                                {"/", {8, {Operator::quotient}}},
                                {"+", {7, {Operator::sum}}},
                                {"-", {7, {Operator::difference}}},
                                {"<", {6, {Operator::less}}},
                                {"<=", {6, {Operator::at_most}}},
                                {"=", {6, {Operator::equal}}},
                                {"!=", {6, {Operator::unequal}}},
                                {">=", {6, at_least}},
                                {">", {6, greater}},
                                {"&", {4, {Operator::conjunction}}},
                                {"|", {3, {Operator::disjunction}}},
                                {"^", {2, {Operator::exclusive_or}}},
                                {"==", {1, equivalence}},
                                {"<=>", {1, equivalence}}};

const x3::rule<class ExpressionTag> expression{"an expression"};
const auto inner = nested(expression);

const auto variable = name("a variable")[call<&Builder::add, Form::name, 0U>];
const auto range = '(' > inner > ',' > inner > closing > eps[call<&Builder::begin_body>];
const auto prefix =
    (here >> '!')[call<&Builder::add_prefix, Form::negation, negation_rank>] |
    (x3::omit[keyword("A")] > variable > eps[call<&Builder::postpone, Form::for_all>] > range) |
    (x3::omit[keyword("E")] > variable > eps[call<&Builder::postpone, Form::exists>] > range);
const auto subscript = lit('[')[call<&Builder::postpone, Form::element>] > inner >
                       described("an operator or ']'", ']')[call<&Builder::resume>];
const auto operand = *prefix >
                     described("a variable, a number or '('",
                               (variable >> *lit('\'')[call<&Builder::add_prime>] >> -subscript) |
                                   syntax::number[call<&Builder::add_number>] |
                                   ('(' > inner > closing));
const auto expression_def = eps[call<&Builder::open>] > operand >
                            *((here >> infix)[call<&Builder::add_infix>] >
                              operand) > eps[call<&Builder::close>];
BOOST_SPIRIT_DEFINE(expression)

const auto condition = '(' > expression > closing;

// Declarations.

const auto definition = x3::omit[keyword("define")] >
                        name("a name")[call<&Builder::begin_definition>] >
                        expression[call<&Builder::end_definition>];

const auto bound = expression[call<&Builder::add_bound>];
const auto declared = name("a variable")[call<&Builder::declare>] >
                      -('[' > bound > -(',' > bound) > ']');
const auto integer = declared > described("a width in brackets, as in 'x(8)'",
                                          condition)[call<&Builder::set_width>];
const auto end_of_list = described("',' or ';'", ';');
const auto declarations = described(
    "'bool' or 'int'", +((x3::omit[keyword("bool")] > declared > *(',' > declared) > end_of_list) |
                         (x3::omit[keyword("int")] > integer > *(',' > integer) > end_of_list)));

const auto listed = name("a stack symbol")[call<&Builder::list_symbol>];
const auto globals = keyword("global")[call<&Builder::begin_block>] > declarations;
const auto locals = keyword("local")[call<&Builder::begin_block>] >
                    -name("a name")[call<&Builder::name_block>] > '(' > listed > *(',' > listed) >
                    described("',' or ')'", ')') > declarations;

const auto start = '(' > name("a state")[call<&Builder::name_start, &Rules::start_state>] >
                   -condition[call<&Builder::restrict_start, &Rules::start_globals>] > '<' >
                   name("a stack symbol")[call<&Builder::name_start, &Rules::start_symbol>] >
                   -condition[call<&Builder::restrict_start, &Rules::start_locals>] >
                   described("'>', as a system with variables starts with one symbol", '>') > ')';

const auto atom = name("a name")[call<&Builder::add_atom>];
const auto atoms = x3::omit[keyword("atoms")] >
                   name("a stack symbol")[call<&Builder::begin_atoms>] > atom > *(',' > atom);

// Rules.

const auto pushed = name("a stack symbol")[call<&Builder::push>];
const auto rule = name("a state")[call<&Builder::begin_rule>] > '<' >
                  name("a stack symbol")[call<&Builder::set_part, &Rule::top>] >
                  described("'>', as a rule with variables reads one symbol", '>') > "-->" >
                  name("a state")[call<&Builder::set_part, &Rule::to>] > '<' >
                  -(pushed >> -pushed) >
                  described("'>', as a rule with variables pushes two symbols at most",
                            (here >> '>')[call<&Builder::end_right_side>]) >
                  -syntax::quoted('"',
                                  text::Quoting::verbatim)[call<&Builder::set_part, &Rule::label>] >
                  -condition[call<&Builder::set_condition>];

const auto misplaced =
    refused(keyword("define") | keyword("global") | keyword("local"),
            "the order is: 'define' lines, one 'global' section, 'local' blocks, the start, rules");
const auto file = *definition > -globals > *locals >
                  (misplaced | described("the start, as in '(q <main>)'", start)) >
                  *(atoms | rule) > (misplaced | described("a rule", syntax::end_of_input));

}  // namespace

Rules parse_rules(const Source& source) {
    return parse_tree<Builder>(source, file, skipper);
}

std::vector<Item> parse_rule_condition(const Source& source) {
    return parse_condition<Builder>(source, expression, skipper);
}

}  // namespace pds::program::tree
