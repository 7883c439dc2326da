// One grammar for the sequential Boolean programs of Moped, Getafix, SLAM and SATABS.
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

constexpr std::string_view no_threads = "threads are not supported";

class Builder : public ExpressionBuilder {
public:
    BooleanProgram tree;

    void add_name(const Word& name) { tree.names.push_back(name.text); }
    void add_value() { tree.values.push_back(take()); }
    void add_global(const Word& name) { tree.globals.push_back(name.text); }

    void set_results(const text::Number& count) { procedure_.results = count.value; }
    void return_one() { procedure_.results = 1; }
    void name_procedure(const Word& name) {
        procedure_.name = name.text;
        procedure_.locals.begin = size_of(tree.names);
    }
    void end_parameters() { procedure_.parameters = size_of(tree.names) - procedure_.locals.begin; }
    void set_invariant(Range Procedure::* which) { procedure_.*which = take(); }
    void begin_statements() {
        procedure_.locals.end = first_label_ = size_of(tree.names);
        procedure_.body.begin = size_of(tree.statements);
    }
    void end_procedure(const Word& end) {
        begin(Kind::leave, end);
        finish({.where = end.where + end.text.size()});
        procedure_.body.end = size_of(tree.statements);
        tree.procedures.push_back(std::exchange(procedure_, {}));
    }

    void add_label(const Word& label) {
        if (label.text.starts_with("ASYNC_"))
            throw syntax::Fault{label.where, std::string{no_threads}};
        add_name(label);
    }
    void begin(Kind kind, const Word& first) {
        const std::uint32_t names = size_of(tree.names);
        tree.statements.push_back({.kind = kind,
                                   .text = first.text,
                                   .labels = {first_label_, names},
                                   .names = {.begin = names},
                                   .values = {.begin = size_of(tree.values)}});
    }
    void begin_with_name(const Word& name) {
        begin(Kind::assign, name);
        add_name(name);
    }
    void call_last_name() {
        tree.statements.back().kind = Kind::call;
        tree.statements.back().callee = tree.names.back();
        tree.names.pop_back();
    }
    void set_condition() { tree.statements.back().condition = take(); }
    void finish(const Word& after) {
        Statement& statement = tree.statements.back();
        statement.text = text::trim({statement.text.data(), after.where});
        statement.names.end = first_label_ = size_of(tree.names);
        statement.values.end = size_of(tree.values);
        statement.end = size_of(tree.statements);
    }

    void begin_block(const Word& keyword) {
        finish(keyword);
        open_.push_back(size_of(tree.statements) - 1);
    }
    void end_then() { tree.statements[open_.back()].otherwise = size_of(tree.statements); }
    /// Closes the innermost `if` with its `elsif`s, or the innermost loop.
    void end_block() {
        for (bool is_elsif = true; is_elsif; open_.pop_back()) {
            Statement& statement = tree.statements[open_.back()];
            statement.end = size_of(tree.statements);
            is_elsif = statement.text.starts_with("elsif");
        }
    }

private:
    Procedure procedure_;
    std::uint32_t first_label_ = 0;    // of the next statement
    std::vector<std::uint32_t> open_;  // the branches and loops around it
};

const auto skipper = syntax::spaces | syntax::line_comment("//") | syntax::block_comment(false);

/// A name as in C, in which `$` is a letter too.
const char* word_end(const char* start) {
    const char* at = text::is_digit(*start) ? start : text::word_end(start);
    while (*at == '$') at = text::word_end(at + 1);
    return at;
}

bool is_reserved(std::string_view word) {
    static constexpr auto reserved = std::to_array<std::string_view>(
        // clang-format off
        {"T", "F", "if", "then", "elsif", "else", "fi", "while", "do", "od", "goto", "skip",
         "print", "return", "assume", "assert", "decl", "begin", "end", "void", "bool", "enforce",
         "schoose", "constrain", "start_thread", "end_thread", "atomic_begin", "atomic_end"});
    // clang-format on
    return std::ranges::any_of(reserved, [word](std::string_view each) {
        return each.size() == word.size() && each[0] == word[0] && each == word;
    });
}

constexpr auto keyword(std::string_view spelling) {
    const auto scan = [spelling](text::Input&, const char*& at, Word& found) {
        if (*at != spelling[0] || spelling != std::string_view{at, word_end(at)}) return false;
        found = {{at, spelling.size()}, at};
        at += spelling.size();
        return true;
    };
    return syntax::token<Word>(spelling, scan, true);
}

constexpr auto plain(std::string_view spelling) {
    return x3::omit[keyword(spelling)];
}

constexpr auto name(std::string_view wanted) {
    return syntax::span(wanted, [](const char* at) {
        if (*at != '{') {
            const char* end = word_end(at);
            return is_reserved({at, end}) ? at : end;
        }
        const char* end = at + std::strcspn(at, "}\r\n");
        if (*end != '}') throw syntax::Fault{at, "this name in braces is not closed on its line"};
        return end + 1;
    });
}

// Expressions.

constexpr int negation_rank = 6;
const x3::symbols<Ranked> infix{{"=", {5, equivalence}},
                                {"==", {5, equivalence}},
                                {"!=", {5, {Operator::exclusive_or}}},
                                {"&", {4, {Operator::conjunction}}},
                                {"&&", {4, {Operator::conjunction}}},
                                {"^", {3, {Operator::exclusive_or}}},
                                {"|", {2, {Operator::disjunction}}},
                                {"||", {2, {Operator::disjunction}}},
                                {"=>", {1, implication}}};

const x3::rule<class ExpressionTag> expression{"an expression"};
const auto inner = nested(expression);
const auto resume = eps[call<&Builder::resume>];

constexpr auto one_of(std::string_view marks) {
    return syntax::span(marks, [marks](const char* at) {
        const bool matches = *at == marks[0] || *at == marks[1];
        return matches ? at + 1 : at;
    });
}
constexpr auto constant(char digit, char letter) {
    return syntax::span("a constant", [=](const char* at) {
        return (*at == digit || *at == letter) && text::word_end(at) == at + 1 ? at + 1 : at;
    });
}

const auto schoose = keyword("schoose")[call<&Builder::add, Form::schoose, 0U>] >
                     lit('[')[call<&Builder::postpone, Form::schoose>] > inner > ',' > inner >
                     ']' > resume;
const auto operand =
    *one_of("!~")[call<&Builder::add_prefix, Form::negation, negation_rank>] >
    described("an expression",
              name("a variable")[call<&Builder::add, Form::name, 0U>] | ('(' > inner > closing) |
                  constant('0', 'F')[call<&Builder::add, Form::truth, 0U>] |
                  constant('1', 'T')[call<&Builder::add, Form::truth, 1U>] |
                  one_of("*?")[call<&Builder::add, Form::choice, 0U>] |
                  ('\'' > name("a variable")[call<&Builder::add, Form::name, 1U>]) | schoose);
const auto expression_def = eps[call<&Builder::open>] > operand >
                            *((here >> infix)[call<&Builder::add_infix>] >
                              operand) > eps[call<&Builder::close>] >
                            -((here >> '?')[call<&Builder::add_prefix, Form::conditional, 0>] >
                              inner > ':' > inner > resume);
BOOST_SPIRIT_DEFINE(expression)

const auto value = expression[call<&Builder::add_value>];
const auto values = value > *(',' > value);
const auto condition = expression[call<&Builder::set_condition>];

// Statements.

const x3::rule<class Statements> block{"a statement"};

const auto listed = name("a name")[call<&Builder::add_name>];
const auto names = listed > *(',' > listed);
const auto end_of_block = plain("fi") | plain("od") | plain("end") | plain("else") | plain("elsif");
const auto end_of_statement = described("';'", lit(';') | &end_of_block);

const auto arguments = lit('(')[call<&Builder::call_last_name>] >
                       (')' | (values > described("',' or ')'", ')')));
const auto right_side =
    (&(name("") >> '(') >> listed >> arguments) | (values > -(plain("constrain") > condition));
const auto call_or_assignment = name("")[call<&Builder::begin_with_name>] >
                                (arguments | (*(',' > listed) > described("':=' or a call's '('",
                                                                          ":=") > right_side));

const auto simple =
    ((keyword("dead") >> &name(""))[call<&Builder::begin, Kind::dead>] > names) |
    call_or_assignment | keyword("skip")[call<&Builder::begin, Kind::skip>] |
    (keyword("goto")[call<&Builder::begin, Kind::jump>] > names) |
    (keyword("return")[call<&Builder::begin, Kind::leave>] > (&end_of_statement | values)) |
    (keyword("assume")[call<&Builder::begin, Kind::assume>] > condition) |
    (keyword("assert")[call<&Builder::begin, Kind::assertion>] > condition) |
    (keyword("constrain")[call<&Builder::begin, Kind::constrain>] > condition) |
    (keyword("print")[call<&Builder::begin, Kind::skip>] > '(' > (')' | (values > ')')));

const auto then = condition > keyword("then")[call<&Builder::begin_block>] >
                  nested(block)[call<&Builder::end_then>];
const auto branch = keyword("if")[call<&Builder::begin, Kind::branch>] > then >
                    *(keyword("elsif")[call<&Builder::begin, Kind::branch>] > then) >
                    -(plain("else") > nested(block)) >
                    described("a statement or 'fi'", plain("fi"));
const auto loop = keyword("while")[call<&Builder::begin, Kind::loop>] > condition >
                  keyword("do")[call<&Builder::begin_block>] > nested(block) >
                  described("a statement or 'od'", plain("od"));

const auto threads = refused(keyword("start_thread") | keyword("end_thread") |
                                 keyword("atomic_begin") | keyword("atomic_end"),
                             no_threads);
const auto finish = here[call<&Builder::finish>];
const auto statement =
    ((branch | loop)[call<&Builder::end_block>] > -lit(';')) |
    (simple > finish > end_of_statement) | threads |
    refused(keyword("decl"), "declarations come before the statements of a procedure");
const auto label = (name("") >> x3::lexeme[':' >> !lit('=')])[call<&Builder::add_label>];
const auto nothing = &end_of_statement >> here[call<&Builder::begin, Kind::skip>] >> finish >>
                     -lit(';');
const auto block_def = *((+label > described("a statement", statement | nothing)) | statement);
BOOST_SPIRIT_DEFINE(block)

// Procedures.

const auto end_of_list = described("',' or ';'", ';');
const auto global = name("a name")[call<&Builder::add_global>];
const auto globals = plain("decl") > global > *(',' > global) > end_of_list;

const auto type = plain("void") | (keyword("bool")[call<&Builder::return_one>] >
                                   -('<' > syntax::number[call<&Builder::set_results>] > '>'));
const auto procedure_name = name("the name of a procedure")[call<&Builder::name_procedure>];
const auto heading = ((-(plain("dfs") >> !lit('(')) >> type) > procedure_name) |
                     (&(name("") >> '(') >> procedure_name);
const auto preamble = *(plain("decl") > names > end_of_list) >
                      -(plain("enforce") >
                        expression[call<&Builder::set_invariant, &Procedure::enforced>] > ';') >
                      -(plain("abortif") >
                        expression[call<&Builder::set_invariant, &Procedure::aborted>] > ';');
const auto procedure = heading > '(' > -names >
                       described("a parameter or ')'", ')')[call<&Builder::end_parameters>] >
                       plain("begin") > preamble[call<&Builder::begin_statements>] > block >
                       described("a statement or 'end'",
                                 keyword("end"))[call<&Builder::end_procedure>];

const auto file = *(globals | procedure) > described("'decl' or a procedure", syntax::end_of_input);

}  // namespace

BooleanProgram parse_boolean_program(const Source& source) {
    return parse_tree<Builder>(source, file, skipper);
}

std::vector<Item> parse_boolean_condition(const Source& source) {
    return parse_condition<Builder>(source, expression, skipper);
}

}  // namespace pds::program::tree
