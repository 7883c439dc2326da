// Is there one key sequence that solves two mazes? Whether that can always be decided is open, so
// searches for a solution and proofs that there is none take turns, until one succeeds or a limit
// is met.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "dualmaze/abstraction.hpp"
#include "dualmaze/keys.hpp"
#include "pds/automaton.hpp"
#include "pds/budget.hpp"

namespace pds::dual {

enum class Result : std::uint8_t { solved, impossible, unknown };

struct Outcome {
    Result result = Result::unknown;
    /// The best solution found, which has been replayed. Solved mazes lack it only past max_keys.
    std::optional<Keys> keys;
    std::size_t lower_bound = 0;  ///< no solution has fewer keys
    /// The proof of "impossible", or of "solved" without keys. For "unknown", what stopped the
    /// work.
    std::string reason;
    std::optional<Abstraction> refuted_by;
    std::optional<Direction> ran_dry;         ///< the end of the search that proved "impossible"
    std::optional<std::size_t> depth_passed;  ///< see Refuter::depth_passed()
};

struct Question {
    Reading reading = Reading::own_time;
    bool shortest = false;
    Budget budget;
    /// Called as the bounds improve, with what the outcome would be if the work stopped there.
    std::function<void(const Outcome&)> on_news;
};

Outcome decide(std::span<const Board, 2> boards, const Question& question);

}  // namespace pds::dual
