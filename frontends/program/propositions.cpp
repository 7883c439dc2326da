// Conditions and propositions, from the text that users type.
#include <algorithm>
#include <exception>

#include <fmt/format.h>

#include "program/resolver.hpp"
#include "text/messages.hpp"

namespace pds::program {
namespace {

using Case = Predicate::Case;
using text::shown;

/// A condition in each scope.
class ScopedCondition {
public:
    ScopedCondition(ProgramFile& file, const Source& text)
        : file_(&file),
          text_(&text),
          items_(file.program.language == Language::rules ? tree::parse_rule_condition(text)
                                                          : tree::parse_boolean_condition(text)) {
        const Terms& terms = file.program.terms;
        Names<> names;
        for (const tree::Item& item : items_) {
            if (item.form == tree::Form::choice || item.form == tree::Form::schoose)
                text.fail(item.text.data(), "a condition on a configuration makes no choice");
            if (item.form == tree::Form::name || item.form == tree::Form::element)
                names.intern(item.text);
        }
        by_scope_.assign(terms.scope_count(), resolve(empty_scope));
        for (std::size_t at = index(empty_scope); at < terms.scope_count(); ++at) {
            const auto is_named = [&](VariableId id) {
                return names.find(terms[id].name).has_value();
            };
            if (!std::ranges::any_of(terms[make_id<ScopeId>(at)].variables, is_named)) continue;
            by_scope_[at] = resolve(make_id<ScopeId>(at));
            reads_locals_ = true;
        }
    }

    [[nodiscard]] bool reads_locals() const { return reads_locals_; }
    [[nodiscard]] std::optional<Expression> at(std::optional<SymbolId> top) const {
        return by_scope_[index(file_->program.scope_of(top))];
    }
    /// Says why it has no meaning in some scope.
    [[noreturn]] void fail() const { std::rethrow_exception(fault_); }

private:
    std::optional<Expression> resolve(ScopeId scope) {
        Terms& terms = file_->program.terms;
        const auto lookup = [&](tree::Name name, std::uint64_t primes) {
            if (primes > 0) text_->fail(name.data(), "a configuration has no new values to prime");
            for (const ScopeId place : {scope, global_scope})
                for (const VariableId id : terms[place].variables)
                    if (terms[id].name == name) return detail::Reading{id};
            text_->fail(name.data(), detail::no_such_variable(terms, name, {scope, global_scope}));
        };
        try {
            return detail::Resolver{*text_, items_, terms, file_->constants}.condition(
                {0, tree::size_of(items_)}, lookup);
        } catch (const InputError&) {
            fault_ = std::current_exception();
            return std::nullopt;
        }
    }

    ProgramFile* file_;
    const Source* text_;
    std::vector<tree::Item> items_;
    std::vector<std::optional<Expression>> by_scope_;
    bool reads_locals_ = false;
    std::exception_ptr fault_;
};

/// The meaning of a name that is no expression.
std::optional<Proposition> find_named(const Program& program, std::string_view name) {
    Proposition found;
    std::vector<Case>& cases = found.holds.cases;
    const bool has_rules = program.language == Language::rules;
    if (const std::optional<StateId> state = program.states.find(name); state && has_rules)
        cases.push_back({.state = state});
    if (const std::optional<SymbolId> top = program.symbols().find(name))
        cases.push_back({.top = top});
    for (const Atom& atom : program.atoms)
        if (program.atom_names[atom.name] == name) cases.push_back({.top = atom.symbol});
    if (has_rules && std::ranges::count(program.commands(), name, &Command::label) > 0)
        found.label = name;
    const bool is_taken = !cases.empty();
    for (std::size_t top = 0; top < program.symbols().size() && !is_taken; ++top)
        if (program.terms[program.scope_of(make_id<SymbolId>(top))].name == name)
            cases.push_back({.top = make_id<SymbolId>(top)});
    return name.empty() || (cases.empty() && found.label.empty()) ? std::nullopt
                                                                  : std::optional{found};
}

}  // namespace

Predicate read_condition(ProgramFile& file, const Source& text, const Predicate& within) {
    const ScopedCondition condition{file, text};
    Predicate result;
    const auto add = [&](Case each) {
        const std::optional<Expression> here = condition.at(each.top);
        if (!here) return;
        each.condition = file.program.terms.apply(Operator::conjunction, each.condition, *here);
        result.cases.push_back(each);
    };
    for (const Case& each : within.cases) {
        if (each.top || each.needs_empty_stack || !condition.reads_locals()) {
            add(each);
            continue;
        }
        add({each.state, std::nullopt, each.condition, true});
        for (std::size_t top = 0; top < file.program.symbols().size(); ++top)
            add({each.state, make_id<SymbolId>(top), each.condition});
    }
    if (result.cases.empty() && !within.cases.empty()) condition.fail();
    return result;
}

Proposition read_proposition(ProgramFile& file, std::string_view name) {
    if (std::optional<Proposition> named = find_named(file.program, name)) return std::move(*named);
    return {.holds = read_condition(file, Source{"proposition", name})};
}

Vocabulary vocabulary_of(ProgramFile& file) {
    const auto fault = [&file](std::string_view name) -> std::optional<std::string> {
        try {
            read_proposition(file, name);
            return std::nullopt;
        } catch (const InputError& error) {
            return error.diagnostic().message;
        }
    };
    const auto complain = [&file, fault](std::string_view name) {
        const Program& program = file.program;
        const Names<> scopes = detail::scope_names(program.terms);
        const std::string hint =
            did_you_mean(name, {program.atom_names, scopes, program.states, program.symbols()});
        if (hint.empty())
            return fmt::format("{} is no proposition: {}", shown(name), fault(name).value_or(""));
        return fmt::format("nothing in the program is called {}{}", shown(name), hint);
    };
    return {[fault](std::string_view name) { return !fault(name); }, complain};
}

}  // namespace pds::program
