// Builds the graph by a tabulation that ignores all values.
#include <algorithm>

#include "support/depth_first.hpp"
#include "symbolic/graph.hpp"
#include "symbolic/property.hpp"

namespace pds::program::detail {
namespace {

/// By SymbolId: whether a run from it can get to one of the target's symbols, without returning.
std::vector<bool> leads_to_target(const Program& program, const Predicate& target) {
    const std::size_t count = program.symbols().size();
    const auto is_open = [](const Predicate::Case& each) {
        return !each.top && !each.needs_empty_stack;
    };
    std::vector<bool> leads(count, std::ranges::any_of(target.cases, is_open));
    const Buckets<std::uint32_t> before{
        count, [&](auto emit) {
            for (const Command& command : program.commands())
                for (const std::optional<SymbolId> after : {command.next, command.callee})
                    if (after) emit(index(*after), index(command.top));
        }};
    pds::detail::PostOrder search{count};
    for (const Predicate::Case& each : target.cases)
        if (each.top)
            search.add(index(*each.top), [&](std::uint32_t symbol, auto visit) {
                leads[symbol] = true;
                for (const std::uint32_t earlier : before[symbol]) visit(earlier);
            });
    return leads;
}

class Unfolder {
public:
    Unfolder(Machine& machine, Meter& meter)
        : machine_(machine), program_(machine.program), meter_(meter) {
        graph_.entries = {graph_.add_node(root)};
        graph_.add_node(root);
        procedures_.emplace_back();
    }

    Graph for_target(const Predicate& target) {
        target_.emplace(machine_, target);
        is_worth_entering_ = leads_to_target(program_, target);
        return explore(
            {0}, std::ranges::any_of(target.cases, [](const auto& each) { return !each.top; }));
    }

    Graph for_property(Property& property, bool stuck_runs_repeat) {
        property_ = &property;
        stuck_runs_repeat_ = stuck_runs_repeat;
        is_worth_entering_.assign(program_.symbols().size(), true);
        return explore(property.starts(), stuck_runs_repeat);
    }

private:
    /// All of a node but its top symbol.
    struct Context {
        ProcedureId procedure{};
        StateId state{};
        Tag tag = 0;
        bool has_accepted = false;  ///< since the procedure's entry
        /// In the root, where a return leads if that is known: a position in `inlined_`.
        std::optional<std::uint32_t> under;
    };
    struct Inlined {
        const Command* call;
        std::optional<std::uint32_t> under;  ///< of the caller
    };
    struct Head {
        NodeId node{};
        Context context;
        std::optional<SymbolId> top;
    };
    struct Procedure {
        std::vector<Head> callers;  ///< each with its return point as the top
        std::vector<Head> exits;
    };

    Graph explore(const std::vector<Tag>& tags, bool sees_empty_stack) {
        const Command& start = program_.start();
        for (const Tag tag : tags) {
            const Head caller{graph_.add_node(root), {root, start.to, tag}, std::nullopt};
            add_step(start_node, caller.node,
                     {.kind = Region::Kind::start, .transition = machine_.start()});
            if (sees_empty_stack)
                step_inline(caller, start);
            else
                step_into(caller, *start.callee);
        }
        while (!pending_.empty()) {
            const Head head = pending_.back();
            pending_.pop_back();
            meter_.tick();
            expand(head);
        }
        return std::move(graph_);
    }

    std::uint32_t number(const Context& context) {
        const std::uint32_t level =
            context.under ? 2 + *context.under : static_cast<std::uint32_t>(context.has_accepted);
        const std::pair key{pair_key(context.procedure, level),
                            pair_key(context.state, context.tag)};
        return contexts_.try_emplace(key, contexts_.size()).first->second;
    }

    /// With no top, it is the root's empty stack or a procedure's exit.
    NodeId node(const Context& context, std::optional<SymbolId> top) {
        const auto [entry, is_new] =
            nodes_.try_emplace(pair_key(number(context), top ? index(*top) + 1 : 0));
        if (is_new)
            pending_.push_back({entry->second = graph_.add_node(context.procedure), context, top});
        return entry->second;
    }

    void add_step(NodeId from, NodeId to, Region step, bool is_accepting = false) {
        const Transition& transition = machine_[step.transition];
        if (transition.guard == Literal::zero) return;
        step.writes = !transition.writes.empty();
        if (transition.relation == Literal::one && transition.unless.empty())
            step.passable = transition.guard;
        graph_.edges.push_back({from, to, graph_.add(step), std::nullopt, is_accepting});
    }

    void enter(NodeId from, const Context& context, SymbolId callee) {
        add_step(from, node(context, callee),
                 {.transition = machine_.entering(program_.scope_of(callee))});
    }

    void step_into(const Head& caller, SymbolId callee) {
        if (is_worth_entering_[index(callee)])
            enter(caller.node, {root, caller.context.state, caller.context.tag}, callee);
    }

    /// A call that leaves no locals behind needs no summary: the root can follow it in and out.
    /// Each callee gets that at one place only, so the graph stays linear.
    bool step_inline(const Head& caller, const Command& call) {
        if (program_.terms[program_.scope_of(call.next)].bits > 0) return false;
        const auto [entry, is_new] = inlining_.try_emplace(index(*call.callee), inlined_.size());
        if (is_new) inlined_.push_back({&call, caller.context.under});
        const Inlined& place = inlined_[entry->second];
        if (place.call != &call || place.under != caller.context.under) return false;
        Context inside = caller.context;
        inside.under = entry->second;
        enter(caller.node, inside, *call.callee);
        return true;
    }

    void step_over(const Head& caller, SymbolId callee) {
        Context inside{root, caller.context.state, caller.context.tag};
        const auto [entry, is_new] = called_.try_emplace(pair_key(number(inside), callee),
                                                         make_id<ProcedureId>(procedures_.size()));
        inside.procedure = entry->second;
        if (is_new) {
            procedures_.emplace_back();
            graph_.entries.push_back(graph_.add_node(inside.procedure));
            enter(graph_.entries.back(), inside, callee);
        }
        Procedure& procedure = procedures_[index(inside.procedure)];
        procedure.callers.push_back(caller);
        for (const Head& exit : procedure.exits) add_call(caller, exit);
    }

    [[nodiscard]] static Context after(Context context, StateId state, Tag tag, bool accepts) {
        return {context.procedure, state, tag,
                context.procedure != root && (context.has_accepted || accepts), context.under};
    }

    void add_call(const Head& caller, const Head& exit) {
        meter_.tick();
        const bool accepts = exit.context.has_accepted;
        const NodeId back =
            node(after(caller.context, exit.context.state, exit.context.tag, accepts), caller.top);
        graph_.edges.push_back(
            {caller.node, back, {}, exit.node, accepts && caller.context.procedure == root});
    }

    TransitionId guarded(TransitionId id, Literal guard) {
        if (guard == Literal::one) return id;
        Transition transition = machine_[id];
        transition.guard = machine_.circuit.both(transition.guard, guard);
        return machine_.intern(transition);
    }

    void add_command(const Head& head, CommandId id, const Property::Move& move) {
        const Command& command = program_[id];
        const bool is_root = head.context.procedure == root;
        if (is_root && !command.next && !head.context.under) return;
        const Region step{.kind = Region::Kind::command,
                          .transition = guarded(machine_.transition_of(id), move.guard),
                          .command = id};
        if (machine_[step.transition].guard == Literal::zero) return;
        Context context = after(head.context, command.to, move.to, move.is_accepting);
        std::optional<SymbolId> top = command.next;
        if (is_root && !top) {
            top = inlined_[*context.under].call->next;
            context.under = inlined_[*context.under].under;
        }
        const NodeId to = command.callee ? graph_.add_node(context.procedure) : node(context, top);
        add_step(head.node, to, step, is_root && move.is_accepting);
        const Head caller{to, context, top};
        if (!command.callee || (is_root && step_inline(caller, command))) return;
        if (is_root) step_into(caller, *command.callee);
        step_over(caller, *command.callee);
    }

    /// The step that a run repeats at a head where no command can fire.
    void add_stutter(const Head& head) {
        Transition stuck;
        for (const CommandId id :
             head.top ? machine_.commands_at(*head.top) : std::span<const CommandId>{}) {
            if (program_[id].from != head.context.state) continue;
            const Transition& transition = machine_[machine_.transition_of(id)];
            if (transition.relation == Literal::one)
                stuck.guard = machine_.circuit.both(stuck.guard, !transition.guard);
            else
                stuck.unless.push_back(machine_.transition_of(id));
        }
        if (stuck.guard == Literal::zero) return;
        for (const Property::Move& move :
             property_->moves(head.context.tag, head.context.state, head.top, ""))
            add_step(
                head.node, node(after(head.context, head.context.state, move.to, false), head.top),
                {.transition = guarded(machine_.intern(stuck), move.guard)}, move.is_accepting);
    }

    void expand(const Head& head) {
        const auto& [procedure, state, tag, has_accepted, under] = head.context;
        if (procedure != root && !head.top) {
            procedures_[index(procedure)].exits.push_back(head);
            for (const Head& caller : procedures_[index(procedure)].callers) add_call(caller, head);
            return;
        }
        if (procedure == root && target_)
            add_step(head.node, goal_node,
                     {.transition = machine_.intern({.guard = target_->at(state, head.top)})});
        if (procedure == root && stuck_runs_repeat_) add_stutter(head);
        if (!head.top) return;
        for (const CommandId id : machine_.commands_at(*head.top)) {
            if (program_[id].from != state) continue;
            if (!property_)
                add_command(head, id, {});
            else
                for (const Property::Move& move :
                     property_->moves(tag, state, head.top, program_[id].label))
                    add_command(head, id, move);
        }
    }

    Machine& machine_;
    const Program& program_;
    Meter& meter_;
    std::optional<Observer> target_;
    Property* property_ = nullptr;
    bool stuck_runs_repeat_ = false;
    std::vector<bool> is_worth_entering_;

    Graph graph_;
    boost::unordered_flat_map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> contexts_;
    PairMap<NodeId> nodes_;
    PairMap<ProcedureId> called_;
    PairMap<std::uint32_t> inlining_;  // by callee
    std::vector<Inlined> inlined_;
    std::vector<Procedure> procedures_;
    std::vector<Head> pending_;
};

}  // namespace

Graph unfold(Machine& machine, const Predicate& target, Meter& meter) {
    return Unfolder{machine, meter}.for_target(target);
}

Graph unfold(Machine& machine, const Buchi& bad, const std::vector<Proposition>& meanings,
             bool infinite_runs_only, Meter& meter) {
    Property property{machine, bad, meanings};
    return Unfolder{machine, meter}.for_property(property, !infinite_runs_only);
}

}  // namespace pds::program::detail
