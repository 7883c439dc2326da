#include "draw/view/maze_page.hpp"

#include <fmt/format.h>

#include <utility>

#include "draw/player/player.hpp"
#include "draw/view/trail.hpp"
#include "pds/draw.hpp"
#include "pds/model/error.hpp"

namespace pds::view {

void require_animated_size(const maze::Grid& grid) {
    if (grid.size() <= max_animated_tiles) return;
    throw Error{fmt::format("a maze of {}x{} is past the limit of {} tiles for an animation",
                            grid.width, grid.height, max_animated_tiles)};
}

void require_animated_length(const Integer& keys) {
    if (keys <= static_cast<std::int64_t>(max_animated_keys)) return;
    throw Error{fmt::format("{} keys are past the limit of {} for an animation", keys.to_string(),
                            max_animated_keys)};
}

std::string page_of_scenes(std::string title, std::span<const maze::Board> boards,
                           std::span<const Scene> scenes, double frames_per_second) {
    std::string markup;
    for (std::size_t at = 0; at < boards.size(); ++at) {
        require_animated_size(boards[at].game->maze().grid);
        Picture picture{*boards[at].game};
        picture.paint(scenes.front().shots[at]);
        markup += fmt::format(
            R"(<figure><figcaption>{}</figcaption><div>{}</div><p id="status{}">{}</p></figure>)",
            player::escape(boards[at].name), picture.svg(fmt::format("m{}-", at)), at,
            player::escape(picture.status()));
    }
    player::Page page{std::move(title), frames_per_second};
    page.add_picture(scenes.front().caption, markup);
    std::vector<player::Change> changes;
    for (const Scene& scene : scenes) {
        for (std::size_t at = &scene == scenes.data() ? boards.size() : 0; at < scene.shots.size();
             ++at) {
            const std::size_t board = at % boards.size();
            for (const auto [spot, ink] : scene.shots[at].dabs)
                changes.push_back(
                    {fmt::format("m{}-{}", board, index(spot)), "fill", svg_fill(ink)});
            changes.push_back({fmt::format("status{}", board), "", scene.shots[at].status});
            if (board + 1 == boards.size())
                page.add_frame(scene.caption, std::exchange(changes, {}));
        }
        if (scene.ends_in_rest) page.rest();
    }
    return page.html();
}

std::string page_of_keys(std::string title, std::span<const maze::Board> boards,
                         std::span<const maze::Key> keys) {
    constexpr double keys_per_second = 6;
    require_animated_length(std::ssize(keys));
    std::vector<Scene> scenes{{"The start", {}, false}};
    for (const maze::Key key : keys)
        scenes.push_back(
            {fmt::format("Key {} of {}: {}", scenes.size(), keys.size(), letter(key)), {}, false});
    for (const maze::Board& board : boards) {
        Trail trail{*board.game};
        scenes.front().shots.push_back(trail.show());
        for (std::size_t at = 0; at < keys.size(); ++at)
            scenes[at + 1].shots.push_back(trail.press(keys[at]));
    }
    return page_of_scenes(std::move(title), boards, scenes, keys_per_second);
}

}  // namespace pds::view

std::string pds::draw::film(std::span<const maze::Board> boards, std::span<const maze::Key> keys) {
    std::string title;
    for (const maze::Board& board : boards) title += (title.empty() ? "" : " and ") + board.name;
    return view::page_of_keys(std::move(title), boards, keys);
}
