// A certificate as the checker holds it. These types are the checker's own, so that it depends on
// no part of the solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pds/budget.hpp"
#include "pds/problem.hpp"
#include "pds/source.hpp"

namespace pds::certificate {

/// Thrown with the reason why a well-formed certificate proves nothing.
class Refuted : public Error {
public:
    using Error::Error;
};

/// Proves "reachable": a run, as a straight-line program whose last part is the whole.
struct RunProof {
    struct Item {
        bool is_part = false;
        std::uint32_t number = 0;  ///< of a rule, or of an earlier part
    };

    Integer length;
    Weight weight;
    Configuration start;
    Problem rules;  ///< with no names of its own: its ids are those of the problem
    std::vector<std::vector<Item>> parts;
};

/// A state of the automaton in an InvariantProof. Frame 0 alone is accepting.
enum class FrameNumber : std::uint32_t {};
/// A position in InvariantProof::sets.
enum class SetNumber : std::uint32_t {};
/// A symbol's id, or else the size of the alphabet plus a position in InvariantProof::classes.
enum class Letters : std::uint32_t {};

using FrameList = std::vector<FrameNumber>;

/// Proves "unreachable": an automaton over stacks, whose configurations include the initial ones,
/// are closed under the rules and include no target; or all that backward.
struct InvariantProof {
    struct Edge {
        FrameNumber from{};
        Letters reads{};
        SetNumber to{};
    };

    bool forward = true;
    std::size_t frame_count = 0;
    std::vector<SymbolSet> classes;
    std::vector<Edge> edges;                       ///< in order of `from`
    std::vector<FrameList> sets;                   ///< each sorted
    std::vector<std::optional<SetNumber>> starts;  ///< by StateId; none is the empty set
};

struct Proof {
    std::variant<RunProof, InvariantProof> body;
    /// A message about the first name that the problem lacks. If set, the ids are meaningless.
    std::optional<std::string> unknown_name;
};

/// Every number in the result refers to something that exists. Throws InputError.
Proof read_proof(const Source& source, const Problem& problem, Meter& meter);

/// These throw Refuted.
void check_run(const RunProof& proof, const Problem& problem, Meter& meter);
void check_invariant(InvariantProof proof, const Problem& problem, Meter& meter);

}  // namespace pds::certificate
