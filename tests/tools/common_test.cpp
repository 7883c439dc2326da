// The parts of the tools that a transcript cannot reach.
#include <gtest/gtest.h>

#include <numeric>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "common/memory.hpp"
#include "common/spot.hpp"
#include "drivers/terminal.hpp"
#include "pds/read.hpp"
#include "pdsreach/in_order.hpp"

namespace pds::cli {
namespace {

std::string quoted_formula(const std::string& formula) {
    const Problem problem = read_problem(
        Source{"names.pds", "Go <Foo oo α a.b X 1 'a \"b'> --> done <> atoms oo busy"});
    try {
        return quote_propositions({"--ltl", formula}, problem);
    } catch (const InputError& error) {
        const std::string message = error.what();
        return message.substr(0, message.find('\n'));
    }
}

TEST(Formula, QuotesTheNamesThatSpotWouldMisread) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"G(Go -> F Foo)", R"(G("Go" -> F "Foo"))"},
        {"GFdone & XFoo & Goo", R"(GF"done" & X"Foo" & G"oo")"},
        {"busy U α W a.b xor TRUE", R"("busy" U "α" W "a.b" xor  TRUE)"},
        {"□(¬α→◇done)", R"(□(¬"α"→◇"done"))"},
        {"X[1] F[0:1] 1 | 0", R"(X[1] F[0:1] "1" |  0)"},
        {R"(X "X" | "a \"b")", R"(X "X" | "a \"b")"},
        {"G(dnoe | !dnoe)",
         "--ltl:1:3: error: no state, symbol or atom is called 'dnoe'; did you mean 'done'?"},
        {R"(F "Fooo")",
         "--ltl:1:3: error: no state, symbol or atom is called 'Fooo'; did you mean 'Foo'?"},
        {R"(F "done)", "--ltl:1:3: error: this quote is never closed"},
    };
    for (const auto& [formula, expected] : cases) EXPECT_EQ(quoted_formula(formula), expected);
}

TEST(Json, SeparatesValuesAndEscapesText) {
    Json json;
    json.begin_object().key("a\"").begin_array().end_array().key("b").begin_array().number(1);
    std::string text = json.take();
    text +=
        json.string("\\\n\x01α").boolean(false).decimal(0.5).end_array().end_object().take_line();
    EXPECT_EQ(text, R"({"a\"": [], "b": [1, "\\\n\u0001α", false, 0.5]})"
                    "\n");
    EXPECT_EQ(json.number(2).take(), "2");
}

TEST(Memory, CountsWhatTheProcessTouches) {
    const std::size_t before = used_memory();
    const std::vector<char> block(64 * megabyte, 1);
    EXPECT_GT(used_memory(), before + (block.size() / 2));
    EXPECT_GT(available_memory(), used_memory());
}

TEST(Console, ShowsProgressUntilCtrlCAndThenErasesIt) {
    const test::ScratchFolder folder;
    const std::string endless = folder.write("endless.pds", "init p <> target q <> p <> --> p <a>");
    const test::Terminal terminal{"trap : INT; " + test::shell_word(PDSREACH) + " --engine bfs " +
                                  test::shell_word(endless)};
    terminal.wait_for(" MB");
    terminal.press("C-c");
    const std::string screen = terminal.wait_for("exit 3");
    EXPECT_NE(screen.find("unknown: cancelled"), std::string::npos) << screen;
    EXPECT_EQ(screen.find(" MB"), std::string::npos) << screen;
}

TEST(Threads, FinishJobsInOrderAndOnlyAfterTheirWork) {
    std::vector<int> expected(5000);
    std::iota(expected.begin(), expected.end(), 1);
    std::vector<int> worked(expected.size());
    std::vector<int> finished;
    reach::run_in_order(
        expected.size(), [&](std::size_t job) { worked[job] += expected[job]; },
        [&](std::size_t job) { finished.push_back(worked[job]); });
    EXPECT_EQ(finished, expected);
}

TEST(Threads, PassOnAFailureAndFinishNothingAfterIt) {
    std::size_t finished = 0;
    const auto work = [](std::size_t job) {
        if (job == 100) throw Error{"failed"};
    };
    EXPECT_THROW(reach::run_in_order(5000, work, [&](std::size_t) { ++finished; }), Error);
    EXPECT_LE(finished, 100U);
}

}  // namespace
}  // namespace pds::cli
