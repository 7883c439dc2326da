#include "program/machine.hpp"

#include <algorithm>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace pds::program::detail {

std::size_t Machine::Hash::operator()(const Transition& transition) const {
    std::size_t hash = pair_key(transition.guard, transition.relation);
    for (const Write& write : transition.writes)
        boost::hash_combine(hash, pair_key(write.bit, write.value.one));
    for (const TransitionId other : transition.unless) boost::hash_combine(hash, index(other));
    return hash;
}

Machine::Machine(const Program& source, Meter& meter)
    : program(source),
      layout(source.terms),
      circuit(layout.size(), meter),
      meter_(&meter),
      encoding_(source.terms, layout, circuit, meter),
      by_top_(source.symbols().size(),
              [&](auto emit) {
                  for (std::size_t at = 0; at < source.commands().size(); ++at)
                      emit(index(source.commands()[at].top), make_id<CommandId>(at));
              }),
      fates_(layout.size(), Fate::kept),
      values_(layout.size()) {
    start_ = compile(source.start());
    of_command_.reserve(source.commands().size());
    for (const Command& command : source.commands()) of_command_.push_back(compile(command));
}

TransitionId Machine::intern(const Transition& transition) {
    const auto [entry, is_new] =
        known_.try_emplace(transition, make_id<TransitionId>(transitions_.size()));
    if (is_new) transitions_.push_back(transition);
    return entry->second;
}

void Machine::write(Bit bit, Possible value, Fate fate) {
    if (fates_[index(bit)] == Fate::kept) draft_.writes.push_back({.bit = bit});
    fates_[index(bit)] = fate;
    values_[index(bit)] = value;
}

void Machine::open_scope(ScopeId scope, Moment moment) {
    for (const Bit bit : layout.bits_of(scope))
        write(moment == Moment::passed ? layout.argument_of(bit) : bit, {}, Fate::open);
}

void Machine::assign(const Assignment& assignment) {
    const Type& type = program.terms[assignment.variable].type;
    const std::uint32_t first = index(layout.first_bit(assignment.variable, assignment.moment));
    if (!assignment.value || *assignment.value == either) {
        for (std::uint32_t at = 0; at < type.bits(); ++at) write(Bit{first + at}, {}, Fate::open);
    } else if (!type.width) {
        write(Bit{first}, encoding_.truth(*assignment.value), Fate::assigned);
    } else {
        const Number& number = encoding_.number(*assignment.value);
        const std::uint32_t width = *type.width;
        for (std::uint32_t at = 0; at < width; ++at)
            write(Bit{first + width - 1 - at}, Possible::exactly(number.value[at]), Fate::assigned);
        Literal fits = circuit.both(number.is_defined, !number.value.sign());
        for (std::size_t at = width; at < number.value.size(); ++at)
            fits = circuit.both(fits, !number.value[at]);
        draft_.guard = circuit.both(draft_.guard, fits);
    }
}

/// Makes a write of a conjunct that gives an open bit its value, as `x'` and `x' == y & z` do.
bool Machine::define(Literal conjunct) {
    const auto try_input = [&](GateId input, Literal value) {
        const Circuit::Gate& gate = circuit[input];
        if (gate.kind != Circuit::Kind::input || !gate.reads_next) return false;
        const Bit bit = Circuit::bit_of(input);
        if (fates_[index(bit)] != Fate::open || circuit[gate_of(value)].reads_next) return false;
        write(bit, Possible::exactly(is_negated(conjunct) ? value : !value), Fate::assigned);
        return true;
    };
    const Circuit::Gate& gate = circuit[gate_of(conjunct)];
    if (gate.kind != Circuit::Kind::exclusive_or)
        return try_input(gate_of(conjunct), Literal::zero);
    return try_input(gate_of(gate.left), gate.right) || try_input(gate_of(gate.right), gate.left);
}

void Machine::constrain(Literal condition) {
    if (!circuit[gate_of(condition)].reads_next) {
        draft_.guard = circuit.both(draft_.guard, condition);
        return;
    }
    boost::unordered_flat_set<std::uint32_t> seen;
    for (std::vector<Literal> pending{condition}; !pending.empty();) {
        const Literal conjunct = pending.back();
        pending.pop_back();
        if (!seen.insert(index(conjunct)).second) continue;
        const Circuit::Gate gate = circuit[gate_of(conjunct)];
        if (!gate.reads_next)
            draft_.guard = circuit.both(draft_.guard, conjunct);
        else if (gate.kind == Circuit::Kind::conjunction && !is_negated(conjunct))
            pending.insert(pending.end(), {gate.right, gate.left});
        else if (!define(conjunct))
            draft_.relation = circuit.both(draft_.relation, conjunct);
    }
    meter_->tick(seen.size());
}

TransitionId Machine::compile(const Command& command) {
    draft_.guard = draft_.relation = Literal::one;
    draft_.writes.clear();
    const bool scrambles = command.others == Others::arbitrary;
    if (scrambles) open_scope(global_scope, Moment::after);
    if (command.next &&
        (scrambles || program.scope_of(command.next) != program.scope_of(command.top)))
        open_scope(program.scope_of(command.next), Moment::after);
    if (command.callee) open_scope(program.scope_of(command.callee), Moment::passed);
    for (const Assignment& assignment : command.assignments) assign(assignment);
    constrain(literal_of(command.condition));

    // A bit whose new value the relation reads counts as written, even if it stays the same.
    std::vector<Bit> related;
    for (const GateId id : circuit.cone({&draft_.relation, 1})) {
        if (circuit[id].kind != Circuit::Kind::input || !circuit[id].reads_next) continue;
        const Bit bit = related.emplace_back(Circuit::bit_of(id));
        if (fates_[index(bit)] == Fate::kept)
            write(bit, Possible::exactly(Circuit::now(bit)), Fate::assigned);
    }
    meter_->tick(1 + draft_.writes.size());
    for (Write& each : draft_.writes) {
        each.value = values_[index(each.bit)];
        fates_[index(each.bit)] = Fate::kept;
    }
    std::erase_if(draft_.writes, [&](const Write& each) {
        return each.value == Possible::exactly(Circuit::now(each.bit)) &&
               !std::ranges::binary_search(related, each.bit);
    });
    std::ranges::sort(draft_.writes, {}, &Write::bit);
    return intern(draft_);
}

TransitionId Machine::entering(ScopeId scope) {
    if (const auto found = entering_.find(index(scope)); found != entering_.end())
        return found->second;
    Transition entry;
    for (std::uint32_t slot = layout.shared_count(); slot < layout.size(); ++slot)
        entry.writes.push_back({.bit = Bit{slot}});
    for (const Bit slot : layout.bits_of(scope))
        entry.writes[index(slot) - layout.shared_count()].value =
            Possible::exactly(Circuit::now(layout.argument_of(slot)));
    meter_->tick(entry.writes.size());
    return entering_[index(scope)] = intern(entry);
}

const std::vector<GateId>& Machine::cone_of(TransitionId id) {
    const auto [entry, is_new] = cones_.try_emplace(index(id));
    if (is_new) {
        std::vector<Literal> roots{(*this)[id].guard, (*this)[id].relation};
        for (const Write& each : (*this)[id].writes)
            roots.insert(roots.end(), {each.value.one, each.value.zero});
        entry->second = circuit.cone(roots);
    }
    return entry->second;
}

Observer::Observer(Machine& machine, const Predicate& predicate) : machine_(&machine) {
    machine.program.validate(predicate);
    const std::size_t any_stack = machine.program.symbols().size();
    by_top_ = {any_stack + 1, [&](auto emit) {
                   for (const Predicate::Case& each : predicate.cases)
                       emit(each.top ? index(*each.top) : any_stack, &each);
               }};
}

Literal Observer::at(StateId state, std::optional<SymbolId> top) {
    Literal holds = Literal::zero;
    const auto add = [&](std::size_t key) {
        for (const Predicate::Case* each : by_top_[key])
            if (each->state.value_or(state) == state && !(top && each->needs_empty_stack))
                holds = machine_->circuit.any(holds, machine_->literal_of(each->condition));
    };
    if (top) add(index(*top));
    add(by_top_.key_count() - 1);
    return holds;
}

std::vector<Literal> Observer::conditions_at(std::optional<SymbolId> top) const {
    std::vector<Literal> conditions;
    for (const Predicate::Case* each : by_top_[top ? index(*top) : by_top_.key_count() - 1])
        conditions.push_back(machine_->literal_of(each->condition));
    return conditions;
}

}  // namespace pds::program::detail
