#include "graph/query.hpp"

#include <algorithm>

namespace pds::detail {
namespace {

const SymbolSet& all_symbols() {
    static const SymbolSet all = SymbolSet::all();
    return all;
}

std::vector<bool> member_bits(const SymbolSet& symbols, std::size_t alphabet_size) {
    constexpr std::size_t bits_a_listed_symbol = 64;
    if (alphabet_size > bits_a_listed_symbol * symbols.listed().size()) return {};
    std::vector<bool> is_member(alphabet_size, symbols.is_complement());
    for (const SymbolId symbol : symbols.listed())
        is_member[index(symbol)] = !symbols.is_complement();
    return is_member;
}

}  // namespace

Query::Query(const StackGraph& graph, const ConfigSet& initial, const ConfigSet& target)
    : graph_(&graph),
      initial_(&initial),
      target_(&target),
      source_(make_id<Node>(graph.node_count())),
      sets_{{&all_symbols()}} {
    const std::size_t state_count = graph.problem().states.size();

    // The initial stack is pushed from the bottom, so its automaton runs backwards.
    for (const SetNode node : initial.accepting()) add_edge(source(), initial_node(node));
    for (const ConfigSet::Edge& edge : initial.edges())
        add_set_edge(initial_node(edge.to), initial_node(edge.from), Op::push, edge.symbols);
    initial.for_each_start(state_count, [this](StateId state, SetNode node) {
        add_edge(initial_node(node), node_of(state));
    });

    target.for_each_start(state_count, [this](StateId state, SetNode node) {
        add_edge(node_of(state), target_node(node));
    });
    for (const ConfigSet::Edge& edge : target.edges())
        add_set_edge(target_node(edge.from), target_node(edge.to), Op::pop, edge.symbols);
    for (const SetNode node : target.accepting()) add_edge(target_node(node), sink());

    if (graph.node_count() + initial.node_count() + target.node_count() + edges_.size() > max_ids)
        throw Error{"the problem and its sets need more graph nodes than the limit of 2^30 - 2"};
}

Query Query::one_sided(const StackGraph& graph, const ConfigSet& seed, Direction direction) {
    static const ConfigSet nothing;
    if (direction == Direction::forward) return {graph, seed, nothing};
    return {graph, nothing, seed};
}

void Query::add_edge(Node from, Node to, Op op, StackLabel label) {
    const auto number = static_cast<std::uint32_t>(index(source_) + edges_.size());
    edges_.push_back({from, to, op, label, free_edge(number)});
}

void Query::add_set_edge(Node from, Node to, Op op, const std::optional<SymbolSet>& symbols) {
    if (!symbols) {
        add_edge(from, to);
    } else if (const std::optional<SymbolId> symbol = symbols->single()) {
        add_edge(from, to, op, label_of(*symbol));
    } else if (symbols->first_shared(all_symbols(), alphabet_size())) {
        add_edge(from, to, op, make_id<StackLabel>(index(any_symbol) + sets_.size()));
        sets_.push_back({&*symbols, member_bits(*symbols, alphabet_size())});
    }
}

std::optional<StateId> Query::start_state(const Edge& edge) const {
    if (!owns(edge.from) || owns(edge.to)) return std::nullopt;
    return StateId{index(edge.to)};
}

std::optional<SymbolId> Query::start_symbol(const Edge& edge, StackLabel popped_as) const {
    if (edge.op != Op::push || !owns(edge.from)) return std::nullopt;
    return shared_symbol(edge.label, popped_as);
}

const SymbolSet& Query::symbols(StackLabel set) const {
    return *sets_[index(set) - index(any_symbol)].symbols;
}

std::vector<SymbolId> Query::members(StackLabel label) const {
    if (!is_set(label)) return {symbol_of(label)};
    return symbols(label).members(alphabet_size());
}

std::optional<SymbolId> Query::shared_symbol(StackLabel a, StackLabel b) const {
    const auto [low, high] = std::minmax(a, b);
    if (is_set(low)) return symbols(low).first_shared(symbols(high), alphabet_size());
    const bool shared = is_set(high) ? symbols(high).contains(symbol_of(low)) : low == high;
    return shared ? std::optional{symbol_of(low)} : std::nullopt;
}

std::optional<SymbolId> Query::shared_symbol(StackLabel label, const SymbolSet& set) const {
    if (is_set(label)) return symbols(label).first_shared(set, alphabet_size());
    return set.contains(symbol_of(label)) ? std::optional{symbol_of(label)} : std::nullopt;
}

}  // namespace pds::detail
