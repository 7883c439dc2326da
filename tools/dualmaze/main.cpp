#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/output.hpp"
#include "common/run.hpp"
#include "draw/view/maze_page.hpp"
#include "dualmaze/command.hpp"
#include "pds/draw.hpp"

namespace pds::maze::dualmaze {
namespace {

using cli::Exit;

constexpr std::size_t max_drawn_keys = 1000;

/// Runs one request. The limits may end the process at any time, and then it reports what it knows.
class Job {
public:
    explicit Job(Request request) : request_(std::move(request)) {}

    Exit run() {
        if (request_.survey) return survey(request_);
        publish({});
        open_files();
        if (request_.keys)
            return judge(read_keys(*request_.keys == "-" ? Source::open("-")
                                                         : Source{"--keys", *request_.keys}));
        if (!request_.play) return solve();
        return judge(play(mazes_.boards(), request_.finish));
    }

private:
    void open_files() {
        for (const std::string& file : request_.files) {
            const Board& board = mazes_.open(file, request_.read);
            if (request_.exported == Export::film)
                view::require_animated_size(board.game->maze().grid);
        }
        if (request_.output) file_.emplace(request_.output);
    }

    Exit judge(const Keys& keys) {
        std::string answer = report_keys(keys, mazes_.boards(), request_.finish, request_.notation);
        if (request_.play && request_.notation == Notation::text && !keys.empty())
            answer += "keys: " + spell(keys) + "\n";
        print(answer);
        if (file_) {
            file_->write(draw::film(mazes_.boards(), keys));
            file_->commit();
        }
        return replay(mazes_.boards(), keys, request_.finish).solved ? Exit::yes : Exit::no;
    }

    Exit solve() {
        std::string bounds;
        PairOptions options{request_.finish, request_.shortest, cli::budget()};
        options.budget.on_progress = [&bounds](const Progress& progress) {
            cli::set_phase(std::string{progress.phase} + bounds);
            cli::throw_if_stopped();
        };
        options.on_news = [&](const PairAnswer& answer) {
            bounds = " (" + describe_bounds(answer) + ")";
            publish(answer);
        };
        const PairAnswer answer = solve_pair(pair(), options);
        print(report(answer, mazes_.boards(), request_.finish, request_.notation));
        if (file_) save(answer);
        return exit_for(answer.verdict);
    }

    void save(const PairAnswer& answer) {
        cli::set_phase("writing");
        // A pair that used up the time is the one that people want to see.
        if (answer.verdict == Verdict::unknown) cli::restart_clock();
        if (answer.verdict == Verdict::unknown && request_.exported == Export::product)
            cli::lift_time_limit();
        if (request_.exported == Export::product) {
            const std::size_t pairs = request_.pairs.value_or(answer.keys ? 20 : 100);
            const PairGraph graph =
                explore_pairs(pair(), request_.finish, answer, max_drawn_keys, pairs);
            file_->write(
                render(draw::draw_product(graph, pair()), *diagram::format_of(*request_.output)));
        } else if (request_.exported == Export::abstraction) {
            Abstraction abstraction = InnermostBoxes{.depth = request_.depth.value_or(1)};
            if (!request_.depth) abstraction = answer.refuted_by.value_or(abstraction);
            write_abstraction(pair(), request_.finish, abstraction, file_->sink());
        } else if (answer.keys) {
            file_->write(draw::film(mazes_.boards(), *answer.keys));
        } else {
            say_unwritten("there are no keys to replay");
            return;
        }
        file_->commit();
    }

    void say_unwritten(std::string_view why) const {
        cli::write_message(fmt::format("dualmaze: {} is not written: {}", *request_.output, why));
    }

    /// Sets what is reported if a limit ends the process from now on.
    void publish(const PairAnswer& answer) const {
        PairAnswer known{.keys = answer.keys,
                         .lower_bound = answer.lower_bound,
                         .depth_passed = answer.depth_passed};
        cli::on_unknown([this, known = std::move(known)](StopReason reason) mutable {
            known.reason = to_string(reason);
            return request_.quiet
                       ? ""
                       : report(known, mazes_.boards(), request_.finish, request_.notation);
        });
    }

    /// The answer comes before the file, so that a limit or a failed write cannot take it away.
    void print(const std::string& answer) const {
        const cli::ConsoleLock console;
        cli::Output output;
        if (!request_.quiet) output.write(answer);
        output.commit();
        cli::on_unknown([this](StopReason reason) {
            if (request_.output) say_unwritten(to_string(reason));
            return std::string{};
        });
    }

    [[nodiscard]] std::span<const Board, 2> pair() const { return mazes_.boards().first<2>(); }

    Request request_;
    Mazes mazes_;
    std::optional<cli::Output> file_;
};

}  // namespace
}  // namespace pds::maze::dualmaze

int main(int argc, char** argv) {
    std::optional<pds::maze::dualmaze::Job> job;  // outlives run(), which may ask it for a report
    pds::cli::run(
        [&] { return job.emplace(pds::maze::dualmaze::parse_request(argc, argv)).run(); });
}
