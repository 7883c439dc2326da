// Each kind of question, put to the library. These throw Error, and may throw Stopped.
#pragma once

#include "pdsreach/report.hpp"
#include "pdsreach/request.hpp"

namespace pds::reach {

/// Is `target` reachable from `initial`? With --accepts, by a run that reads the word.
/// `solver` is that of `problem`.
Report ask_reachability(const Problem& problem, const Solver& solver, const ConfigSet& initial,
                        const ConfigSet& target, const Request& request);
/// The same for the problem's own sets, and writes a certificate unless the answer is unknown.
Report ask_with_certificate(const Problem& problem, const Solver& solver, const Request& request);
Report ask_property(const Problem& problem, const Request& request);
Report ask_classes(const Problem& problem);

/// Prints the problem, restricted to the word if there is one, in the requested form.
void export_problem(const Problem& problem, const Request& request);

}  // namespace pds::reach
