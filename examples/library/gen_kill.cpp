// Dataflow with a semiring of your own: which variables may be uninitialised at each point?
//
//     main:  m0: declare a, b;  m1: set();  m2: declare a;  m3: set();  m4: end
//     set:   s0: a = 1, or else b = 1 and set();  s1: return

#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>

#include "pds/semiring.hpp"

namespace {

/// The function x ↦ (x − kill) ∪ gen, on sets of variables.
struct Effect {
    std::uint32_t kill = 0;
    std::uint32_t gen = 0;  // has no bit of kill, so that equal functions compare equal
    bool operator==(const Effect&) const = default;
};

struct GenKill {
    using Value = std::optional<Effect>;  // none: there is no run
    static Value zero() { return std::nullopt; }
    static Value one() { return Effect{}; }
    static Value combine(const Value& a, const Value& b) {
        if (!a || !b) return a ? a : b;
        return Effect{a->kill & b->kill, a->gen | b->gen};
    }
    static Value extend(const Value& first, const Value& then) {
        if (!first || !then) return zero();
        const std::uint32_t gen = (first->gen & ~then->kill) | then->gen;
        return Effect{(first->kill | then->kill) & ~gen, gen};
    }
};

constexpr std::uint32_t variable_a = 1;
constexpr std::uint32_t variable_b = 2;

}  // namespace

int main() {
    pds::Problem program;
    std::map<pds::RuleId, Effect> effects;
    const auto add = [&](std::string_view at, const std::vector<std::string_view>& next,
                         Effect effect) {
        effects[program.add_rule("run", {at}, "run", next)] = effect;
    };
    add("m0", {"m1"}, {.gen = variable_a | variable_b});
    add("m1", {"s0", "m2"}, {});
    add("m2", {"m3"}, {.gen = variable_a});
    add("m3", {"s0", "m4"}, {});
    add("s0", {"s1"}, {.kill = variable_a});
    add("s0", {"s0", "s1"}, {.kill = variable_b});
    add("s1", {}, {});
    program.initial = pds::ConfigSet::of(program.configuration("run", {"m0"}));

    const pds::WeightedReach reach{program, GenKill{},
                                   [&](pds::RuleId rule) { return effects.at(rule); }};

    const auto report = [&](const char* where, const std::vector<std::string_view>& top) {
        const pds::ConfigSet set = pds::ConfigSet::starting_with(program.configuration("run", top));
        const std::uint32_t unset = reach.weight_of(set).value().gen;
        std::printf("%s:%s%s; ", where, (unset & variable_a) != 0 ? " a" : "",
                    (unset & variable_b) != 0 ? " b" : "");
    };
    report("set", {"s0"});
    report("set called by set", {"s0", "s1"});
    report("end", {"m4"});
    std::printf("\n");
}
