// One answer of pdsreach, and its two printed forms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/run.hpp"
#include "pds/folding.hpp"
#include "pds/temporal.hpp"
#include "pds/word.hpp"
#include "pds/write.hpp"

namespace pds::reach {

/// What an answer is about.
struct Subject {
    std::string file;
    std::string maze;   ///< its name, in an editor's export
    std::string query;  ///< its text, with --queries
    std::string title;  ///< what tells it from the other answers in plain output
};

enum class Result : std::uint8_t {
    reachable,
    unreachable,
    accepted,
    rejected,
    holds,
    violated,
    classes,
    unknown
};

std::string_view to_string(Result result);
cli::Exit exit_code(Result result);

/// How far a rejected word could be read.
struct Rejection {
    Word word;
    std::size_t letters_read = 0;
    std::vector<StateId> stuck_in;
};

struct SystemTraits {
    bool reversible = false;
    bool deterministic = false;
};

struct Report {
    Result result = Result::unknown;
    std::optional<StopReason> reason;
    std::optional<Engine> engine;
    std::optional<Witness> witness;
    std::string_view unbounded;  ///< "inf" or "-inf", if a loop improves the weight without end
    std::optional<Rejection> rejection;
    std::optional<Lasso> counterexample;
    std::optional<Folding> folding;  ///< for its classes
    std::vector<Phase> phases;
    std::optional<SystemTraits> traits;  ///< set when statistics are to be printed
};

/// These list a run of up to `max_steps` steps one by one, and a longer one as a program.
void write_text(const Subject& subject, const Report& report, const Problem& problem,
                std::uint32_t max_steps, const Sink& sink);
void write_json(const Subject& subject, const Report& report, const Problem& problem,
                std::uint32_t max_steps, const Sink& sink);

/// The statistics alone, as write_text() ends with them.
void write_statistics(const Report& report, const Problem& problem, const Sink& sink);

/// Throws std::logic_error if the step does not apply, so that no wrong run is printed as right.
void take_step(Replay& at, const Step& step, const Problem& problem);

/// The weight of a run of `length` steps, as printed.
std::string weight_text(const Witness& run, const Integer& length, const Problem& problem);

}  // namespace pds::reach
