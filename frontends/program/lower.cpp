// Finds the reachable valuations by tabulating what each procedure entry reaches (Reps, Horwitz and
// Sagiv, 1995). An estimate would not do: returning to the wrong caller can set a counter running.
#include "program/lower.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "program/successors.hpp"

namespace pds::program {
namespace detail {
namespace {

/// A name spells out the values of so many cells at most. Past that it has a number.
constexpr std::size_t max_cells_named = 32;

std::string name_with_values(std::string_view stem, const Terms& terms, ScopeId scope,
                             const Valuations& valuations, ValuationId id) {
    std::string name{stem};
    std::size_t cells = 0;
    for (const VariableId each : terms[scope].variables) {
        const Variable& variable = terms[each];
        name += (cells == 0 ? "[" : " ") + variable.name;
        cells += variable.type.cells();
        if (cells > max_cells_named) return fmt::format("{}#{}", stem, index(id));
        for (std::uint32_t cell = 0; cell < variable.type.cells(); ++cell)
            name +=
                (cell == 0 ? "=" : ",") + std::to_string(value_in(valuations[id], variable, cell));
    }
    return cells == 0 ? name : name + ']';
}

class Lowering {
public:
    /// Gives the label of the rule for a command, or for a stuck head.
    using Labelling = std::function<std::string(StateId state, std::optional<SymbolId> top,
                                                const Command* command)>;

    Lowering(const Program& program, const std::vector<const Predicate*>& observed,
             const LowerOptions& options)
        : program_(program),
          meter_(options.budget),
          machine_(program, meter_),
          observers_(observers_of(observed)),
          successors_(machine_, observers_, options.max_rules, meter_),
          builder_(meter_,
                   [this](Control control) {
                       return name_with_values(program_.states[control.origin], program_.terms,
                                               global_scope, result_.valuations,
                                               ValuationId{control.tag});
                   }),
          bits_(machine_.layout.size(), '0') {
        meter_.begin("lower");
    }

    /// If stuck runs repeat, then a marker lies under every stack.
    void explore(const Labelling& labelling, bool stuck_runs_repeat) {
        labelling_ = &labelling;
        if (stuck_runs_repeat) {
            bottom_ = problem().symbols.fresh("bottom of the stack");
            origins_.emplace_back();
            result_.locals.push_back(result_.valuations.intern(""));
        }
        add_starts();
        while (!pending_.empty()) {
            const auto [entry, head] = pending_.back();
            pending_.pop_back();
            follow(entry, head);
        }
        for (std::size_t at = 0; bottom_ && at < problem().states.size(); ++at) {
            load(make_id<StateId>(at), std::nullopt);
            add_stutter(make_id<StateId>(at), *bottom_);
        }
    }

    /// Whether an observed predicate holds at the head that is being labelled.
    bool observes(std::size_t which, StateId state, std::optional<SymbolId> top) {
        return successors_.holds(observers_[which].at(state, top), bits_);
    }

    /// Makes the first observed predicate the target.
    void set_target() {
        ConfigSet target;
        const SetNode rest = target.add_node();
        target.accept(rest);
        target.add_edge(rest, SymbolSet::all(), rest);
        std::vector<std::vector<SymbolId>> tops(problem().states.size());
        for (const Head& head : heads_) {
            load(head.state, head.symbol);
            if (observes(0, builder_.control(head.state).origin, origins_[index(head.symbol)]))
                tops[index(head.state)].push_back(head.symbol);
        }
        for (std::size_t at = 0; at < tops.size(); ++at) {
            const auto state = make_id<StateId>(at);
            load(state, std::nullopt);
            const bool takes_empty = observes(0, builder_.control(state).origin, std::nullopt);
            if (!takes_empty && tops[at].empty()) continue;
            const SetNode node = target.add_node();
            target.add_start(state, node);
            if (takes_empty) target.accept(node);
            if (!tops[at].empty()) target.add_edge(node, SymbolSet::of(std::move(tops[at])), rest);
        }
        problem().target = std::move(target);
    }

    void add_atoms() {
        const Buckets<AtomId> atoms{program_.symbols().size(), [&](auto emit) {
                                        for (const Atom& atom : program_.atoms)
                                            emit(index(atom.symbol), atom.name);
                                    }};
        Problem& lowered = problem();
        lowered.atom_names = program_.atom_names;
        for (std::size_t at = 0; at < origins_.size(); ++at) {
            const auto symbol = make_id<SymbolId>(at);
            for (const AtomId atom : atoms[index(*origins_[at])])
                lowered.atoms.push_back({symbol, atom});
            const std::string_view scope = program_.terms[program_.scope_of(origins_[at])].name;
            for (const std::string_view name : {program_.symbols()[*origins_[at]], scope})
                if (!name.empty() && name != lowered.symbols[symbol])
                    lowered.atoms.push_back({symbol, lowered.atom_names.intern(name)});
        }
    }

    Lowered finish() {
        result_.reduction = builder_.finish();
        result_.reduction.symbol_origins = std::move(origins_);
        return std::move(result_);
    }

private:
    using HeadId = std::uint32_t;
    struct Head {
        StateId state{};
        SymbolId symbol{};
        bool is_expanded = false;
        std::uint32_t first_rule = 0;
        std::uint32_t end_rule = 0;
    };
    struct Entry {
        std::vector<StateId> exits;
        std::vector<std::pair<HeadId, SymbolId>> callers;  ///< their entries and return points
    };

    Problem& problem() { return builder_.problem(); }

    std::vector<Observer> observers_of(const std::vector<const Predicate*>& observed) {
        std::vector<Observer> observers;
        observers.reserve(observed.size());
        for (const Predicate* predicate : observed) observers.emplace_back(machine_, *predicate);
        return observers;
    }

    void load(StateId state, std::optional<SymbolId> symbol) {
        machine_.layout.store(bits_, global_scope,
                              result_.valuations[ValuationId{builder_.control(state).tag}]);
        if (symbol)
            machine_.layout.store(bits_, program_.scope_of(origins_[index(*symbol)]),
                                  result_.valuations[result_.locals[index(*symbol)]]);
    }

    ValuationId valuation(const Bits& bits, ScopeId scope, Moment moment = Moment::after) {
        return result_.valuations.intern(machine_.layout.load(bits, scope, moment));
    }

    SymbolId symbol(SymbolId origin, ValuationId locals) {
        const auto [entry, is_new] = symbols_.try_emplace(pair_key(origin, locals));
        if (is_new) {
            entry->second = problem().symbols.fresh(
                name_with_values(program_.symbols()[origin], program_.terms,
                                 program_.scope_of(origin), result_.valuations, locals));
            origins_.emplace_back(origin);
            result_.locals.push_back(locals);
        }
        return entry->second;
    }

    HeadId head(StateId state, SymbolId top) {
        const auto [entry, is_new] = head_ids_.try_emplace(pair_key(state, top), heads_.size());
        if (is_new) heads_.push_back({state, top});
        return entry->second;
    }

    void reach(HeadId entry, HeadId at) {
        successors_.spend(0, 2);
        if (reached_.insert(pair_key(entry, at)).second) pending_.emplace_back(entry, at);
    }

    void add_starts() {
        const Command& start = program_.start();
        ConfigSet initial;
        const SetNode end = initial.add_node();
        initial.accept(end);
        const SetNode under = bottom_ ? initial.add_node() : end;
        if (bottom_) initial.add_edge(under, SymbolSet::of({*bottom_}), end);
        PairMap<SetNode> nodes;
        successors_.for_each_start([&](const Bits& bits) {
            const StateId state = builder_.state({start.to, index(valuation(bits, global_scope))});
            const SymbolId top = symbol(
                *start.callee, valuation(bits, program_.scope_of(start.callee), Moment::passed));
            const auto [node, is_new] = nodes.try_emplace(index(top));
            if (is_new)
                initial.add_edge(node->second = initial.add_node(), SymbolSet::of({top}), under);
            initial.add_start(state, node->second);
            reach(head(state, top), head(state, top));
        });
        problem().initial = std::move(initial);
    }

    void add_stutter(StateId state, SymbolId top) {
        const std::string label =
            (*labelling_)(builder_.control(state).origin, origins_[index(top)], nullptr);
        builder_.add_rule({state, {&top, 1}, state, {&top, 1}}, std::nullopt, {.label = label});
    }

    void fire(CommandId id, StateId state, SymbolId top) {
        const Command& command = program_[id];
        const std::string label = (*labelling_)(command.from, command.top, &command);
        std::vector<SymbolId> right;
        successors_.for_each(id, bits_, [&](const Bits& after) {
            const Firing firing{
                id,
                ValuationId{builder_.control(state).tag},
                result_.locals[index(top)],
                valuation(after, global_scope),
                valuation(after, program_.scope_of(command.next)),
                valuation(after, program_.scope_of(command.callee), Moment::passed)};
            right.clear();
            if (command.callee) right.push_back(symbol(*command.callee, firing.passed));
            if (command.next) right.push_back(symbol(*command.next, firing.new_locals));
            builder_.add_rule(
                {state, {&top, 1}, builder_.state({command.to, index(firing.new_globals)}), right},
                rule_at(result_.firings.size()), {.label = label, .line = command.place.line});
            result_.firings.push_back(firing);
        });
    }

    void expand(Head& at) {
        at.is_expanded = true;
        at.first_rule = static_cast<std::uint32_t>(problem().rule_count());
        load(at.state, at.symbol);
        for (const CommandId id : machine_.commands_at(*origins_[index(at.symbol)]))
            if (program_[id].from == builder_.control(at.state).origin)
                fire(id, at.state, at.symbol);
        at.end_rule = static_cast<std::uint32_t>(problem().rule_count());
        if (bottom_ && at.first_rule == at.end_rule) add_stutter(at.state, at.symbol);
    }

    void follow(HeadId entry, HeadId at) {
        if (!heads_[at].is_expanded) expand(heads_[at]);
        for (std::uint32_t position = heads_[at].first_rule; position < heads_[at].end_rule;
             ++position) {
            const Rule rule = problem().rule(rule_at(position));
            if (rule.right.size() == 1) {
                reach(entry, head(rule.to, rule.right[0]));
            } else if (rule.right.size() == 2) {
                const HeadId callee = head(rule.to, rule.right[0]);
                reach(callee, callee);
                entries_[callee].callers.emplace_back(entry, rule.right[1]);
                for (const StateId exit : entries_[callee].exits)
                    reach(entry, head(exit, rule.right[1]));
            } else if (exits_.insert(pair_key(entry, rule.to)).second) {
                entries_[entry].exits.push_back(rule.to);
                for (const auto& [caller, back] : entries_[entry].callers)
                    reach(caller, head(rule.to, back));
            }
        }
    }

    const Program& program_;
    Meter meter_;
    Machine machine_;
    std::vector<Observer> observers_;
    Successors successors_;
    Lowered result_;
    ProductBuilder builder_;
    const Labelling* labelling_ = nullptr;
    Bits bits_;

    std::optional<SymbolId> bottom_;
    std::vector<std::optional<SymbolId>> origins_;
    PairMap<SymbolId> symbols_;
    std::vector<Head> heads_;
    PairMap<HeadId> head_ids_;
    PairMap<Entry> entries_;
    PairSet reached_;  // pairs of an entry and a head
    PairSet exits_;    // pairs of an entry and a state
    std::vector<std::pair<HeadId, HeadId>> pending_;
};

}  // namespace

LoweredProperty lower(const Program& program, const Buchi& bad,
                      const std::vector<Proposition>& meanings, bool infinite_runs_only,
                      const LowerOptions& options) {
    std::vector<const Predicate*> observed;
    observed.reserve(meanings.size());
    for (const Proposition& meaning : meanings) observed.push_back(&meaning.holds);
    Lowering lowering{program, observed, options};
    const auto letter_of = [&](StateId state, std::optional<SymbolId> top, const Command* command) {
        std::string letter;
        for (std::size_t at = 0; at < meanings.size(); ++at) {
            const bool is_label =
                command && !command->label.empty() && command->label == meanings[at].label;
            letter += is_label || lowering.observes(at, state, top) ? '1' : '0';
        }
        return "letter " + letter;
    };
    lowering.explore(letter_of, !infinite_runs_only);
    Lowered lowered = lowering.finish();
    const Problem& problem = lowered.reduction.problem;
    Names<> letters;
    problem.for_each_rule(
        [&](RuleId rule) { letters.intern(problem.label(rule).substr(sizeof "letter")); });
    return {std::move(lowered), over_letters(bad, letters)};
}

}  // namespace detail

Lowered lower(const Program& program, const Predicate& target, const LowerOptions& options) {
    detail::Lowering lowering{program, {&target}, options};
    lowering.explore(
        [](StateId, std::optional<SymbolId>, const Command* command) { return command->label; },
        false);
    lowering.set_target();
    lowering.add_atoms();
    return lowering.finish();
}

}  // namespace pds::program
