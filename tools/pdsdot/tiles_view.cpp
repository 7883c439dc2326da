#include "pdsdot/tiles_view.hpp"

#include <fmt/core.h>

#include "pds/maze/convert.hpp"
#include "pdsdot/style.hpp"
#include "view/maze_page.hpp"
#include "view/trail.hpp"

namespace pds::draw {

std::optional<Keys> shortest_keys(const maze::TileMaze& maze, const Budget& budget) {
    constexpr std::int64_t most_keys = 1'000'000;
    const Problem problem = to_problem(maze);
    const Answer answer = solve(problem, {.objective = Objective::shortest, .budget = budget});
    if (answer.reason) throw Stopped{*answer.reason};
    if (!answer.witness) return std::nullopt;
    if (const Integer length = answer.witness->length(); length > most_keys)
        throw Error{
            fmt::format("the solution has {}, past the limit of {} for drawing on tiles; "
                        "use --view witness",
                        counted(length, "key"), most_keys)};
    Keys keys;
    for (const Step& step : answer.witness->steps())
        keys.push_back(*maze::key_for(problem.label(step.rule).front()));
    return keys;
}

std::string tiles_svg(const maze::TileMaze& maze, const Keys& keys) {
    const maze::Game game{maze};
    view::Picture picture{game};
    if (!keys.empty()) picture.paint(view::whole_route(game, keys));
    return picture.svg();
}

std::string tiles_page(const maze::TileMaze& maze, const Keys& keys, std::string title) {
    const maze::Game game{maze};
    view::Trail trail{game};
    view::Picture picture{game};
    picture.paint(trail.show());
    player::Page page{std::move(title), 8};
    const view::Panel panel{{}, &picture};
    view::add_panels(page, "The start", {&panel, 1});
    for (std::size_t at = 0; at < keys.size(); ++at) {
        const view::Shot shot = trail.press(keys[at]);
        view::add_shots(page,
                        fmt::format("Key {} of {}: {}", at + 1, keys.size(), letter(keys[at])),
                        {&shot, 1});
    }
    return page.html();
}

}  // namespace pds::draw
