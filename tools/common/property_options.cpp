#include "common/property_options.hpp"

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "common/problem_options.hpp"
#include "pds/read.hpp"

namespace pds::cli {
namespace {

Source source_of(const PropertyOptions& options) {
    return options.never_file ? shared_input(*options.never_file)
                              : Source{"--ltl", options.formula.value()};
}

}  // namespace

bool PropertyOptions::given() const {
    const bool stated = formula || never_file;
    if (infinite_runs_only && !stated) throw Error{"--infinite-runs-only needs --ltl or --never"};
    return stated;
}

std::vector<Option> add_property_options(Command& command, PropertyOptions& options,
                                         const std::vector<Option>& others) {
    const Option ltl =
        command.text("--ltl", "FORMULA", options.formula, "does every run satisfy this formula?")
            .excludes(others);
    const Option never =
        command
            .text("--never", "FILE", options.never_file, "does this HOA automaton accept no run?")
            .excludes(others)
            .excludes({ltl});
    command.flag("--infinite-runs-only", options.infinite_runs_only,
                 "leave out runs that get stuck");
    return {ltl, never};
}

Buchi load_bad_runs(const PropertyOptions& options, const Vocabulary& vocabulary) {
    if (options.never_file) return read_hoa(source_of(options));
    return translate_negation(source_of(options), vocabulary, budget_for_child());
}

Buchi load_bad_runs(const PropertyOptions& options, const Problem& problem) {
    Buchi bad = load_bad_runs(options, vocabulary_of(problem));
    warn_of_ambiguous_names(source_of(options), bad.propositions, problem, warn);
    return bad;
}

}  // namespace pds::cli
