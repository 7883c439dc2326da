// The options that state a temporal property.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "pds/ltl.hpp"

namespace pds::cli {

struct PropertyOptions {
    std::optional<std::string> formula;
    std::optional<std::string> never_file;
    bool infinite_runs_only = false;

    /// Whether a property is given. Throws Error if --infinite-runs-only lacks one.
    [[nodiscard]] bool given() const;
};

/// Declares --ltl, --never and --infinite-runs-only. The first two exclude each of `others`, and
/// are returned.
std::vector<Option> add_property_options(Command& command, PropertyOptions& options,
                                         const std::vector<Option>& others = {});

/// The automaton for the runs that violate the property: from the file, or from Spot's ltl2tgba.
Buchi load_bad_runs(const PropertyOptions& options, const Vocabulary& vocabulary);
/// The same in the names of `problem`, with a warning of those that are ambiguous.
Buchi load_bad_runs(const PropertyOptions& options, const Problem& problem);

}  // namespace pds::cli
