// Between a lowered problem and its program.
#include "pds/program/lower.hpp"
#include "program/machine.hpp"

namespace pds::program {

ConfigSet Lowered::lower(const ConfigSet& set) const {
    const std::vector<std::optional<SymbolId>>& origins = reduction.symbol_origins;
    detail::PairMap<std::vector<SymbolId>> copies;
    for (std::size_t at = 0; at < origins.size(); ++at)
        if (origins[at]) copies[index(*origins[at])].push_back(make_id<SymbolId>(at));
    detail::PairMap<std::vector<StateId>> states;
    for (std::size_t at = 0; at < reduction.controls.size(); ++at)
        states[index(reduction.controls[at].origin)].push_back(make_id<StateId>(at));

    ConfigSet result;
    for (std::size_t at = 0; at < set.node_count(); ++at)
        if (const SetNode node = result.add_node(); set.accepts(node)) result.accept(node);
    for (const ConfigSet::Start& start : set.starts()) {
        if (!start.state)
            result.add_start(std::nullopt, start.node);
        else
            for (const StateId state : states[index(*start.state)])
                result.add_start(state, start.node);
    }
    for (const ConfigSet::Edge& edge : set.edges()) {
        std::optional<SymbolSet> symbols;
        if (edge.symbols) {
            std::vector<SymbolId> listed;
            for (const SymbolId symbol : edge.symbols->listed())
                for (const SymbolId copy : copies[index(symbol)]) listed.push_back(copy);
            symbols = (edge.symbols->is_complement() ? SymbolSet::all_but
                                                     : SymbolSet::of)(std::move(listed));
        }
        result.add_edge(edge.from, std::move(symbols), edge.to);
    }
    return result;
}

Run Lowered::lift(const Witness& run) const {
    return {.valuations = valuations,
            .globals = ValuationId{reduction.controls[index(run.start.state)].tag},
            .locals = locals[index(run.start.stack.front())],
            .firings = firings,
            .steps = reduction.lift(run)};
}

Run Lowered::lift(const Lasso& lasso) const {
    Run run = lift(lasso.stem);
    Witness loop = lasso.loop;
    loop.start = lasso.stem.start;
    run.loop = reduction.lift(loop);
    return run;
}

}  // namespace pds::program
