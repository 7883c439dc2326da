// What the two languages mean, and what their readers refuse.
#include <gmock/gmock.h>

#include "pds/program/read.hpp"
#include "pds/program/solve.hpp"

namespace pds::program {
namespace {

using testing::HasSubstr;

/// Both routes must agree.
bool reaches(const std::string& text, Format format, const std::string& to,
             const Constants& defined = {}) {
    ReadProgramOptions options{.format = format, .defined = defined};
    if (!to.empty()) options.to = Source{"to", to};
    const ProgramFile file = read_program(Source{"in", text}, options);
    const Verdict verdict = solve(file.program, *file.target).verdict;
    EXPECT_EQ(solve(file.program, *file.target, {.route = Route::lowered}).verdict, verdict)
        << text;
    return verdict == Verdict::reachable;
}

bool can_fire(const std::string& condition) {
    return reaches(
        "define K 0-3 global int x(2), y(3), a[1,2](2); bool b, c, f[2]; (q <s>) q <s> --> q <t> "
        "(" +
            condition + ")",
        Format::pds, "q:t");
}

bool can_fail(const std::string& body, const std::string& before = "") {
    return reaches(before + " void main() begin decl x, y; " + body + " end", Format::bp, "");
}

std::string fault_in(const std::string& text, Format format) {
    try {
        read_program(Source{"in", text}, {.format = format});
    } catch (const InputError& error) {
        return std::to_string(error.diagnostic().column) + ": " + error.diagnostic().message;
    }
    return "none";
}

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
}

TEST(Rules, BindAsInMoped) {
    for (const char* holds :
         {"1<<1+1 = 3", "8/2<<1 = 2", "7-2-1 = 4", "x = 1 & !x = 2", "!b & !c & (b == c & b)",
          "x = 3 & E k (0,1) x = k | x = k+2", "A k (1,0) b == !b", "x = 3 & E x (0,1) x = 0",
          "A i (0,1) E j (0,i) j = i"})
        EXPECT_TRUE(can_fire(holds)) << holds;
    for (const char* fails : {"b & c & (b ^ c | b)", "E k (1,0) x = x"})
        EXPECT_FALSE(can_fire(fails)) << fails;
}

TEST(Rules, CalculateExactly) {
    for (const char* holds : {"x+y = 10", "x-y < 0", "x = 2 & K/x = 0-1", "x = 3 & x*K*K = 27",
                              "x = 3 & (x<<100)/(1<<99) = 6",
                              "y = 7 & 18446744073709551615*y/7 = 18446744073709551615"})
        EXPECT_TRUE(can_fire(holds)) << holds;
    for (const char* fails : {"x = 3 & x' = x+1", "x = 0 & x' = x-1", "y = 7 & x = y"})
        EXPECT_FALSE(can_fire(fails)) << fails;
}

TEST(Rules, MakeAnUndefinedComparisonFalse) {
    for (const char* undefined :
         {"x/0 = 0", "x/0 != 0", "a[0] = a[0]", "a[x+3] >= 0", "f[x+2]", "1<<(K-x) >= 0"}) {
        EXPECT_FALSE(can_fire(undefined)) << undefined;
        EXPECT_TRUE(can_fire("!(" + std::string{undefined} + ")")) << undefined;
    }
}

TEST(Rules, KeepNothingUnlessTold) {
    const std::string rest = " q <f> --> q <> q <r> --> q <t> (!b)";
    EXPECT_TRUE(
        reaches("local (s,r) bool b; (q <s (b)>) q <s> --> q <f r>" + rest, Format::pds, "q:t"));
    EXPECT_FALSE(reaches("local (s,r) bool b; (q <s (b)>) q <s> --> q <f r> (b''==b)" + rest,
                         Format::pds, "q:t"));
}

TEST(Rules, TakeTheFirstValueOfAConstant) {
    const std::string text = "define N 1 define N 2 define M N+1 (q <s>) q <s> --> q <t> (M = 2)";
    EXPECT_TRUE(reaches(text, Format::pds, "q:t"));
    EXPECT_FALSE(reaches(text, Format::pds, "q:t", {{"N", 2}}));
    EXPECT_THROW(reaches(text, Format::pds, "q:t", {{"n", 2}}), InputError);
}

TEST(Rules, NameThePlaceAndCauseOfAFault) {
    const std::string head = "global int x(2); bool b; (q <s>) q <s> --> q <t> ";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {head + "(b = b)", "51: expected an integer, found a Boolean"},
             {head + "(b & x)", "55: expected a Boolean, found an integer"},
             {head + "(x'' = 1)", "51: two primes mean the return point"},
             {head + "(y = 1)", "51: there is no variable 'y' here"},
             {head + "(x[0] = 1)", "51: 'x' is no array"},
             {head + "(x = 1 $)", "57: expected an operator or ')'"},
             {head + "(A i (0,9999) A j (0,9999) b)", "limit of 1,048,576 values"},
             {head + "(x << 2000 = 0)", "limit of 1,024 bits"},
             {head + "(" + repeated("(", 2000), "limit of 1,000"},
             {head + "(" + repeated("A i (0,0) ", 2000) + "b)", "limit of 1,000"},
             {head + "define N 1", "the order is"},
             {"global int x(65); (q <s>)", "12: an integer has 1 to 64 bits"},
             {"global bool a[99999999999]; (q <s>)", "limit of 65,536 bits"},
             {"global bool b, b; (q <s>)", "16: 'b' is declared twice"},
             {"global int x(N); (q <s>)", "14: there is no constant 'N'"},
             {"define N 1/0 (q <s>)", "10: expected a constant"},
             {"local (s) bool b; local (s) bool c; (q <s>)", "26: 's' is in a 'local' block"}})
        EXPECT_THAT(fault_in(text, Format::pds), HasSubstr(message));
}

TEST(BooleanPrograms, BindAsInMoped) {
    EXPECT_FALSE(
        can_fail("assert(!(F => F => F)); assert(T | T ^ T); assert(!(F = F & F)); assert(!!T);"));
    EXPECT_FALSE(can_fail("assert((x ? y : !y) = (x = y));"));
}

TEST(BooleanPrograms, AssignInParallel) {
    EXPECT_FALSE(can_fail("x, y := T, F; x, y := y, x; assert(!x & y);"));
    EXPECT_FALSE(can_fail("x, x := T, F; assert(x);"));
    EXPECT_FALSE(can_fail("y := T; x := * constrain 'x != x; assert(y);"));
    EXPECT_TRUE(can_fail("y := T; constrain('x != x); assert(y);"));
}

TEST(BooleanPrograms, PassValuesAndResults) {
    const std::string swap = "decl g; bool<2> f(a, b) begin g, a := T, a; return b, a; end";
    EXPECT_FALSE(can_fail(
        "x, y := f(T, F); assert(!x & y & g); _, g := f(F, F); assert(!g); f(x, y);", swap));
    EXPECT_TRUE(can_fail("x := f(); y := f(); assert(x = y);", "bool f() begin end"));
}

TEST(BooleanPrograms, EnforceAtEveryPoint) {
    EXPECT_FALSE(
        can_fail("f();", "decl g; void f() begin enforce g; assert(g); g := *; assert(g); end"));
    EXPECT_FALSE(can_fail("enforce g; f(); assert(F);", "decl g; void f() begin g := F; end"));
}

TEST(BooleanPrograms, StopAtAFailingAssertion) {
    EXPECT_FALSE(reaches("void main() begin assert(F); L: skip; end", Format::bp, "L"));
}

TEST(BooleanPrograms, FindALabelInAnyProcedureOrInOne) {
    const std::string text = "void f() begin L: skip; end void main() begin L: skip; end";
    EXPECT_TRUE(reaches(text, Format::bp, "L"));
    EXPECT_FALSE(reaches(text, Format::bp, "f:L"));
    EXPECT_THROW(reaches(text, Format::bp, "g:L"), InputError);
}

TEST(BooleanPrograms, ReadEveryDialect) {
    EXPECT_TRUE(can_fail(
        "A: B: goto C, D; C: if x then fi; D: dead y; while ? do od; print(x, y); f(); /* c */ "
        "assert {a > b} | b$1",
        "decl {a > b}, b$1, dead;\r\n dfs void f() begin enforce T; abortif F; dead := T; E: end"));
}

TEST(BooleanPrograms, DropNoRunForAbortif) {
    EXPECT_TRUE(can_fail("f();", "decl g; void f() begin abortif g; assert(!g); end"));
    std::vector<std::string> warnings;
    read_boolean_program(
        Source{"in", "decl g; void f() begin abortif F; end void main() begin abortif g; end"},
        [&](const Warning& warning) { warnings.push_back(warning.text()); });
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("1:65: warning: 'abortif e' is ignored")));
}

TEST(BooleanPrograms, TakeLongChainsWithoutRecursion) {
    EXPECT_FALSE(can_fail("if x then skip;" + repeated("elsif y then x := T;", 20'000) +
                          "else x := T; fi assert(x" + repeated(" & x", 50'000) + ");"));
}

TEST(BooleanPrograms, NameThePlaceAndCauseOfAFault) {
    const std::string head = "decl g; bool f(a) begin end void main() begin ";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {head + "f(); end", "47: 'f' takes 1 argument, and this call gives 0"},
             {head + "g, g := f(g); end", "47: 'f' returns 1 value, and this call takes 2"},
             {head + "g := T, F; end", "47: this assigns 2 values to 1 variable"},
             {head + "return g; end", "47: 'main' returns 0 values"},
             {head + "g := a; end", "52: there is no variable 'a' here"},
             {head + "g := 'g; end", "53: only 'constrain' may read a new value"},
             {head + "goto L; end", "52: this procedure has no label 'L'"},
             {head + "L: skip; L: skip; end", "56: the label 'L' is used twice"},
             {head + "mian(); end", "47: there is no procedure 'mian'"},
             {head + "decl g; end", "52: 'g' is a global already"},
             {head + "g := T g := F; end", "54: expected ';'"},
             {head + "if g then skip; end", "63: expected a statement or 'fi'"},
             {head + "start_thread goto L; end", "47: threads are not supported"},
             {head + "ASYNC_1: f(g); end", "47: threads are not supported"},
             {head + repeated("if g then ", 2000), "limit of 1,000"},
             {"void f() begin end", "no procedure 'main'"}})
        EXPECT_THAT(fault_in(text, Format::bp), HasSubstr(message));
}

TEST(BooleanPrograms, WarnOfANameThatDeclaresItself) {
    std::vector<std::string> warnings;
    read_boolean_program(Source{"in", "void main() begin _ := T; z := T; assert(z); end"},
                         [&](const Warning& warning) { warnings.push_back(warning.text()); });
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("in:1:27: warning: 'z' is not declared")));
}

}  // namespace
}  // namespace pds::program
