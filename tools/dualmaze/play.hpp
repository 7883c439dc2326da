// Playing one maze or two in the terminal.
#pragma once

#include <span>

#include "dualmaze/keys.hpp"

namespace pds::dual {

/// Gives the keys that stand when the player quits. Throws Error if there is no terminal.
Keys play(std::span<const Board> boards, Reading reading);

}  // namespace pds::dual
