// Integers that meet in a comparison or an assignment form a family, whose bits are interleaved.
// So do counters that move in one step. Families that index an array come first. The others, and
// the Booleans, are clustered by how often one is written under the influence of another. An
// argument lies next to its slot.
#include "symbolic/order.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <boost/pending/disjoint_sets.hpp>

#include "symbolic/clusters.hpp"

namespace pds::program::detail {
namespace {

/// A family, or a Boolean.
struct Unit {
    std::vector<Bit> bits;
    bool is_index = false;
    bool is_interleaved = false;
};

/// One integer, or one element of an array.
struct Member {
    std::uint32_t first_bit;
    std::uint32_t width;
    std::optional<std::uint32_t> index;  ///< in its array
};

/// Side by side, n members cost up to 2^n nodes a level, and one after another at least 4^width.
/// Arrays do pay the first price, as when they are sorted. Many scalars seldom do.
bool interleaves(Interleaving interleaving, const std::vector<Member>& members, std::size_t width) {
    constexpr std::size_t narrow = 3;  // one after another is cheap, however many there are
    const std::size_t few = 3 * width;
    if (members.size() == 1 || interleaving == Interleaving::none) return false;
    if (members.size() <= few) return true;
    const auto cells = static_cast<std::size_t>(std::ranges::count_if(
        members, [](const Member& member) { return member.index.has_value(); }));
    return width > narrow && (interleaving == Interleaving::all || cells < few);
}

/// Scalars come before the arrays that they are compared with, and arrays go index by index.
/// A comparison is settled by the highest bits, so those come first. Where values are counted up,
/// the lowest do: then the rest of a diagram is the same from one step to the next.
Unit family_of(std::vector<Member> members, Interleaving interleaving, bool is_index,
               bool is_counted) {
    std::ranges::sort(members, {}, [](const Member& member) {
        return std::pair{member.index, member.first_bit};
    });
    const std::uint32_t width = std::ranges::max(members, {}, &Member::width).width;
    Unit family{{}, is_index, interleaves(interleaving, members, width)};
    if (!family.is_interleaved) {
        for (const Member& member : members)
            for (std::uint32_t at = 0; at < member.width; ++at)
                family.bits.push_back(Bit{member.first_bit + at});
        return family;
    }
    for (std::uint32_t row = 0; row < width; ++row) {
        const std::uint32_t power = is_counted ? row : width - 1 - row;
        for (const Member& member : members)
            if (power < member.width)
                family.bits.push_back(Bit{member.first_bit + member.width - 1 - power});
    }
    return family;
}

class Families {
public:
    explicit Families(const Machine& machine)
        : machine_(machine), terms_(machine.program.terms), sets_(machine.layout.size()) {
        mentioned_.resize(terms_.expression_count());
        for (std::size_t at = 0; at < mentioned_.size(); ++at) {
            const Terms::Node& node = terms_[make_id<Expression>(at)];
            const Mention left = mentioned_[index(node.operands[0])];
            if (node.op == Operator::element && left) indices_.push_back(*left);
            if (node.op >= Operator::less)
                mentioned_[at] = unite(left, mentioned_[index(node.operands[1])]);
            else if (node.is_integer && node.op != Operator::number)
                mentioned_[at] = first_bit(node.variable());
            if (node.op >= Operator::sum && mentioned_[at]) counted_.push_back(*mentioned_[at]);
        }
        for (const Command& command : machine.program.commands())
            for (const Assignment& each : command.assignments)
                if (each.value && terms_[*each.value].is_integer)
                    unite(first_bit(each.variable), mentioned_[index(*each.value)]);
        unite_counters();
    }

    std::vector<Unit> units(Interleaving interleaving) && {
        std::map<std::uint32_t, const Type*> types;  // by first bit, as scopes share their slots
        for (std::size_t at = 0; at < terms_.variable_count(); ++at)
            types.emplace(first_bit(make_id<VariableId>(at)),
                          &terms_[make_id<VariableId>(at)].type);
        if (interleaving == Interleaving::all) unite_all(types);
        std::vector<Unit> units;
        std::map<std::uint32_t, std::vector<Member>> families;
        for (const bool arrays : {false, true})
            for (const auto& [first, type] : types) {
                if (type->length.has_value() != arrays) continue;
                for (std::uint32_t cell = 0; cell < type->cells(); ++cell)
                    if (type->width)
                        families[leader(first)].push_back(
                            {first + (cell * *type->width), *type->width,
                             arrays ? std::optional{type->first + cell} : std::nullopt});
                    else
                        units.push_back({{Bit{first + cell}}});
            }
        for (std::vector<std::uint32_t>* list : {&indices_, &counted_}) {
            for (std::uint32_t& bit : *list) bit = leader(bit);
            std::ranges::sort(*list);
        }
        for (const auto& [first, members] : families)
            units.push_back(family_of(members, interleaving,
                                      std::ranges::binary_search(indices_, first),
                                      std::ranges::binary_search(counted_, first)));
        return units;
    }

private:
    /// The first bit of some variable in an integer term.
    using Mention = std::optional<std::uint32_t>;

    [[nodiscard]] std::uint32_t first_bit(VariableId id) const {
        return index(machine_.layout.first_bit(id));
    }

    std::uint32_t leader(std::uint32_t bit) {
        return static_cast<std::uint32_t>(sets_.find_set(bit));
    }

    Mention unite(Mention a, Mention b) {
        if (a && b) sets_.union_set(*a, *b);
        return a ? a : b;
    }

    [[nodiscard]] bool counts(Expression value) const {
        return terms_[value].op == Operator::sum || terms_[value].op == Operator::difference;
    }

    /// As in `i' = i+1 & n' = n-1`, which keeps their sum.
    void unite_counters() {
        std::vector<Mention> moved(mentioned_.size());  // by Expression: a counter that it moves
        for (std::size_t at = 0; at < moved.size(); ++at) {
            const Terms::Node& node = terms_[make_id<Expression>(at)];
            const auto [left, right, unused] = node.operands;
            if (node.op == Operator::conjunction)
                moved[at] = unite(moved[index(left)], moved[index(right)]);
            else if (node.op == Operator::equal && node.looks_ahead &&
                     (counts(left) || counts(right)))
                moved[at] = mentioned_[at];
        }
        for (const Command& command : machine_.program.commands())
            for (Mention counter; const Assignment& each : command.assignments)
                if (each.value && counts(*each.value))
                    counter = unite(counter, first_bit(each.variable));
    }

    /// Leaves one family of indices, and one of the other integers.
    void unite_all(const std::map<std::uint32_t, const Type*>& types) {
        Mention indices;
        Mention others;
        for (const std::uint32_t first : indices_) indices = unite(indices, first);
        for (const auto& [first, type] : types)
            if (type->width && (!indices || leader(*indices) != leader(first)))
                others = unite(others, first);
    }

    const Machine& machine_;
    const Terms& terms_;
    boost::disjoint_sets_with_storage<> sets_;  // by the first bit of a variable
    std::vector<Mention> mentioned_;            // by Expression
    std::vector<std::uint32_t> indices_;        // variables in an index
    std::vector<std::uint32_t> counted_;        // variables in arithmetic
};

class Influences {
public:
    Influences(Machine& machine, const std::vector<std::optional<std::uint32_t>>& units,
               Clusters& clusters)
        : machine_(machine), units_(units), clusters_(clusters) {}

    /// A write depends on its operands, and on the nearest test before it. An AND of tests is
    /// small in any order, so of the tests themselves only the XOR gates count.
    void add_all(Meter& meter) {
        const std::vector<Command>& commands = machine_.program.commands();
        std::vector<std::optional<Literal>> tests(machine_.program.symbols().size());
        PairMap<double> counts;
        for (std::size_t at = 0; at < commands.size(); ++at) {
            const Command& command = commands[at];
            const TransitionId id = machine_.transition_of(make_id<CommandId>(at));
            Literal test = machine_[id].guard;
            if (test == Literal::one && machine_.commands_at(command.top).size() == 1)
                test = tests[index(command.top)].value_or(test);
            if (command.next)
                tests[index(*command.next)] = tests[index(*command.next)] ? Literal::one : test;
            counts[pair_key(id, test)] += 1;
        }
        for (const auto& [key, count] :
             std::map<std::uint64_t, double>{counts.begin(), counts.end()}) {
            const Transition& transition = machine_[make_id<TransitionId>(key >> 32U)];
            meter.tick(transition.writes.size());
            add_writes(transition, make_id<Literal>(key), count);
            add_gates(transition, count);
        }
    }

private:
    std::vector<std::uint32_t> units_in(const std::vector<Literal>& literals) {
        std::vector<std::uint32_t> found;
        for (const Bit bit : machine_.circuit.support(literals))
            if (units_[index(bit)]) found.push_back(*units_[index(bit)]);
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

    void add_writes(const Transition& transition, Literal test, double count) {
        for (const auto& [bit, value] : transition.writes) {
            if (!units_[index(bit)] || value == Possible{}) continue;
            for (const std::uint32_t other : units_in({value.one, value.zero, test}))
                clusters_.attract(*units_[index(bit)], other, count);
        }
    }

    /// Each gate is stood for by one unit that it reads.
    void add_gates(const Transition& transition, double count) {
        PairMap<std::optional<std::uint32_t>> stand_ins;
        for (const GateId id :
             machine_.circuit.cone(std::array{transition.guard, transition.relation})) {
            const Circuit::Gate& gate = machine_.circuit[id];
            if (gate.kind == Circuit::Kind::input) {
                stand_ins[index(id)] = units_[index(Circuit::bit_of(id))];
                continue;
            }
            const std::optional<std::uint32_t> left = stand_ins[index(gate_of(gate.left))];
            const std::optional<std::uint32_t> right = stand_ins[index(gate_of(gate.right))];
            if (left && right && (gate.kind == Circuit::Kind::exclusive_or || gate.reads_next))
                clusters_.attract(*left, *right, count);
            stand_ins[index(id)] = right ? right : left;
        }
    }

    Machine& machine_;
    const std::vector<std::optional<std::uint32_t>>& units_;  // by Bit
    Clusters& clusters_;
};

}  // namespace

Order choose_order(Machine& machine, const std::vector<Bit>& bits, Interleaving interleaving,
                   Meter& meter) {
    const Layout& layout = machine.layout;
    std::vector<bool> is_kept(layout.size());
    for (const Bit bit : bits) is_kept[index(bit)] = true;
    std::vector<Unit> units = Families{machine}.units(interleaving);
    std::vector<std::optional<std::uint32_t>> unit_of(layout.size());
    for (std::uint32_t at = 0; at < units.size(); ++at) {
        std::vector<Bit> kept;
        for (const Bit bit : units[at].bits) {
            if (index(bit) >= layout.shared_count()) kept.push_back(layout.argument_of(bit));
            kept.push_back(bit);
        }
        std::erase_if(kept, [&](Bit bit) { return !is_kept[index(bit)]; });
        for (const Bit bit : kept) unit_of[index(bit)] = at;
        units[at].bits = std::move(kept);
    }
    Clusters clusters{units.size()};
    Influences{machine, unit_of, clusters}.add_all(meter);
    const std::vector<std::uint32_t> row = clusters.order(meter);
    Order order{{}, std::vector<bool>(layout.size())};
    for (const bool indices : {true, false})
        for (const std::uint32_t at : row)
            for (const Bit bit : units[at].bits) {
                if (units[at].is_index != indices) continue;
                order.bits.push_back(bit);
                order.is_interleaved[index(bit)] = units[at].is_interleaved;
            }
    return order;
}

}  // namespace pds::program::detail
