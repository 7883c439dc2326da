// From the syntax tree of a Boolean program to a Program. Each statement is a stack symbol, and a
// procedure's results travel through hidden globals.
#include <algorithm>

#include <fmt/format.h>

#include "program/resolver.hpp"
#include "text/messages.hpp"

namespace pds::program {
namespace {

using detail::Reading;
using text::counted;
using text::shown;
using tree::Kind;
using tree::Name;
using tree::Statement;

/// What a name was last declared as. Locals and labels are declared anew for each procedure.
struct Meaning {
    std::optional<VariableId> variable;
    std::optional<std::uint32_t> procedure;
    std::optional<SymbolId> label;
    std::size_t last_assigned = 0;  ///< the count of commands then, plus one
};

struct Procedure {
    ScopeId scope{};
    Expression invariant = always;  ///< of `enforce`, before a step
    Expression invariant_after = always;
    Expression invariant_on_entry = always;
};

class Translator {
public:
    Translator(const Source& source, const WarningHandler& on_warning)
        : source_(source),
          tree_(tree::parse_boolean_program(source)),
          resolver_(source, tree_.items, terms_, file_.constants),
          warnings_(source, on_warning) {}

    ProgramFile translate() {
        program_.language = Language::boolean_program;
        program_.source = source_;
        program_.states.intern("q");
        program_.reserve_commands(tree_.statements.size() * 3 / 2);
        for (const Name name : tree_.globals) declare(name, global_scope);
        detail::Places places{source_};
        for (const tree::Procedure& procedure : tree_.procedures) introduce(procedure, places);
        const std::optional<std::uint32_t> main = meaning("main").procedure;
        if (!main)
            source_.fail(
                meaning("init").procedure
                    ? "there is no procedure 'main'; threads that 'init' starts are not supported"
                    : "there is no procedure 'main'");
        program_.start_at({}, make_id<SymbolId>(tree_.procedures[*main].body.begin),
                          procedures_[*main].invariant);
        file_.target.emplace();
        for (current_ = 0; current_ < procedures_.size(); ++current_) add_body();
        warnings_.report();
        return std::move(file_);
    }

private:
    Meaning& meaning(Name name) {
        const std::uint32_t number = names_.intern(name);
        if (number == meanings_.size()) meanings_.emplace_back();
        return meanings_[number];
    }

    [[noreturn]] void fail(Name at, std::string_view message) const {
        source_.fail(at.data(), message);
    }

    std::optional<VariableId> find(Name name) {
        const std::optional<VariableId> known = meaning(name).variable;
        const bool is_visible =
            known && (terms_[*known].scope == global_scope || terms_[*known].scope == scope_);
        return is_visible ? known : std::nullopt;
    }

    VariableId declare(Name name, ScopeId scope) {
        if (const std::optional<VariableId> known = find(name))
            fail(name, fmt::format(
                           "{} is {}", shown(name),
                           terms_[*known].scope == scope ? "declared twice" : "a global already"));
        const VariableId id = detail::at_place(
            source_, name.data(), [&] { return terms_.declare(scope, std::string{name}); });
        meaning(name).variable = id;
        return id;
    }

    VariableId declared(Name name) {
        if (const std::optional<VariableId> known = find(name)) return *known;
        fail(name, detail::no_such_variable(terms_, name, {scope_, global_scope}));
    }

    Expression resolve(tree::Range range, bool takes_primes = false) {
        if (range.size() == 0) return always;
        return resolver_.condition(range, [this, takes_primes](Name name, std::uint64_t primes) {
            if (primes > 0 && !takes_primes) fail(name, "only 'constrain' may read a new value");
            return Reading{declared(name), primes > 0 ? Moment::after : Moment::before};
        });
    }

    Expression both(Expression a, Expression b) {
        return terms_.apply(Operator::conjunction, a, b);
    }

    /// Declares what calls and jumps need: the procedure, its locals and its statements.
    void introduce(const tree::Procedure& written, detail::Places& places) {
        if (std::exchange(meaning(written.name).procedure, tree::size_of(procedures_)))
            fail(written.name,
                 fmt::format("the procedure {} is defined twice", shown(written.name)));
        scope_ = terms_.add_scope(std::string{written.name});
        for (const Name name : written.locals.of(tree_.names)) declare(name, scope_);
        detail::at_place(source_, written.name.data(), [&] {
            while (results_.size() < written.results)
                results_.push_back(terms_.declare(
                    global_scope, fmt::format("result {}", results_.size() + 1), {}, true));
        });
        Procedure& procedure =
            procedures_.emplace_back(Procedure{scope_, resolve(written.enforced)});
        if (written.aborted.size() > 0 && resolve(written.aborted) != never)
            warnings_.add("abortif", tree_.items[written.aborted.begin].text.data(), [] {
                return "'abortif e' is ignored; to drop the runs in which e holds, write 'enforce "
                       "!e'";
            });
        if (procedure.invariant != always) {
            procedure.invariant_after = terms_.ahead(procedure.invariant, Moment::after);
            procedure.invariant_on_entry = terms_.ahead(procedure.invariant, Moment::passed);
        }

        std::string name = std::string{written.name} + '.';
        std::uint32_t line = 0;
        std::uint32_t on_line = 0;
        for (const Statement& statement : written.body.of(tree_.statements)) {
            const Place place = places.of(statement.text);
            on_line = std::exchange(line, place.line) == place.line ? on_line + 1 : 1;
            name.resize(written.name.size() + 1);
            name += fmt::format_int{line}.c_str();
            if (on_line > 1) (name += '.') += fmt::format_int{on_line}.c_str();
            program_.add_symbol(name, scope_, place);
        }
    }

    void add_labels(const Statement& statement, SymbolId point) {
        for (const Name name : statement.labels.of(tree_.names)) {
            const std::optional<SymbolId> old = std::exchange(meaning(name).label, point);
            if (old && program_.scope_of(old) == scope_)
                fail(name,
                     fmt::format("the label {} is used twice in this procedure", shown(name)));
            program_.atoms.push_back({point, program_.atom_names.intern(name)});
            if (name == "SLIC_ERROR") file_.target->cases.push_back({.top = point});
        }
    }

    void add_body() {
        const tree::Range body = tree_.procedures[current_].body;
        scope_ = procedures_[current_].scope;
        for (const VariableId local : terms_[scope_].variables)
            meaning(terms_[local].name).variable = local;
        for (std::uint32_t at = body.begin; at < body.end; ++at)
            add_labels(tree_.statements[at], SymbolId{at});

        struct Block {
            std::uint32_t end;
            std::uint32_t continuation;
        };
        std::vector<Block> blocks{{body.end, body.end}};
        for (std::uint32_t at = body.begin; at < body.end; ++at) {
            while (blocks.back().end == at) blocks.pop_back();
            const Statement& statement = tree_.statements[at];
            const std::uint32_t next =
                statement.end < blocks.back().end ? statement.end : blocks.back().continuation;
            if (statement.kind == Kind::branch) {
                blocks.insert(blocks.end(), {{statement.end, next}, {statement.otherwise, next}});
                add_test(at, at + 1 < statement.otherwise ? at + 1 : next,
                         statement.otherwise < statement.end ? statement.otherwise : next);
            } else if (statement.kind == Kind::loop) {
                blocks.push_back({statement.end, at});
                add_test(at, at + 1 < statement.end ? at + 1 : at, next);
            } else {
                add_simple(statement, step(at, next));
            }
        }
    }

    /// The step from one statement to another. It reads the first label, as a monitor sees it.
    [[nodiscard]] Command step(std::uint32_t from, std::uint32_t to) const {
        const tree::Range labels = tree_.statements[from].labels;
        return {.top = SymbolId{from},
                .next = SymbolId{to},
                .place = program_.place_of(SymbolId{from}),
                .label = std::string{labels.size() > 0 ? tree_.names[labels.begin] : ""}};
    }

    void add_outcome(Command command, Expression test, bool outcome) {
        command.condition = outcome ? test : terms_.negation(test);
        command.branch = outcome;
        program_.add(std::move(command));
    }

    void add_test(std::uint32_t at, std::uint32_t if_true, std::uint32_t if_false) {
        const Expression test = resolve(tree_.statements[at].condition);
        add_outcome(step(at, if_true), test, true);
        add_outcome(step(at, if_false), test, false);
    }

    /// Adds a command that may change values, and so must keep the invariant.
    void add_change(Command command) {
        command.condition = both(command.condition, procedures_[current_].invariant_after);
        program_.add(std::move(command));
    }

    /// A name that is assigned declares itself. Of two values for one name, the first wins.
    void assign(Command& command, Name name, std::optional<Expression> value) {
        std::optional<VariableId> variable = find(name);
        if (!variable && name != "_")
            warnings_.add("undeclared", name.data(), [&] {
                return fmt::format("{} is not declared, and so becomes a local", shown(name));
            });
        if (!variable) variable = declare(name, scope_);
        const std::size_t stamp = program_.commands().size() + 1;
        if (std::exchange(meaning(name).last_assigned, stamp) != stamp)
            command.assignments.push_back({*variable, value});
    }

    SymbolId add_point(SymbolId beside, std::string_view suffix) {
        return program_.add_symbol(fmt::format("{}.{}", program_.symbols()[beside], suffix), scope_,
                                   program_.place_of(beside));
    }

    void add_simple(const Statement& statement, Command command) {
        const std::span<const Name> names = statement.names.of(tree_.names);
        values_.clear();
        for (const tree::Range value : statement.values.of(tree_.values))
            values_.push_back(resolve(value));
        switch (statement.kind) {
            case Kind::jump:
                for (const Name name : names) add_jump(command, name);
                break;
            case Kind::leave:
                add_return(statement, std::move(command));
                break;
            case Kind::call:
                add_call(statement, std::move(command));
                break;
            case Kind::assign:
                if (names.size() != values_.size())
                    fail(statement.text,
                         fmt::format("this assigns {} to {}", counted(values_.size(), "value"),
                                     counted(names.size(), "variable")));
                for (std::size_t at = 0; at < names.size(); ++at)
                    assign(command, names[at], values_[at]);
                command.condition = resolve(statement.condition, true);
                add_change(std::move(command));
                break;
            case Kind::dead:
                for (const Name name : names) declared(name);
                for (const Name name : names) assign(command, name, std::nullopt);
                add_change(std::move(command));
                break;
            case Kind::constrain:
                command.others = Others::arbitrary;
                command.condition = resolve(statement.condition, true);
                add_change(std::move(command));
                break;
            case Kind::assertion:
                add_assertion(resolve(statement.condition), std::move(command));
                break;
            default:
                command.condition = resolve(statement.condition);
                program_.add(std::move(command));
        }
    }

    void add_jump(Command command, Name label) {
        command.next = meaning(label).label;
        if (program_.scope_of(command.next) != scope_)
            fail(label, fmt::format("this procedure has no label {}", shown(label)));
        program_.add(std::move(command));
    }

    /// A run that fails an assertion ends at a point of its own.
    void add_assertion(Expression claim, Command command) {
        add_outcome(command, claim, true);
        command.next = add_point(command.top, "failed");
        file_.target->cases.push_back({.top = command.next});
        add_outcome(std::move(command), claim, false);
    }

    void add_return(const Statement& statement, Command command) {
        const tree::Procedure& written = tree_.procedures[current_];
        if (!values_.empty() && values_.size() != written.results)
            fail(statement.text,
                 fmt::format("{} returns {}, and this gives {}", shown(written.name),
                             counted(written.results, "value"), values_.size()));
        command.next = std::nullopt;
        for (std::size_t at = 0; at < written.results; ++at)
            command.assignments.push_back({results_[at], values_.empty() ? either : values_[at]});
        program_.add(std::move(command));
    }

    std::uint32_t callee_of(const Statement& call) {
        const std::optional<std::uint32_t> callee = meaning(call.callee).procedure;
        if (!callee) {
            Names<> known;
            for (const tree::Procedure& each : tree_.procedures) known.intern(each.name);
            fail(call.callee, fmt::format("there is no procedure {}{}", shown(call.callee),
                                          did_you_mean(call.callee, {known})));
        }
        const tree::Procedure& written = tree_.procedures[*callee];
        if (call.values.size() != written.parameters)
            fail(call.callee, fmt::format("{} takes {}, and this call gives {}", shown(call.callee),
                                          counted(std::size_t{written.parameters}, "argument"),
                                          call.values.size()));
        if (call.names.size() > 0 && call.names.size() != written.results)
            fail(call.text, fmt::format("{} returns {}, and this call takes {}", shown(call.callee),
                                        counted(written.results, "value"), call.names.size()));
        return *callee;
    }

    /// One more step after the return stores the results, and restores the invariant.
    void add_call(const Statement& statement, Command call) {
        const std::uint32_t callee = callee_of(statement);
        Command store{.next = call.next, .place = call.place};
        const bool stores = statement.names.size() > 0 || procedures_[current_].invariant != always;
        if (stores) call.next = store.top = add_point(call.top, "back");
        call.callee = SymbolId{tree_.procedures[callee].body.begin};
        call.condition = procedures_[callee].invariant_on_entry;
        if (call.label.empty()) call.label = statement.callee;
        for (std::size_t at = 0; at < values_.size(); ++at)
            call.assignments.push_back(
                {terms_[procedures_[callee].scope].variables[at], values_[at], Moment::passed});
        program_.add(std::move(call));
        if (!stores) return;
        for (std::size_t at = 0; const Name name : statement.names.of(tree_.names))
            assign(store, name, terms_.value_of(results_[at++]));
        add_change(std::move(store));
    }

    const Source& source_;
    tree::BooleanProgram tree_;
    ProgramFile file_;
    Program& program_ = file_.program;
    Terms& terms_ = program_.terms;
    detail::Resolver resolver_;
    text::Warnings warnings_;

    Names<> names_;
    std::vector<Meaning> meanings_;  // by the number of a name
    std::vector<Procedure> procedures_;
    std::vector<VariableId> results_;
    std::size_t current_ = 0;  // the procedure whose body is being read
    ScopeId scope_ = empty_scope;
    std::vector<Expression> values_;  // of the current statement
};

}  // namespace

ProgramFile read_boolean_program(const Source& source, const WarningHandler& on_warning) {
    return Translator{source, on_warning}.translate();
}

}  // namespace pds::program
