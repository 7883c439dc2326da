#pragma once

#include <vector>

#include "pds/program/lower.hpp"

namespace pds::program::detail {

/// A lowered problem for a temporal property. Each rule's label stands for the propositions that
/// hold as it fires, and a run that would be stuck repeats a rule of its own.
struct LoweredProperty {
    Lowered lowered;
    Buchi bad;  ///< over those labels, for infinite runs only
};

/// `bad` with each proposition replaced by the letters in which it holds. A letter has a `0` or a
/// `1` for each proposition.
Buchi over_letters(const Buchi& bad, const Names<>& letters);

LoweredProperty lower(const Program& program, const Buchi& bad,
                      const std::vector<Proposition>& meanings, bool infinite_runs_only,
                      const LowerOptions& options);

}  // namespace pds::program::detail
