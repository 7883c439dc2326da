// From a formula to an automaton, by way of Spot's ltl2tgba.
#pragma once

#include <string>

#include "pds/problem.hpp"
#include "pds/source.hpp"

namespace pds::cli {

/// The formula with each of the problem's names in double quotes, since Spot would read `Go` as
/// `G(o)` and refuse `α`. A word made of operators alone stays as it is. Throws InputError for a
/// name that the problem lacks, even one that Spot would simplify away.
std::string quote_propositions(const Source& formula, const Problem& problem);

/// An automaton for the negation of `formula`, in the HOA format. Throws Error if ltl2tgba is not
/// on PATH or fails, and Stopped at a limit.
std::string translate_negation(const std::string& formula);

}  // namespace pds::cli
