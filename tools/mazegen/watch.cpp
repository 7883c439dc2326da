// Replays films in the terminal. This knows about time and keys, and nothing about mazes.
#include "mazegen/watch.hpp"

#include <algorithm>
#include <chrono>

#include "mazegen/film.hpp"
#include "view/screen.hpp"

namespace pds::generate {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::chrono::milliseconds tick{25};
constexpr Seconds rest{1.2};          // after each scene
constexpr Seconds longest_scene{10};  // a longer one is played faster
constexpr double shots_per_second = 20;
constexpr int text_lines = 2;

class Projector {
public:
    [[nodiscard]] maze::Grid largest_maze() const {
        const view::Area area = screen_.area();
        const auto tiles = [](int room) {
            return static_cast<std::uint32_t>(std::clamp(room, 1, 200));
        };
        return {tiles((area.columns - 1) / 2), tiles(area.lines - text_lines - 2)};
    }

    /// Says whether the viewer wants another.
    bool play(const Film& film) {
        const maze::Game game{film.maze};
        view::Picture picture{game};
        picture.paint(film.opening);
        for (const Scene& scene : film.scenes) {
            const Wish wish = play(scene, picture);
            if (wish != Wish::go_on) return wish == Wish::next_maze;
        }
        return true;
    }

private:
    enum class Wish : std::uint8_t { go_on, next_maze, quit };

    Wish play(const Scene& scene, view::Picture& picture) {
        const auto shots = static_cast<double>(scene.shots.size());
        const double rate = std::max(shots_per_second, shots / longest_scene.count());
        std::size_t painted = 0;
        for (Seconds time{}; time < Seconds{shots / rate} + rest;) {
            const auto due = static_cast<std::size_t>(std::min(shots, 1 + (time.count() * rate)));
            for (; painted < due; ++painted) picture.paint(scene.shots[painted]);
            draw(scene.caption, picture);
            if (const Wish wish = obey(screen_.read(tick)); wish != Wish::go_on) return wish;
            if (!paused_) time += speed_ * tick;
        }
        return Wish::go_on;
    }

    Wish obey(view::Input input) {
        if (input.kind == view::Input::Kind::quit) return Wish::quit;
        if (input.character == 'n') return Wish::next_maze;
        if (input.character == ' ') paused_ = !paused_;
        if (input.character == '+' || input.character == '=') speed_ = std::min(speed_ * 2, 16.0);
        if (input.character == '-') speed_ = std::max(speed_ / 2, 1.0 / 16);
        return Wish::go_on;
    }

    void draw(const std::string& caption, const view::Picture& picture) {
        const view::Area all = screen_.area();
        const int height = std::min(picture.lines(), all.lines - text_lines);
        screen_.clear();
        screen_.draw({0, 0, height, all.columns}, picture);
        screen_.write({height, 0, 1, all.columns},
                      picture.status().empty() ? caption : caption + " · " + picture.status());
        screen_.write({height + 1, 0, 1, all.columns},
                      std::string{paused_ ? "space: go on" : "space: pause"} +
                          "   + -: speed   n: next maze   q: quit",
                      view::Style::door);
        screen_.show();
    }

    view::Screen screen_;
    bool paused_ = false;
    double speed_ = 1;
};

}  // namespace

void watch(CarveOptions options, Search how, bool fit_terminal, const Budget& budget) {
    Projector projector;
    for (bool more = true; more; ++options.seed) {
        if (fit_terminal) options.size = projector.largest_maze();
        more = projector.play(make_film(options, how, budget));
    }
}

}  // namespace pds::generate
