// What the command line asks of pdsreach.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include "common/problem_options.hpp"
#include "common/property_options.hpp"
#include "pds/program/solve.hpp"
#include "pds/report.hpp"

namespace pds::reach {

using Exporter = std::function<void(const Problem& problem, const Sink& sink)>;

enum class ListKind : std::uint8_t { states, heads, dead, words, pairs };

struct Request {
    std::vector<std::string> files;
    cli::ProblemOptions problem;

    // The question, if it is not plain reachability.
    cli::PropertyOptions property;
    std::optional<std::string> ctl;
    std::optional<std::string> queries;
    std::optional<std::string> words;
    std::optional<std::string> compare;
    std::optional<ListKind> list;
    Exporter exporter;
    bool classes = false;

    bool all = false;
    bool count = false;
    std::optional<std::uint32_t> max_length;
    Engine engine = Engine::automatic;
    program::Route route = program::Route::automatic;  ///< for a program with variables
    Objective objective = Objective::any;

    std::optional<std::string> certificate;
    ReportStyle style;
    bool json = false;
    bool quiet = false;
    bool stats = false;

    [[nodiscard]] bool shows_runs() const { return !quiet && style.trace != Trace::none; }
    /// The best run is wanted for its length and weight, even if it is not shown.
    [[nodiscard]] bool wants_run() const { return shows_runs() || objective != Objective::any; }
    /// Several automata against one list of words make a table.
    [[nodiscard]] bool wants_table() const { return words && files.size() > 1 && !json && !quiet; }
    /// Whether a program with variables must be spelt out as a problem for this question.
    [[nodiscard]] bool needs_problem() const;
    /// With the process's limits.
    [[nodiscard]] Options solving_options() const;
};

/// Throws Error on wrong usage.
Request parse_request(int argc, const char* const* argv);

}  // namespace pds::reach
