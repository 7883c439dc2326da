// A program at the level of bits, which both routes work on. Each command becomes a guard, some
// writes, and whatever is left of its condition. Bits that it does not write keep their values, so
// `x' = x` in a condition costs nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pds/program/program.hpp"
#include "program/encoding.hpp"
#include "support/buckets.hpp"

namespace pds::program::detail {

using pds::detail::Buckets;

enum class TransitionId : std::uint32_t {};

/// `value` reads the bits before the step, and always allows at least one value.
struct Write {
    Bit bit{};
    Possible value;

    friend bool operator==(const Write&, const Write&) = default;
};

struct Transition {
    Literal guard = Literal::one;     ///< on the bits before
    Literal relation = Literal::one;  ///< on those, and on the written bits after
    std::vector<Write> writes;        ///< by rising bit
    /// It can fire only where none of these can. They have no such list themselves.
    std::vector<TransitionId> unless;

    friend bool operator==(const Transition&, const Transition&) = default;
};

class Machine {
public:
    /// The program must outlive the machine, and stay unchanged.
    Machine(const Program& source, Meter& meter);

    const Program& program;
    const Layout layout;
    Circuit circuit;

    [[nodiscard]] const Transition& operator[](TransitionId id) const {
        return transitions_[index(id)];
    }
    [[nodiscard]] std::size_t transition_count() const { return transitions_.size(); }
    [[nodiscard]] TransitionId transition_of(CommandId command) const {
        return of_command_[index(command)];
    }
    [[nodiscard]] TransitionId start() const { return start_; }
    /// The commands that read `top`.
    [[nodiscard]] std::span<const CommandId> commands_at(SymbolId top) const {
        return by_top_[index(top)];
    }
    /// Where a Boolean expression can be true.
    [[nodiscard]] Literal literal_of(Expression condition) const {
        return encoding_.truth(condition).one;
    }

    /// Equal transitions share an id. References to transitions do not outlast this.
    TransitionId intern(const Transition& transition);
    /// Moves the arguments into the slots of `scope`, and makes the other slots arbitrary.
    TransitionId entering(ScopeId scope);
    /// The gates of all its literals, operands first.
    const std::vector<GateId>& cone_of(TransitionId id);

private:
    struct Hash {
        std::size_t operator()(const Transition& transition) const;
    };
    /// How far a bit's new value is settled, while a command is compiled.
    enum class Fate : std::uint8_t { kept, open, assigned };

    TransitionId compile(const Command& command);
    void write(Bit bit, Possible value, Fate fate);
    void assign(const Assignment& assignment);
    void open_scope(ScopeId scope, Moment moment);
    bool define(Literal conjunct);
    void constrain(Literal condition);

    Meter* meter_;
    Encoding encoding_;
    Buckets<CommandId> by_top_;
    std::vector<Transition> transitions_;
    boost::unordered_flat_map<Transition, TransitionId, Hash> known_;
    std::vector<TransitionId> of_command_;
    TransitionId start_{};
    PairMap<TransitionId> entering_;
    PairMap<std::vector<GateId>> cones_;

    Transition draft_;
    std::vector<Fate> fates_;       // by Bit; all `kept` between commands
    std::vector<Possible> values_;  // by Bit, where it is not kept
};

/// A Predicate as a literal for each head.
class Observer {
public:
    Observer(Machine& machine, const Predicate& predicate);

    /// Where it holds in `state` with `top`, or with the empty stack.
    Literal at(StateId state, std::optional<SymbolId> top);
    /// Where it holds in any state; for what it reads.
    [[nodiscard]] std::vector<Literal> conditions_at(std::optional<SymbolId> top) const;

private:
    Machine* machine_;
    Buckets<const Predicate::Case*> by_top_;  // the last key is for any stack
};

}  // namespace pds::program::detail
