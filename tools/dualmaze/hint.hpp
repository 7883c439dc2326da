// The next key for someone who is playing.
#pragma once

#include <cstdint>
#include <span>

#include "dualmaze/keys.hpp"

namespace pds::dual {

struct Hint {
    enum class Kind : std::uint8_t {
        plan,     ///< `keys` win from here
        lost,     ///< no keys do
        unknown,  ///< a short search did not tell
    };

    Kind kind = Kind::unknown;
    Keys keys;
};

/// For one board or two, after `pressed`. With one board, the plan is a shortest one.
Hint find_hint(std::span<const Board> boards, Reading reading, std::span<const maze::Key> pressed);

}  // namespace pds::dual
