#include "program/run_problem.hpp"

namespace pds::program {

detail::RunProblem::RunProblem(const Program& program, const Run& run) : steps(run.steps) {
    PairMap<std::uint32_t> states;
    PairMap<std::uint32_t> symbols;
    const auto state = [&](StateId origin, ValuationId globals) {
        const auto [entry, is_new] = states.try_emplace(pair_key(origin, globals), controls.size());
        if (is_new) controls.push_back({origin, index(globals)});
        problem.states.intern_numerals(controls.size());
        return StateId{entry->second};
    };
    const auto symbol = [&](SymbolId origin, ValuationId locals) {
        const auto [entry, is_new] = symbols.try_emplace(pair_key(origin, locals), cells.size());
        if (is_new) cells.push_back({origin, locals});
        problem.symbols.intern_numerals(cells.size());
        return SymbolId{entry->second};
    };
    steps.start = {state(program.start().to, run.globals),
                   {symbol(*program.start().callee, run.locals)}};
    problem.initial = ConfigSet::of(steps.start);
    std::vector<SymbolId> right;
    for (const Firing& firing : run.firings) {
        const Command& command = program[firing.command];
        const SymbolId left = symbol(command.top, firing.locals);
        right.clear();
        if (command.callee) right.push_back(symbol(*command.callee, firing.passed));
        if (command.next) right.push_back(symbol(*command.next, firing.new_locals));
        problem.add_rule({state(command.from, firing.globals),
                          {&left, 1},
                          state(command.to, firing.new_globals),
                          right});
    }
}

}  // namespace pds::program
