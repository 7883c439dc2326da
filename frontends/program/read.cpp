// A program of either language, with the target that a user types.
#include <fmt/format.h>

#include "pds/sets.hpp"
#include "program/resolver.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::program {
namespace {

using text::shown;

Predicate read_label(const Program& program, const Source& text) {
    const std::string_view whole = text::trim(text.text());
    const std::size_t colon =
        program.atom_names.find(whole) ? std::string_view::npos : whole.find(':');
    const bool is_qualified = colon != std::string_view::npos;
    const std::string_view procedure = whole.substr(0, is_qualified ? colon : 0);
    const std::string_view label = is_qualified ? whole.substr(colon + 1) : whole;
    if (const Names<> known = detail::scope_names(program.terms);
        is_qualified && !known.find(procedure))
        text.fail(whole.data(), fmt::format("the program has no procedure {}{}", shown(procedure),
                                            did_you_mean(procedure, {known})));
    Predicate points;
    Names<> labels;
    for (const Atom& atom : program.atoms) {
        if (is_qualified && program.terms[program.scope_of(atom.symbol)].name != procedure)
            continue;
        labels.intern(program.atom_names[atom.name]);
        if (program.atom_names[atom.name] == label) points.cases.push_back({.top = atom.symbol});
    }
    if (points.cases.empty())
        text.fail(label.data(), fmt::format("{} has no label {}{}",
                                            is_qualified ? shown(procedure) : "the program",
                                            shown(label), did_you_mean(label, {labels})));
    return points;
}

/// Whether every stack is accepted from `node`, as after `.*`.
bool takes_any_stack(const ConfigSet& set, SetNode node) {
    const auto has_edge = [&](SetNode from, const auto& leads_well) {
        for (const ConfigSet::Edge& edge : set.leaving(from))
            if (edge.symbols == SymbolSet::all() && leads_well(edge.to)) return set.accepts(from);
        return false;
    };
    return has_edge(node, [&](SetNode next) {
        return has_edge(next, [&](SetNode last) { return last == next; });
    });
}

/// `set`, if it looks at nothing under the top of the stack.
std::optional<Predicate> as_predicate(const Program& program, const ConfigSet& set) {
    const ConfigSet plain = without_empty_edges(set).value();
    Predicate heads;
    for (const auto& [state, node] : plain.starts()) {
        if (takes_any_stack(plain, node)) {
            heads.cases.push_back({.state = state});
            continue;
        }
        if (plain.accepts(node)) heads.cases.push_back({.state = state, .needs_empty_stack = true});
        for (const ConfigSet::Edge& edge : plain.leaving(node)) {
            if (!takes_any_stack(plain, edge.to)) return std::nullopt;
            for (const SymbolId top : edge.symbols->members(program.symbols().size()))
                heads.cases.push_back({.state = state, .top = top});
        }
    }
    return heads;
}

void aim_at_set(ProgramFile& file, const Source& text, const WarningHandler& on_warning) {
    const Program& program = file.program;
    Problem names;
    names.states = program.states;
    names.symbols = program.symbols();
    ConfigSet set = read_known_set(text.text(), names, text.name(), on_warning);
    file.target = as_predicate(program, set);
    if (file.target) return;
    file.target = {{Predicate::Case{}}};
    file.stacks = std::move(set);
}

}  // namespace

bool is_program(const Source& source, std::optional<Format> format) {
    const Format chosen = format ? *format : format_of(source.name());
    return chosen == Format::bp || (chosen == Format::pds && declares_variables(source));
}

ProgramFile read_program(const Source& source, const ReadProgramOptions& options) {
    const bool is_boolean =
        (options.format ? *options.format : format_of(source.name())) == Format::bp;
    if (is_boolean && !options.defined.empty())
        source.fail("a Boolean program has no constants to set");
    ProgramFile file = is_boolean ? read_boolean_program(source, options.on_warning)
                                  : read_rules(source, options.defined);
    if (options.to && is_boolean) file.target = read_label(file.program, *options.to);
    if (options.to && !is_boolean) aim_at_set(file, *options.to, options.on_warning);
    if (!options.where) return file;
    const bool has_target = options.to || (file.target && !file.target->cases.empty());
    file.target = has_target ? read_condition(file, *options.where, *file.target)
                             : read_condition(file, *options.where);
    return file;
}

Lowered lower(const ProgramFile& file, const LowerOptions& options) {
    Lowered lowered = lower(file.program, file.target.value_or(Predicate{}), options);
    std::optional<ConfigSet>& target = lowered.reduction.problem.target;
    if (file.stacks) target = intersection(*target, lowered.lower(*file.stacks), options.budget);
    if (!file.target) target.reset();
    return lowered;
}

CertificateCheck check_certificate(const ProgramFile& file, const Source& certificate,
                                   const Budget& budget) {
    if (!file.target) throw Error{"the program has no target"};
    if (!holds_run(certificate))
        return pds::check_certificate(lower(file, {.budget = budget}).reduction.problem,
                                      certificate, budget);
    if (file.stacks)
        certificate.fail(
            "this certificate is for a target that looks only at the top of the stack");
    return check_certificate(file.program, *file.target, certificate, budget);
}

}  // namespace pds::program
