// Writes a Moped 1 system. Moped starts from one symbol, asks about one head, and has no wildcards,
// so the two sets become rules, and a rule that reads any symbol is written once for each. Where
// that would be out of proportion, the symbols get marks.
#include <algorithm>
#include <array>
#include <string>

#include "pds/rewrite.hpp"
#include "pds/write.hpp"
#include "text/keys.hpp"
#include "text/lexical.hpp"
#include "text/output.hpp"

namespace pds {
namespace {

using rewrite::UnitStep;

bool is_identifier(std::string_view name) {
    constexpr std::array<std::string_view, 8> reserved{"global", "local", "bool", "int",
                                                       "define", "atoms", "A",    "E"};
    return !name.empty() && !text::is_digit(name[0]) && name[0] != '.' &&
           std::ranges::all_of(name, [](char c) { return text::is_ascii_word(c) || c == '.'; }) &&
           std::ranges::find(reserved, name) == reserved.end();
}

/// Keeps each name that Moped can read, and gives the others a new one that resembles it.
template <typename Id>
text::TextList identifiers(Names<Id> names) {
    text::TextList spelled;
    for (std::size_t at = 0, count = names.size(); at < count; ++at) {
        auto id = make_id<Id>(at);
        if (!is_identifier(names[id])) {
            std::string stem{"_"};
            for (const char byte : names[id])
                if (text::is_ascii_word(byte)) stem += byte;
            id = names.fresh(stem);
        }
        spelled.push_back(names[id]);
    }
    return spelled;
}

}  // namespace

void write_moped(const Problem& problem, const Sink& sink) {
    if (!problem.initial) throw Error{"a Moped system needs a start, and the problem has no init"};
    Problem flat = problem;
    const auto [begin, goal, bottom] = rewrite::absorb_sets(flat);
    const std::size_t alphabet = problem.symbols.size();
    // With no target the user asks about heads of their own, which marks would hide.
    if (goal &&
        rewrite::blind_rule_count(flat) * alphabet > rewrite::proportionate(flat.rule_count()))
        flat = rewrite::with_marks(flat, bottom);
    std::vector<UnitStep> steps = unit_steps(flat, rewrite::SwapAndPush::together);
    rewrite::check_copies(
        alphabet * std::ranges::count_if(steps, [](const UnitStep& step) { return !step.top; }));
    if (goal)
        steps.push_back(
            {.from = *goal, .top = bottom, .to = *goal, .action = UnitStep::Action::keep});
    const text::TextList states = identifiers(flat.states);
    const text::TextList symbols = identifiers(flat.symbols);

    text::Output out{sink};
    const auto write = [&](const UnitStep& step, SymbolId top) {
        out << states[index(step.from)] << " <" << symbols[index(top)] << "> --> "
            << states[index(step.to)] << " <";
        if (step.pushed) out << symbols[index(*step.pushed)] << ' ';
        if (step.action == UnitStep::Action::keep) out << symbols[index(top)];
        if (step.action == UnitStep::Action::swap) out << symbols[index(step.swapped_in)];
        out << ">\n";
    };
    if (goal) out << "# Query: " << states[index(*goal)] << ':' << symbols[index(bottom)] << '\n';
    out << '(' << states[index(begin)] << " <" << symbols[index(bottom)] << ">)\n\n";
    for (const UnitStep& step : steps) {
        if (step.top) write(step, *step.top);
        for (std::size_t at = 0; !step.top && at < alphabet; ++at)
            write(step, make_id<SymbolId>(at));
        if (!step.top && !step.spares_bottom) write(step, bottom);
    }
    out.flush();
}

}  // namespace pds
