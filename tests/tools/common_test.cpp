// The parts of the tools that a transcript cannot reach.
#include <gtest/gtest.h>

#include <numeric>
#include <string>
#include <vector>

#include "common/memory.hpp"
#include "drivers/terminal.hpp"
#include "ltl/child.hpp"
#include "pds/model/error.hpp"
#include "support/parallel.hpp"
#include "text/json_writer.hpp"

namespace pds::cli {
namespace {

TEST(Json, SeparatesValuesAndEscapesText) {
    std::string written;
    text::Output out{string_sink(written)};
    text::JsonWriter json{out};
    json.begin_object().key("a\"").begin_array().end_array().key("b").begin_array().number(1);
    json.string("\\\n\x01α").boolean(false).decimal(0.5).end_array().end_object().end_line();
    json.number(2);
    out.flush();
    EXPECT_EQ(written, R"({"a\"": [], "b": [1, "\\\n\u0001α", false, 0.5]})"
                       "\n2");
}

TEST(Memory, CountsWhatTheProcessTouches) {
    const std::size_t before = ltl::private_memory("self");
    static const std::vector<char> block(64 * megabyte, 1);  // a local one may be optimised away
    EXPECT_GT(ltl::private_memory("self"), before + (block.size() / 2));
    EXPECT_GT(available_memory(), ltl::private_memory("self"));
}

TEST(Console, ShowsProgressUntilCtrlCAndThenErasesIt) {
    const test::ScratchFolder folder;
    const std::string endless =
        folder.write("endless.pds", "states q init p <> target q <> p <> --> p <a>");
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
    detail::run_in_order(
        expected.size(), [&](std::size_t job) { worked[job] += expected[job]; },
        [&](std::size_t job) { finished.push_back(worked[job]); });
    EXPECT_EQ(finished, expected);
}

TEST(Threads, PassOnAFailureAndFinishNothingAfterIt) {
    std::size_t finished = 0;
    const auto work = [](std::size_t job) {
        if (job == 100) throw Error{"failed"};
    };
    EXPECT_THROW(detail::run_in_order(5000, work, [&](std::size_t) { ++finished; }), Error);
    EXPECT_LE(finished, 100U);
}

}  // namespace
}  // namespace pds::cli
