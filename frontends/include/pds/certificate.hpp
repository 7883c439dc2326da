// Proofs of "reachable" and "unreachable" that can be checked without trusting the solver.
// docs/guarantees.md defines the format. Link pdsreach::certificate.
#pragma once

#include <optional>
#include <string>

#include "pds/budget.hpp"
#include "pds/problem.hpp"
#include "pds/source.hpp"
#include "pds/write.hpp"

namespace pds {

struct Answer;

/// Writes the answer's witness or its invariant. Throws Error if it has neither; see
/// Options::want_invariant.
void write_certificate(const Problem& problem, const Answer& answer, const Sink& sink);

struct CertificateCheck {
    bool claims_reachable = false;
    std::string claim;                 ///< in words, with a run's length and weight
    std::optional<std::string> fault;  ///< why the claim is not proved; none if it is
};

/// Does `certificate` prove its claim about `problem`? Calls nothing of the solver. Throws
/// InputError if it cannot be parsed, Error if the problem lacks a set, and Stopped at a limit.
CertificateCheck check_certificate(const Problem& problem, const Source& certificate,
                                   const Budget& budget = {});

}  // namespace pds
