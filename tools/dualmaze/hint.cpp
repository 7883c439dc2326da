#include "dualmaze/hint.hpp"

#include <array>

#include "dualmaze/beam.hpp"
#include "dualmaze/in_turns.hpp"
#include "dualmaze/search.hpp"

namespace pds::dual {

Hint find_hint(std::span<const Board> boards, Reading reading, std::span<const maze::Key> pressed) {
    constexpr std::uint64_t pairs = 200'000;  // about a tenth of a second
    // A lone maze is paired with itself, and the two stay in step.
    const std::array<Board, 2> both{boards.front(), boards.back()};
    const Playback playback = replay(both, pressed, reading);
    if (playback.solved) return {Hint::Kind::plan};

    Meter meter;
    Product product{both, reading, meter};
    const Pair here{product.atlas(0).place_of(playback.endings[0].position),
                    product.atlas(1).place_of(playback.endings[1].position)};
    if (here == both_won || product.estimate(here, Direction::forward) == unreachable)
        return {Hint::Kind::lost};

    Search search{product, here, Strategy::greedy, meter};
    if (reading == Reading::own_time) {
        if (const std::optional<Keys> keys = solve_in_turns(product, here)) search.offer(*keys);
    }
    search.run(pairs);
    if (!search.best()) return {search.dry_end() ? Hint::Kind::lost : Hint::Kind::unknown};
    const Keys& found = *search.best();
    return {Hint::Kind::plan,
            beam_search(product, here, pairs / found.size(), found.size(), meter).value_or(found)};
}

}  // namespace pds::dual
