#include "view/maze_page.hpp"

#include <fmt/core.h>

#include "pds/model/error.hpp"

namespace pds::view {
namespace {

std::string spot_prefix(std::size_t panel) {
    return fmt::format("m{}-", panel);
}

std::string status_id(std::size_t panel) {
    return fmt::format("status{}", panel);
}

}  // namespace

void require_animated_size(const maze::Grid& grid) {
    if (grid.size() <= max_animated_tiles) return;
    throw Error{fmt::format("a maze of {}x{} is past the limit of {} tiles for an animation",
                            grid.width, grid.height, max_animated_tiles)};
}

void add_panels(player::Page& page, std::string_view caption, std::span<const Panel> panels) {
    std::string markup;
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
        const Picture& picture = *panels[panel].picture;
        require_animated_size(picture.grid());
        markup +=
            fmt::format(R"(<figure><figcaption>{}</figcaption>{}<p id="{}">{}</p></figure>)",
                        player::escape(panels[panel].heading), picture.svg(spot_prefix(panel)),
                        status_id(panel), player::escape(picture.status()));
    }
    page.add_picture(caption, markup);
}

void add_shots(player::Page& page, std::string_view caption, std::span<const Shot> shots) {
    std::vector<player::Change> changes;
    for (std::size_t panel = 0; panel < shots.size(); ++panel) {
        for (const auto [spot, ink] : shots[panel].dabs) {
            changes.push_back({spot_prefix(panel) + std::to_string(index(spot)), "fill",
                               std::string{Picture::svg_fill(ink)}});
        }
        changes.push_back({status_id(panel), "", shots[panel].status});
    }
    page.add_frame(caption, changes);
}

}  // namespace pds::view
