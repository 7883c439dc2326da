#include <fmt/format.h>
#include <sys/wait.h>

#include <cstring>
#include <system_error>

#include "ltl/child.hpp"
#include "ltl/propositions.hpp"
#include "pds/ltl.hpp"
#include "pds/read.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds {
namespace {

ltl::ChildResult run_spot(const std::string& formula, const Budget& budget) {
    try {
        // Spot's default, --small, tries to determinise, which never ends on ten response
        // properties.
        return ltl::run_child(
            {"ltl2tgba", "--negate", "--medium", "--any", "--hoaf", "--formula=" + formula},
            budget);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::not_enough_memory) throw Stopped{StopReason::out_of_memory};
        if (error.code() != std::errc::no_such_file_or_directory)
            throw Error{"cannot run ltl2tgba: " + error.code().message()};
        throw Error{
            "an LTL formula needs ltl2tgba on PATH. It is part of Spot: run `conda install -c "
            "conda-forge spot`, or see https://spot.lre.epita.fr/install.html"};
    }
}

/// The first of Spot's complaints. It ends each with an empty line.
std::string_view first_complaint(std::string_view errors) {
    errors = errors.substr(0, errors.find("\n\n"));
    return errors.substr(0, errors.find_last_not_of('\n') + 1);
}

}  // namespace

Buchi translate_negation(const Source& formula, const Vocabulary& vocabulary,
                         const Budget& budget) {
    if (text::trim(formula.text()).empty())
        text::fail_expected(formula, formula.end(), "a formula");
    const auto [status, automaton, errors] =
        run_spot(ltl::quote_propositions(formula, vocabulary), budget);
    if (status == 0) return read_hoa({"ltl2tgba's output", automaton});
    // The second is how Spot's BDD library says it.
    if (errors.find("bad_alloc") != std::string::npos ||
        errors.find("Out of memory") != std::string::npos)
        throw Stopped{StopReason::out_of_memory};
    if (WIFSIGNALED(status))
        throw Error{fmt::format("ltl2tgba was ended by a signal: {}", strsignal(WTERMSIG(status)))};
    formula.fail(
        fmt::format("Spot cannot translate this; a name made of F, G and X needs double quotes\n{}",
                    first_complaint(errors)));
}

}  // namespace pds
