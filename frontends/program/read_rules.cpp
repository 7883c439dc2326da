// From the syntax tree of Moped's rules to a Program.
#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "program/resolver.hpp"
#include "text/messages.hpp"

namespace pds::program {
namespace {

using detail::Reading;
using text::shown;
using tree::Name;

class Translator {
public:
    Translator(const Source& source, const Constants& defined)
        : source_(source),
          tree_(tree::parse_rules(source)),
          file_{.constants = defined},
          resolver_(source, tree_.items, program_.terms, file_.constants),
          places_(source) {}

    ProgramFile translate() {
        define_constants();
        for (const tree::Block& block : tree_.blocks) declare(block);
        add_start();
        for (const tree::Atoms& atoms : tree_.atoms)
            for (const Name name : atoms.names)
                program_.atoms.push_back({symbol(atoms.symbol), program_.atom_names.intern(name)});
        for (const tree::Rule& rule : tree_.rules) add(rule);
        program_.source = source_;
        return std::move(file_);
    }

private:
    void define_constants() {
        Names<> written;
        for (const tree::Definition& definition : tree_.definitions)
            written.intern(definition.name);
        const Constants given = file_.constants;
        for (const tree::Definition& definition : tree_.definitions)
            file_.constants.emplace(definition.name, resolver_.constant(definition.value));
        for (const tree::Item& item : tree_.items)
            if (given.contains(item.text)) written.intern(item.text);
        for (const auto& constant : given)
            if (!written.find(constant.first))
                source_.fail(fmt::format("the file has no constant {}{}", shown(constant.first),
                                         did_you_mean(constant.first, {written})));
    }

    /// Clamped, so that the model refuses what is out of its range.
    static std::uint32_t narrow(std::int64_t value) {
        return static_cast<std::uint32_t>(
            std::clamp<std::int64_t>(value, 0, std::numeric_limits<std::int32_t>::max()));
    }

    Type type_of(const tree::Declaration& declaration) {
        Type type;
        if (declaration.width) type.width = narrow(resolver_.constant(*declaration.width));
        if (declaration.bounds.empty()) return type;
        const std::uint32_t last = narrow(resolver_.constant(declaration.bounds.back()));
        type.length = last;
        if (declaration.bounds.size() == 1) return type;
        const std::int64_t first = resolver_.constant(declaration.bounds.front());
        if (first < 0 ||
            std::max<std::int64_t>(first, last) >= std::numeric_limits<std::int32_t>::max())
            throw Error{"an array's indices lie between 0 and 2^31 - 2"};
        type.first = narrow(first);
        type.length = narrow(resolver_.constant(declaration.bounds.back()) - first + 1);
        return type;
    }

    void declare(const tree::Block& block) {
        const ScopeId scope = block.symbols.empty()
                                  ? global_scope
                                  : program_.terms.add_scope(std::string{block.name});
        for (const Name name : block.symbols) {
            if (program_.symbols().find(name))
                source_.fail(name.data(),
                             fmt::format("{} is in a 'local' block already", shown(name)));
            program_.add_symbol(name, scope);
        }
        for (const tree::Declaration& declaration : block.declarations) {
            const Name name = declaration.name;
            detail::at_place(source_, name.data(), [&] {
                if (file_.constants.contains(name))
                    throw Error{fmt::format("{} is a constant already", shown(name))};
                const VariableId id =
                    program_.terms.declare(scope, std::string{name}, type_of(declaration));
                if (!variables_.try_emplace({scope, name}, id).second)
                    throw Error{fmt::format("{} is declared twice", shown(name))};
            });
        }
    }

    SymbolId symbol(Name name) {
        const std::optional<SymbolId> known = program_.symbols().find(name);
        return known ? *known : program_.add_symbol(name);
    }

    /// A local of `scope`, which hides a global.
    [[nodiscard]] VariableId find(Name name, ScopeId scope) const {
        for (const ScopeId place : {scope, global_scope})
            if (const auto found = variables_.find({place, name}); found != variables_.end())
                return found->second;
        source_.fail(name.data(),
                     detail::no_such_variable(program_.terms, name, {scope, global_scope}));
    }

    [[nodiscard]] bool is_global(VariableId variable) const {
        return program_.terms[variable].scope == global_scope;
    }

    Expression start_condition(const std::optional<tree::Range>& range, ScopeId scope) {
        if (!range) return always;
        return resolver_.condition(*range, [&](Name name, std::uint64_t primes) {
            if (primes > 0) source_.fail(name.data(), "the start has no new values to prime");
            return Reading{find(name, scope)};
        });
    }

    void add_start() {
        const SymbolId top = symbol(tree_.start_symbol);
        const Expression globals = start_condition(tree_.start_globals, empty_scope);
        const Expression locals = start_condition(tree_.start_locals, program_.scope_of(top));
        program_.start_at(program_.states.intern(tree_.start_state), top,
                          program_.terms.apply(Operator::conjunction, globals, locals));
    }

    /// One prime means the new top, and two the return point of a call.
    [[nodiscard]] Reading read(const Command& command, Name name, std::uint64_t primes) const {
        if (primes == 0) return {find(name, program_.scope_of(command.top))};
        if (primes == 1) {
            const VariableId id =
                find(name, program_.scope_of(command.callee ? command.callee : command.next));
            return {id, command.callee && !is_global(id) ? Moment::passed : Moment::after};
        }
        if (primes > 2) source_.fail(name.data(), "a variable takes two primes at most");
        if (!command.callee)
            source_.fail(name.data(), "two primes mean the return point, and this rule is no call");
        const VariableId id = find(name, program_.scope_of(command.next));
        if (is_global(id))
            source_.fail(name.data(),
                         fmt::format("{} is global, and takes one prime", shown(name)));
        return {id, Moment::after};
    }

    void add(const tree::Rule& rule) {
        Command command{.from = program_.states.intern(rule.from),
                        .top = symbol(rule.top),
                        .to = program_.states.intern(rule.to),
                        .others = Others::arbitrary,
                        .place = places_.of({rule.from.data(), rule.end}),
                        .label = std::string{rule.label}};
        if (rule.pushed.size() == 2) command.callee = symbol(rule.pushed.front());
        if (!rule.pushed.empty()) command.next = symbol(rule.pushed.back());
        if (rule.condition)
            command.condition = resolver_.condition(
                *rule.condition,
                [&](Name name, std::uint64_t primes) { return read(command, name, primes); });
        program_.add(std::move(command));
    }

    const Source& source_;
    tree::Rules tree_;
    ProgramFile file_;
    Program& program_ = file_.program;
    detail::Resolver resolver_;
    detail::Places places_;
    std::map<std::pair<ScopeId, Name>, VariableId> variables_;
};

}  // namespace

ProgramFile read_rules(const Source& source, const Constants& defined) {
    return Translator{source, defined}.translate();
}

}  // namespace pds::program
