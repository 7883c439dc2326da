#include "pair/innermost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "pair/cases.hpp"
#include "pds/reduction.hpp"
#include "support/numbering.hpp"

namespace pds::maze::pairing {
namespace {

/// A maze that keeps only its innermost boxes, as a finite automaton with choices. Its states are
/// the tags of the product.
class FiniteMaze {
public:
    FiniteMaze(const Game& game, Finish finish, std::size_t depth)
        : maze_(&game.maze()), cases_(game, finish), depth_(depth) {}

    Tag start() { return tag_of({cases_.start(), {bottom_of(*maze_)}}); }
    Tag won() { return tag_of({won_tile, {bottom_of(*maze_)}}); }
    [[nodiscard]] bool forgets() const { return forgets_; }

    std::vector<Tag> after(Tag tag, Key key) {
        const auto& [tile, known] = views_[ViewId{tag}];
        std::vector<Tag> choices;
        for (const Case& rule : cases_.of(tile, key)) {
            const auto [unread, unknown] = std::ranges::mismatch(known, rule.reads);
            if (unread != known.end() && unknown != rule.reads.end()) continue;
            View next{rule.to, rule.writes};
            next.second.insert(next.second.end(), unread, known.end());
            choices.push_back(tag_of(std::move(next)));
        }
        std::ranges::sort(choices);
        choices.erase(std::ranges::unique(choices).begin(), choices.end());
        return choices;
    }

    /// As in `r2c4 (B A)`, innermost first, with `…` after it if more may lie below.
    [[nodiscard]] std::string name(Tag tag) const {
        const auto& [tile, known] = views_[ViewId{tag}];
        if (tile == won_tile) return "won";
        std::string boxes;
        for (const BoxId box : known)
            if (box != bottom_of(*maze_))
                boxes.append(boxes.empty() ? "" : " ").append(maze_->boxes[box]);
        return fmt::format("{} ({}){}", name_of(tile, *maze_), boxes, is_whole(known) ? "" : "…");
    }

private:
    /// A tile, and the top of the stack.
    using View = std::pair<TileId, std::vector<BoxId>>;
    enum class ViewId : Tag {};

    [[nodiscard]] bool is_whole(const std::vector<BoxId>& known) const {
        return !known.empty() && known.back() == bottom_of(*maze_);
    }

    Tag tag_of(View view) {
        if (view.second.size() > depth_ + (is_whole(view.second) ? 1 : 0)) {
            view.second.resize(depth_);
            forgets_ = true;
        }
        return index(views_.id_of(view));
    }

    const TileMaze* maze_;
    Cases cases_;
    std::size_t depth_;
    detail::Numbering<ViewId, View> views_;
    bool forgets_ = false;
};

}  // namespace

AbstractProduct build(InnermostBoxes abstraction, std::span<const Board, 2> boards, Finish finish,
                      Naming naming, Meter& meter) {
    const Game& game = *boards[1 - abstraction.board].game;
    Cases whole{game, finish};
    FiniteMaze finite{*boards[abstraction.board].game, finish, abstraction.depth};
    const ProductBuilder::Namer namer = [&](Control control) {
        return name_of(TileId{index(control.origin)}, game.maze()) + " | " +
               finite.name(control.tag);
    };
    ProductBuilder builder{meter, naming == Naming::names ? namer : nullptr};
    const auto state_of = [&builder](TileId tile, Tag tag) {
        return builder.state({StateId{index(tile)}, tag});
    };

    Problem& problem = builder.problem();
    problem.symbols = game.maze().boxes;
    const SymbolId bottom = problem.symbols.intern("top level");  // no box has a space
    problem.initial = ConfigSet::of({state_of(whole.start(), finite.start()), {bottom}});
    problem.target = ConfigSet::of({state_of(won_tile, finite.won()), {bottom}});
    builder.explore([&](StateId from) {
        const Control control = builder.control(from);
        for (const Key key : all_keys) {
            const char label = letter(key);
            for (const Tag choice : finite.after(control.tag, key)) {
                for (const Case& rule : whole.of(TileId{index(control.origin)}, key)) {
                    meter.tick(work_per_rule);
                    const StateId to = state_of(rule.to, choice);
                    if (to == from && rule.reads == rule.writes) continue;
                    builder.add_rule({from, rule.reads, to, rule.writes}, {},
                                     {.label = {&label, 1}});
                }
            }
        }
    });
    return {builder.finish().problem, finite.forgets()};
}

}  // namespace pds::maze::pairing
