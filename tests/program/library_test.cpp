// Programs that are built in code, limits, and certificates that must be refused.
#include <gmock/gmock.h>

#include <thread>

#include "pds/program/read.hpp"
#include "pds/program/solve.hpp"

namespace pds::program {
namespace {

using testing::HasSubstr;

/// `x := x + step` in a loop, from 0.
struct Counter {
    Program program;
    VariableId x;
    SymbolId loop = program.add_symbol("loop");

    Counter(std::uint32_t width, std::uint64_t step)
        : x(program.terms.declare(global_scope, "x", {.width = width})) {
        Terms& terms = program.terms;
        program.start_at(program.states.intern("q"), loop, is(0));
        program.add({.top = loop,
                     .next = loop,
                     .assignments = {
                         {x, terms.apply(Operator::sum, terms.value_of(x), terms.number(step))}}});
    }
    Expression is(std::uint64_t value) {
        return program.terms.apply(Operator::equal, program.terms.value_of(x),
                                   program.terms.number(value));
    }
};

ProgramFile read(const std::string& text, Format format, const std::string& where = "") {
    ReadProgramOptions options{.format = format};
    if (!where.empty()) options.where = Source{"where", where};
    return read_program(Source{"in", text}, options);
}

std::string check(const ProgramFile& file, const std::string& proof) {
    return check_certificate(file.program, *file.target, Source{"proof", proof})
        .fault.value_or("valid");
}

TEST(Library, SolvesAProgramBuiltInCode) {
    Counter counter{4, 3};
    const Predicate twelve{{{.condition = counter.is(12)}}};
    const Predicate two{{{.condition = counter.is(2)}}};
    for (const Route route : {Route::automatic, Route::lowered}) {
        const Finding finding = solve(counter.program, twelve, {.route = route});
        EXPECT_EQ(finding.run.value().steps.length().to_string(), "4");
        const Snapshot end = end_of(counter.program, *finding.run, 1);
        EXPECT_EQ(value_in(finding.run->valuations[end.globals], counter.program.terms[counter.x]),
                  12);
        EXPECT_EQ(solve(counter.program, two, {.route = route}).verdict,
                  Verdict::unreachable);  // nothing wraps
    }
}

TEST(Library, RefusesWhatIsOutOfScopeOrOfTheWrongType) {
    Counter counter{4, 1};
    Program& program = counter.program;
    const VariableId local = program.terms.declare(program.terms.add_scope("f"), "b");
    const Expression reads_local = program.terms.value_of(local);
    EXPECT_THROW(program.add({.top = counter.loop, .condition = reads_local}), Error);
    EXPECT_THROW(program.add({.top = counter.loop, .assignments = {{local, always}}}), Error);
    EXPECT_THROW(program.add({.top = counter.loop, .assignments = {{counter.x, always}}}), Error);
    EXPECT_THROW(program.add({.top = SymbolId{7}}), Error);
    EXPECT_THROW(program.terms.negation(program.terms.number(1)), Error);
    EXPECT_THROW(program.terms.negation(Expression{999}), Error);
    EXPECT_THROW(solve(program, {{{.condition = reads_local}}}), Error);
    EXPECT_THROW(solve(Program{}, {}), Error);
}

TEST(Limits, StopBothRoutes) {
    Counter counter{60, 2002};  // too long a stride for a small closure
    const Predicate odd{{{.condition = counter.is((std::uint64_t{1} << 59U) + 1)}}};
    std::stop_source stop;
    stop.request_stop();
    for (const Route route : {Route::automatic, Route::lowered}) {
        EXPECT_EQ(
            solve(counter.program, odd, {.route = route, .budget = {.work_limit = 100'000}}).reason,
            StopReason::work_limit);
        EXPECT_EQ(solve(counter.program, odd, {.route = route, .budget = {.memory_limit = 500'000}})
                      .reason,
                  StopReason::memory_limit);
        EXPECT_EQ(
            solve(counter.program, odd, {.route = route, .budget = {.cancel = stop.get_token()}})
                .reason,
            StopReason::cancelled);
    }
    EXPECT_THROW(lower(counter.program, odd, {.max_rules = 1000}), TooManyValuations);
}

TEST(Routes, TheSymbolicOneClosesALoop) {
    if (!has_symbolic_route()) GTEST_SKIP();
    Counter counter{40, 3};
    const Predicate multiple{{{.condition = counter.is(300'000'000'000)}}};
    const Predicate other{{{.condition = counter.is(300'000'000'001)}}};
    const SolveOptions quickly{.want_run = false, .budget = {.work_limit = 1'000'000}};
    EXPECT_EQ(solve(counter.program, multiple, quickly).verdict, Verdict::reachable);
    EXPECT_EQ(solve(counter.program, other, quickly).verdict, Verdict::unreachable);
}

/// Whether diagrams refute `q:error` within `work`.
bool refutes(const std::string& text, std::uint64_t work) {
    const ProgramFile file =
        read_program(Source{"in", text}, {.format = Format::pds, .to = Source{"to", "q:error"}});
    return solve(file.program, *file.target,
                 {.route = Route::symbolic, .budget = {.work_limit = work}})
               .verdict == Verdict::unreachable;
}

TEST(Orders, PutTheElementsOfTwoArraysSideBySide) {
    if (!has_symbolic_route()) GTEST_SKIP();
    EXPECT_TRUE(refutes(R"(global int a[12](4), b[12](4), j(4); (q (j = 0) <s>)
        q <s> --> q <s> (j' = j+1 & b'[j] = a[j] & A i (0,11) a'[i] = a[i] & (i = j | b'[i] = b[i]))
        q <s> --> q <error> (j = 12 & E i (0,11) a[i] != b[i]))",
                        500'000));
}

TEST(Orders, InterleaveCountersThatMoveTogether) {
    if (!has_symbolic_route()) GTEST_SKIP();
    EXPECT_TRUE(refutes(R"(global int up(16), down(16); (q (up = 0 & down = 60000) <s>)
        q <s> --> q <s> (up' = up+1 & down' = down-1)
        q <s> --> q <error> (down = 0 & up != 60000))",
                        5'000'000));
}

TEST(Orders, HaveARivalThatInterleavesNothing) {
    if (!has_symbolic_route()) GTEST_SKIP();
    EXPECT_TRUE(refutes(R"(global int a[15](5); (q (A i (0,13) a[i] <= a[i+1]) <s>)
        q <s> --> q <error> (a[3] > a[14]))",
                        5'000'000));
}

TEST(Routes, TheExplicitOneTakesOverFromAProduct) {
    const ProgramFile file = read(
        "global int x(32), y(32); (q (x = 1 & y = 3) <s>) q <s> --> q <s> (x' = x*y & y' = y+1)",
        Format::pds, "x = 360");
    const Finding finding = solve(file.program, *file.target);
    EXPECT_EQ(finding.verdict, Verdict::reachable);
    EXPECT_EQ(finding.route, Route::lowered);
}

TEST(Routes, TheSymbolicOneServesSeveralThreads) {
    if (!has_symbolic_route()) GTEST_SKIP();
    const ProgramFile file =
        read("global int x(64), y(64); (q <s>) q <s> --> q <s> (x' = y & y' = x)", Format::pds,
             "x = y + 18446744073709551615");
    const auto ask = [&] {
        for (int round = 0; round < 10; ++round)
            EXPECT_EQ(solve(file.program, *file.target).verdict, Verdict::reachable);
    };
    const std::jthread other{ask};
    ask();
}

TEST(Certificates, HoldARunOfExponentialLength) {
    std::string text =
        "decl g; void f0() begin g := !g; end void main() begin g := F; f80(); assert(g); end";
    for (int level = 1; level <= 80; ++level) {
        const std::string call = "f" + std::to_string(level - 1) + "();";
        text.append(" void f")
            .append(std::to_string(level))
            .append("() begin ")
            .append(call)
            .append(call)
            .append(" end");
    }
    const ProgramFile file = read(text, Format::bp);
    const Finding finding = solve(file.program, *file.target);
    EXPECT_FALSE(finding.run.value().steps.length().to_int64());
    std::string proof;
    write_certificate(*finding.run, string_sink(proof));
    EXPECT_EQ(check(file, proof), "valid");
}

TEST(Certificates, AreRefusedForEachKindOfLie) {
    const ProgramFile file =
        read("decl g, h; void main() begin enforce !(g & h); g := !g; assert(!g); end", Format::bp);
    const auto verdict = [&](const std::string& start, const std::string& first,
                             const std::string& order) {
        return check(
            file,
            "pdsreach program certificate 1\nv0 =\nv1 = 00\nv2 = 10\nv3 = 11\nv4 = 01\nstart " +
                start + " v0\nf0 = command " + first +
                " v0 v0\nf1 = command 2 v2 v0 --> v2 v0 v0\np0 = " + order + "\nend\n");
    };
    EXPECT_EQ(verdict("v1", "0 v1 v0 --> v2", "f0 f1"), "valid");
    EXPECT_THAT(verdict("v3", "0 v1 v0 --> v2", "f0 f1"), HasSubstr("the start is wrong"));
    EXPECT_THAT(verdict("v1", "0 v2 v0 --> v2", "f0 f1"), HasSubstr("'g' gets a wrong value"));
    EXPECT_THAT(verdict("v4", "0 v4 v0 --> v2", "f0 f1"), HasSubstr("'h' changes"));
    EXPECT_THAT(verdict("v4", "0 v4 v0 --> v3", "f0 f1"), HasSubstr("condition is false"));
    EXPECT_THAT(verdict("v1", "0 v0 v0 --> v2", "f0 f1"), HasSubstr("do not fit"));
    EXPECT_THAT(verdict("v1", "9 v1 v0 --> v2", "f0 f1"), HasSubstr("no command"));
    for (const char* order : {"f1", "f0", "f0 f0 f1", ""})
        EXPECT_THAT(verdict("v1", "0 v1 v0 --> v2", order), HasSubstr("no run"));
    EXPECT_THAT(verdict("v2", "0 v1 v0 --> v2", "f0 f1"), HasSubstr("no run"));
    EXPECT_THROW(verdict("v1", "0 v1 v0 --> v2", "p0"), InputError);
}

}  // namespace
}  // namespace pds::program
