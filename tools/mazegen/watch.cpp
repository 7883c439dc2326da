// Replays films in the terminal. This knows about time and keys, and nothing about mazes.
#include "mazegen/commands.hpp"

#include <algorithm>
#include <chrono>
#include <exception>

#include "draw/view/screen.hpp"
#include "mazegen/film.hpp"

namespace pds::maze::mazegen {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::chrono::milliseconds tick{25};
constexpr Seconds rest{1.2};          // after each scene
constexpr Seconds longest_scene{10};  // a longer one is played faster
constexpr double shots_per_second = 20;
constexpr int text_lines = 2;
constexpr int longest_side = 200;
static_assert(std::size_t{longest_side} * longest_side <= view::max_animated_tiles);

class Projector {
public:
    /// The largest maze that the terminal shows whole, or `least` where that is larger.
    [[nodiscard]] Grid fitting_size(Grid least) const {
        const view::Area area = screen_.area();
        const auto tiles = [](int room, std::uint32_t fewest) {
            return std::max(fewest, static_cast<std::uint32_t>(std::clamp(room, 1, longest_side)));
        };
        return {tiles((area.columns - 1) / 2, least.width),
                tiles(area.lines - text_lines - 2, least.height)};
    }

    /// Makes a film and plays it. Says whether the viewer wants another.
    bool show(const CarveOptions& options, Traversal how, Budget budget) {
        // A deep maze takes seconds to plan. The keys work meanwhile, and this replaces the
        // progress line, which would be drawn over the screen.
        budget.on_progress = [this](const Progress& /*progress*/) { wait_for_plan(); };
        try {
            const Film film = make_film(options, how, budget);
            const Game game{film.maze};
            view::Picture picture{game};
            for (const view::Scene& scene : film.scenes) play(scene, picture);
            return true;
        } catch (const Interruption&) {
            return wants_more_;
        }
    }

private:
    /// The viewer has had enough of this film.
    struct Interruption : std::exception {};

    void wait_for_plan() {
        screen_.clear();
        screen_.write(screen_.area(), "Planning a maze…");
        screen_.show();
        obey(screen_.read(std::chrono::milliseconds{0}));
    }

    void play(const view::Scene& scene, view::Picture& picture) {
        const auto shots = static_cast<double>(scene.shots.size());
        const double rate = std::max(shots_per_second, shots / longest_scene.count());
        std::size_t painted = 0;
        for (Seconds time{}; time < Seconds{shots / rate} + rest;) {
            const auto due = static_cast<std::size_t>(std::min(shots, 1 + (time.count() * rate)));
            for (; painted < due; ++painted) picture.paint(scene.shots[painted]);
            draw(scene.caption, picture);
            obey(screen_.read(tick));
            if (!paused_) time += speed_ * tick;
        }
    }

    void obey(view::Input input) {
        wants_more_ = input.kind != view::Input::Kind::quit;
        if (!wants_more_ || input.character == 'n') throw Interruption{};
        if (input.character == ' ') paused_ = !paused_;
        if (input.character == '+' || input.character == '=') speed_ = std::min(speed_ * 2, 16.0);
        if (input.character == '-') speed_ = std::max(speed_ / 2, 1.0 / 16);
    }

    void draw(const std::string& caption, const view::Picture& picture) {
        const view::Area all = screen_.area();
        const int height = std::min(picture.lines(), all.lines - text_lines);
        screen_.clear();
        screen_.draw({0, 0, height, all.columns}, picture);
        screen_.write_both_ends(
            {height, 0, 1, all.columns},
            picture.status().empty() ? caption : caption + " · " + picture.status());
        screen_.write({height + 1, 0, 1, all.columns},
                      std::string{paused_ ? "space: go on" : "space: pause"} +
                          "   + -: speed   n: next maze   q: quit",
                      view::Style::door);
        screen_.show();
    }

    view::Screen screen_;
    bool wants_more_ = true;
    bool paused_ = false;
    double speed_ = 1;
};

}  // namespace

void watch(CarveOptions options, Traversal how, bool fit_terminal, const Budget& budget) {
    Projector projector;
    // Boxes and loops need room, so in a small terminal their maze scrolls.
    const bool needs_room = options.boxes > 0 || options.loops > 0;
    const Grid least = needs_room ? options.size : Grid{1, 1};
    for (bool more = true; more; ++options.seed) {
        if (fit_terminal) options.size = projector.fitting_size(least);
        more = projector.show(options, how, budget);
    }
}

}  // namespace pds::maze::mazegen
