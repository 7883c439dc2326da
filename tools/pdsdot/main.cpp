#include <fmt/format.h>

#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/output.hpp"
#include "common/run.hpp"
#include "pds/jflap.hpp"
#include "pds/maze/io.hpp"
#include "pdsdot/request.hpp"

namespace pds::draw {
namespace {

/// Drops the frames that are not to be written, and gives the numbers of the others.
std::vector<std::size_t> choose_frames(const Request& request, Drawing& drawing) {
    if (request.fills_sheet() && cut_to_sheet(drawing))
        cli::write_message("pdsdot: " + drawing.notes.back() +
                           "; -o OUT.html and -o %d.svg show all");
    const std::vector<diagram::Diagram> all = std::exchange(drawing.frames, {});
    const std::vector<FrameRange>& ranges = request.frames;
    std::vector<std::size_t> numbers;
    for (const auto& [first, last] :
         ranges.empty() ? std::vector<FrameRange>{{1, all.size()}} : ranges) {
        if (last > all.size())
            throw Error{fmt::format("--frames: the last frame is {}", all.size())};
        for (std::size_t number = first; number <= last; ++number)
            drawing.frames.push_back(all[numbers.emplace_back(number) - 1]);
    }
    return numbers;
}

cli::Exit publish(const Request& request, Drawing drawing) {
    cli::set_phase("render");
    for (const std::string& note : drawing.notes)
        cli::write_message(fmt::format("pdsdot: {}; --max-nodes shows more", note));
    const std::vector<std::size_t> numbers = choose_frames(request, drawing);
    drawing.title = request.format ? request.title : request.title.value_or(request.subject);
    if (!request.frames.empty()) drawing.film = {};
    const std::vector<diagram::Diagram> pictures =
        request.numbers_frames() ? separate_pictures(drawing)
                                 : std::vector{sheet(drawing, request.columns)};
    for (std::size_t at = 0; at < pictures.size(); ++at) {
        const Drawing one_frame{.frames = {drawing.frames[at]}, .title = drawing.title};
        const std::string bytes = request.format
                                      ? render(pictures[at], *request.format, request.scale)
                                      : page(request.numbers_frames() ? one_frame : drawing);
        cli::check_files(request.inputs(), request.path(numbers[at]));
        cli::Output output{request.path(numbers[at])};
        output.write(bytes);
        output.commit();
    }
    if (drawing.failure) cli::write_message("pdsdot: " + *drawing.failure);
    return drawing.failure ? cli::Exit::no : cli::Exit::yes;
}

Drawing draw_answer(const Request& request, Problem& problem) {
    const Settings& settings = request.settings;
    const Options options{.objective = request.shortest ? Objective::shortest : Objective::any,
                          .budget = settings.budget};
    cli::require_initial(problem, request.file);
    if (request.problem.monitor) {
        const cli::Monitored monitored{problem, request.problem};
        if (!request.problem.to) problem.target.reset();  // it plays no part
        return draw_violation(problem, monitored.monitor, monitored.product.check(options),
                              settings);
    }
    if (request.property.given()) {
        problem.target.reset();
        const Buchi bad = load_bad_runs(request.property, problem);
        const TemporalOptions temporal{request.property.infinite_runs_only, settings.budget};
        return draw_violation(problem, check_never(problem, bad, temporal), settings);
    }
    cli::require_target(problem, request.file);
    if (!request.problem.word) return draw_run(problem, solve(problem, options), settings);
    const Word word = cli::read_word(problem, *request.problem.word);
    return draw_word(problem, word, accepts(problem, word, options), settings);
}

Drawing draw_problem(const Request& request, View view, Problem problem) {
    cli::set_phase("draw");
    if (view == View::witness) return draw_answer(request, problem);
    problem = derived_problem(std::move(problem), request.problem);
    if (view == View::dual) return draw_dual(problem, request.settings);
    if (view == View::system) return draw_system(problem, request.settings);
    if (view == View::fold) return draw_folding(problem, request.settings);
    const bool only_target = problem.target && !problem.initial;
    const Direction way =
        request.direction.value_or(only_target ? Direction::backward : Direction::forward);
    (way == Direction::forward ? cli::require_initial : cli::require_target)(problem, request.file);
    return draw_automaton(problem, way, request.settings);
}

/// Completes the request by what the file holds.
Drawing draw(Request& request) {
    cli::set_phase("read");
    const Source source = Source::open(request.file);
    const cli::ProblemOptions& asked = request.problem;
    const bool is_product = (asked.word || asked.monitor) && request.view != View::witness;
    const Format format = asked.read.format ? *asked.read.format : pds::format_of(request.file);
    if (request.view != View::wires && !holds_mazes(source, format)) {
        Problem problem = load_problem(source, asked);
        if (format == Format::jff && !is_product)
            for (const auto [x, y] : read_jflap_positions(source))
                request.settings.positions.push_back({x, y});
        return draw_problem(request, request.view.value_or(View::system), std::move(problem));
    }
    std::vector<maze::NamedMaze> mazes = maze::read_mazes(source, asked.read);
    if (mazes.size() > 1) maze::read_maze(source, asked.read);  // throws, and lists the choices
    auto& [name, maze] = mazes.front();
    if (!name.empty()) request.subject = fmt::format("{} ({})", name, request.file);
    if (request.view == View::wires) return draw_maze(maze, request.solution, request.settings);
    const bool keep_tiles = request.view == View::system || request.asks_of_states();
    Problem problem = problem_to_draw(std::move(maze), keep_tiles, request.settings);
    replace_sets(problem, TypedSets{asked.from, asked.to, "--from", "--to"}, asked.read.on_warning);
    return draw_problem(request, request.view.value_or(View::dual), std::move(problem));
}

}  // namespace
}  // namespace pds::draw

int main(int argc, char** argv) {
    pds::cli::run([&] {
        pds::draw::Request request = pds::draw::parse_request(argc, argv);
        return pds::draw::publish(request, pds::draw::draw(request));
    });
}
