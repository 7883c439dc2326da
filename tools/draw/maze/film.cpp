// Keys as a page that replays them.
#include <utility>
#include <vector>

#include "draw/view/maze_page.hpp"
#include "pds/draw.hpp"

namespace pds::draw {

std::string film(std::span<const maze::Board> boards, std::span<const maze::Key> keys) {
    std::vector<view::Stage> stages;
    std::string title;
    for (const maze::Board& board : boards) {
        stages.push_back({board.name, board.game});
        title += (title.empty() ? "" : " and ") + board.name;
    }
    return view::page_of_keys(std::move(title), stages, keys);
}

}  // namespace pds::draw
