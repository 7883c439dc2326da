#include "pdsreach/report.hpp"

#include <array>
#include <stdexcept>

namespace pds::reach {
namespace {

struct Meaning {
    std::string_view word;
    cli::Exit code;
};

constexpr std::array meanings = std::to_array<Meaning>({{"reachable", cli::Exit::yes},
                                                        {"unreachable", cli::Exit::no},
                                                        {"accepted", cli::Exit::yes},
                                                        {"rejected", cli::Exit::no},
                                                        {"holds", cli::Exit::yes},
                                                        {"violated", cli::Exit::no},
                                                        {"classes", cli::Exit::yes},
                                                        {"unknown", cli::Exit::unknown}});

}  // namespace

std::string_view to_string(Result result) {
    return meanings.at(index(result)).word;
}

cli::Exit exit_code(Result result) {
    return meanings.at(index(result)).code;
}

void take_step(Replay& at, const Step& step, const Problem& problem) {
    if (!at.apply(problem.rule(step.rule)))
        throw std::logic_error{"a fault in pdsreach: its run cannot take " +
                               problem.describe(step.rule)};
}

std::string weight_text(const Witness& run, const Integer& length, const Problem& problem) {
    if (problem.weights().size() == 1) return length.to_string();
    return run.weight(problem).to_string(problem.weight_width());
}

}  // namespace pds::reach
