#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "draw/view/screen.hpp"
#include "draw/view/trail.hpp"
#include "dualmaze/command.hpp"
#include "pds/maze/pair.hpp"
#include "text/messages.hpp"

namespace pds::maze::dualmaze {
namespace {

using view::Area;
using view::Input;
using view::Style;

/// One maze on the screen.
struct Pane {
    view::Trail trail;
    view::Picture picture;

    explicit Pane(const Game& game) : trail(game), picture(game) { picture.paint(trail.show()); }

    /// Whether the key did anything.
    bool press(Key key) {
        const Position before = trail.position();
        picture.paint(trail.press(key));
        return trail.position() != before;
    }
};

class Session {
public:
    Session(std::span<const Board> boards, Finish finish) : boards_(boards), finish_(finish) {
        rewind(0);
    }

    Keys run() && {
        for (;;) {
            draw();
            const Input input = screen_.read();
            if (input.kind == Input::Kind::quit) return std::move(pressed_);
            if (input.kind == Input::Kind::arrow) press(input.key);
            if (input.kind == Input::Kind::character) obey(input.character);
        }
    }

private:
    void obey(char command) {
        if ((command == 'u' || command == '\b') && !pressed_.empty()) rewind(pressed_.size() - 1);
        if (command == 'r') rewind(0);
        if (command == 'h' && !hint_)
            hint_ = find_hint(boards_, finish_, pressed_);
        else if (command == 'h')
            hint_.reset();
    }

    /// A key that moves nothing is not counted. A hint lasts for as long as it is followed.
    void press(Key key) {
        bool moved = false;
        for (Pane& pane : panes_) moved = pane.press(key) || moved;
        if (!moved) return;
        pressed_.push_back(key);
        if (hint_ && !hint_->keys.empty() && hint_->keys.front() == key)
            hint_->keys.erase(hint_->keys.begin());
        else
            hint_.reset();
    }

    void rewind(std::size_t keys) {
        pressed_.resize(keys);
        hint_.reset();
        panes_.clear();
        for (const Board& board : boards_) {
            Pane& pane = panes_.emplace_back(*board.game);
            for (const Key key : pressed_) pane.picture.paint(pane.trail.press(key));
        }
    }

    [[nodiscard]] std::string status() const {
        std::string count = text::counted(pressed_.size(), "key");
        const auto is_won = [](const Pane& pane) { return pane.trail.position().won; };
        if (replay(boards_, pressed_, finish_).solved) return "Solved in " + count + "!";
        if (finish_ == Finish::together && std::ranges::any_of(panes_, is_won))
            return count + " · one maze was won too early: undo";
        if (!hint_) return count;
        if (hint_->kind == Hint::Kind::lost) return count + " · hint: no keys win from here";
        if (hint_->kind == Hint::Kind::unknown) return count + " · hint: no way found from here";
        return fmt::format("{} · hint: {} ({} to go)", count, view::arrow(hint_->keys.front()),
                           hint_->keys.size());
    }

    void draw() {
        constexpr int gap = 2;
        constexpr int lines_of_text = 4;
        const Area whole = screen_.area();
        int lines = 0;
        for (const Pane& pane : panes_) lines = std::max(lines, pane.picture.lines());
        lines = std::clamp(whole.lines - lines_of_text, 0, lines);

        screen_.clear();
        const int width = (whole.columns + gap) / static_cast<int>(panes_.size());
        for (std::size_t board = 0; board < panes_.size(); ++board) {
            const auto area = [&](int line, int height) {
                return Area{line, static_cast<int>(board) * width, height, width - gap};
            };
            screen_.write_both_ends(area(0, 1), boards_[board].name);
            screen_.draw(area(1, lines), panes_[board].picture);
            screen_.write_both_ends(area(lines + 1, 1), panes_[board].picture.status(), Style::box);
        }
        screen_.write({lines + 2, 0, 1, whole.columns}, status(), Style::route);
        screen_.write({lines + 3, 0, 1, whole.columns},
                      "arrows: move   u: undo   h: hint   r: restart   q: quit", Style::faint);
        screen_.show();
    }

    std::span<const Board> boards_;
    Finish finish_;
    view::Screen screen_;
    std::vector<Pane> panes_;
    Keys pressed_;
    std::optional<Hint> hint_;
};

}  // namespace

Keys play(std::span<const Board> boards, Finish finish) {
    return Session{boards, finish}.run();
}

}  // namespace pds::maze::dualmaze
