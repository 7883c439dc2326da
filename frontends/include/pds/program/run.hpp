// Runs of a program with variables, with a value for each of them. Link pdsreach::program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pds/certificate.hpp"
#include "pds/program/program.hpp"
#include "pds/witness.hpp"

namespace pds::program {

/// The values of one scope are a text of `0` and `1`: variable after variable, cell after cell,
/// and the highest bit first.
enum class ValuationId : std::uint32_t {};
using Valuations = Names<ValuationId>;

/// The value of a variable in a valuation of its scope. `cell` counts an array's cells from 0.
std::uint64_t value_in(std::string_view valuation, const Variable& variable,
                       std::uint32_t cell = 0);

/// A command, with the values that it finds and leaves. A cell that is absent has the empty
/// valuation.
struct Firing {
    CommandId command{};
    ValuationId globals{};
    ValuationId locals{};
    ValuationId new_globals{};
    ValuationId new_locals{};
    ValuationId passed{};
};

struct Run {
    Valuations valuations;
    ValuationId globals{};  ///< at the start
    ValuationId locals{};
    std::vector<Firing> firings;
    /// The order of the firings, compressed. The rule at a position is the firing at it.
    Witness steps;
    /// For an infinite run, what repeats after `steps`. It is empty if the run is stuck there.
    std::optional<Witness> loop;

    /// The steps, and then the loop if there is one.
    [[nodiscard]] std::vector<const Witness*> stem_and_loop() const {
        return loop ? std::vector{&steps, &*loop} : std::vector{&steps};
    }
    [[nodiscard]] const Firing& operator[](RuleId rule) const { return firings[position_of(rule)]; }
};

/// A stack symbol with its locals.
struct Cell {
    SymbolId symbol{};
    ValuationId locals{};
};

struct Snapshot {
    StateId state{};
    ValuationId globals{};
    std::vector<Cell> stack;  ///< top first
};

/// Where `run.steps` ends, with no more than the top `depth` cells. The run is not expanded.
Snapshot end_of(const Program& program, const Run& run, std::size_t depth);

/// Writes a proof that `run` is one of the program's. docs/programs.md defines the format.
void write_certificate(const Run& run, const Sink& sink);

/// Whether `certificate` is in that format, and not one about the lowered problem.
bool holds_run(const Source& certificate);

/// Does `certificate` show a run that ends in `target`? Evaluates each condition on plain integers,
/// and calls nothing of either route. Throws InputError if it cannot be parsed.
CertificateCheck check_certificate(const Program& program, const Predicate& target,
                                   const Source& certificate, const Budget& budget = {});

}  // namespace pds::program
