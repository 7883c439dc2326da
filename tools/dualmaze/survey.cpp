#include <algorithm>
#include <array>

#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/output.hpp"
#include "dualmaze/command.hpp"
#include "pds/report.hpp"

namespace pds::maze::dualmaze {
namespace {

/// Gives the error's exit code if there is a bad file.
cli::Exit open_all(const Request& request, Mazes& mazes, cli::Output& output) {
    cli::Exit exit = cli::Exit::yes;
    for (const std::string& file : request.files) {
        try {
            mazes.open(file, request.read);
        } catch (const Error& error) {
            const Diagnostic diagnostic = cli::diagnose(error, file);
            cli::report_error(diagnostic);
            if (request.notation == Notation::json)
                write_json({file}, {.result = Result::error, .error = diagnostic}, Problem{},
                           output.sink());
            exit = cli::Exit::error;
        }
    }
    return exit;
}

}  // namespace

cli::Exit survey(const Request& request) {
    cli::lift_time_limit();
    Mazes mazes;
    cli::Output output;
    cli::Exit exit = open_all(request, mazes, output);
    const std::span<const Board> all = mazes.boards();
    Tally tally;
    const auto is_cancelled = [] { return cli::budget().cancel.stop_requested(); };
    for (std::size_t first = 0; first < all.size(); ++first) {
        for (std::size_t second = first + 1; second < all.size() && !is_cancelled(); ++second) {
            const std::array<Board, 2> pair{all[first], all[second]};
            cli::restart_clock();
            const PairAnswer answer =
                solve_pair(pair, {request.finish, request.shortest, cli::budget()});
            cli::lift_time_limit();
            tally.add(answer);
            exit = std::max(exit, exit_for(answer.verdict));
            if (request.quiet) continue;
            const cli::ConsoleLock console;
            output.write(survey_line(answer, pair, request.finish, request.notation));
            output.flush();
        }
    }
    output.commit();
    if (!request.quiet) cli::write_message(tally.summary());
    return is_cancelled() ? cli::Exit::unknown : exit;
}

}  // namespace pds::maze::dualmaze
