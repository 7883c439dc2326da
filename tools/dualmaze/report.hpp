// Answers as text for people, or as one line of JSON.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "dualmaze/decide.hpp"

namespace pds::dual {

enum class Notation : std::uint8_t { text, json };

std::string report(const Outcome& outcome, std::span<const Board> boards, Reading reading,
                   Notation notation);

/// What the user's own keys did.
std::string report_keys(const Keys& keys, std::span<const Board> boards, Reading reading,
                        Notation notation);

/// What is known so far, as in `600 to 617 keys`.
std::string describe_bounds(const Outcome& outcome);

}  // namespace pds::dual
