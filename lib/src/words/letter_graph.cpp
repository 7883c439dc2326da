#include "words/letter_graph.hpp"

#include <array>
#include <utility>
#include <vector>

#include "pds/sets.hpp"
#include "support/pair_map.hpp"

namespace pds::detail {

/// A rule pops its left side, reads its label, and pushes its right side. Rules share the arcs with
/// which they begin, and the pushes with which they end.
class LetterGraph::Builder {
public:
    Builder(const LetterGraph& graph, const Problem& problem)
        : graph_(&graph), problem_(&problem), size_(index(graph.sink_for_any_stack()) + 1) {}

    Buckets<Arc> build() {
        add_initial(with_shared_tails(problem_->initial_set()));
        add_target(with_shared_tails(problem_->target_set()));
        problem_->for_each_rule([this](RuleId id) { add_rule(id); });
        std::ranges::sort(arcs_);
        return {size_, [this](auto emit) {
                    for (const auto& [from, arc] : arcs_) emit(index(from), arc);
                }};
    }

private:
    void add(Point from, Action action, std::uint32_t label, Point to) {
        arcs_.push_back({from, {action, label, to}});
    }

    /// The other end of the shared arc that leaves `point`, or for a push, that enters it.
    Point along(Point point, Action action, std::uint32_t label = 0) {
        const auto [entry, is_new] =
            shared_.at(index(action)).try_emplace(pair_key(point, label), make_id<Point>(size_));
        if (!is_new) return entry->second;
        ++size_;
        if (action == Action::push)
            add(entry->second, action, label, point);
        else
            add(point, action, label, entry->second);
        return entry->second;
    }

    void add_rule(RuleId id) {
        const Rule rule = problem_->rule(id);
        Point from = rule.from;
        for (const SymbolId symbol : rule.left) from = along(from, Action::pop, index(symbol));
        if (rule.wildcard == Wildcard::drop) from = along(from, Action::pop_any);
        if (rule.wildcard == Wildcard::keep) from = along(from, Action::needs_symbol);
        for (const std::string& letter : graph_->alphabet().letters_of(problem_->label(id)))
            from = along(from, Action::read, graph_->alphabet().letters().find(letter).value());
        if (rule.right.empty()) {
            add(from, Action::skip, 0, rule.to);
            return;
        }
        Point to = rule.to;
        for (const SymbolId symbol : rule.right.first(rule.right.size() - 1))
            to = along(to, Action::push, index(symbol));
        add(from, Action::push, index(rule.right.back()), to);
    }

    /// A function from the nodes of `set` to new points.
    auto add_points(const ConfigSet& set) {
        const std::size_t first = std::exchange(size_, size_ + set.node_count());
        return [first](SetNode node) { return make_id<Point>(first + index(node)); };
    }

    void add_each(Point from, Action action, const std::optional<SymbolSet>& symbols, Point to) {
        if (!symbols)
            add(from, Action::skip, 0, to);
        else if (action == Action::pop && symbols == SymbolSet::all())
            add(from, Action::pop_any, 0, to);
        else
            for (const SymbolId symbol : symbols->members(problem_->symbols.size()))
                add(from, action, index(symbol), to);
    }

    void add_initial(const ConfigSet& set) {
        const auto point = add_points(set);
        for (const SetNode node : set.accepting())
            add(graph_->source(), Action::skip, 0, point(node));
        for (const auto& [from, symbols, to] : set.edges())
            add_each(point(to), Action::push, symbols, point(from));
        set.for_each_start(problem_->states.size(), [&](StateId state, SetNode node) {
            add(point(node), Action::skip, 0, state);
        });
    }

    void add_target(const ConfigSet& set) {
        const auto point = add_points(set);
        set.for_each_start(problem_->states.size(), [&](StateId state, SetNode node) {
            add(state, Action::read, graph_->end_of_word(), point(node));
        });
        for (const auto& [from, symbols, to] : set.edges()) {
            if (from == to && set.accepts(to) && symbols == SymbolSet::all())
                add(point(from), Action::skip, 0, graph_->sink_for_any_stack());
            else
                add_each(point(from), Action::pop, symbols, point(to));
        }
        for (const SetNode node : set.accepting())
            add(point(node), Action::skip, 0, graph_->sink_for_empty_stack());
    }

    const LetterGraph* graph_;
    const Problem* problem_;
    std::size_t size_;
    std::vector<std::pair<Point, Arc>> arcs_;
    std::array<PairMap<Point>, index(Action::read) + 1> shared_;  // by Action
};

LetterGraph::LetterGraph(const Problem& problem)
    : alphabet_(problem),
      symbol_count_(problem.symbols.size()),
      source_(make_id<Point>(problem.states.size())) {
    problem.validate();
    arcs_ = Builder{*this, problem}.build();
}

/// One rule for each arc, which weighs 1 if it reads a letter.
Problem LetterGraph::weighed_by_letters() const {
    Problem problem;
    problem.states.intern_numerals(size());
    problem.symbols.intern_numerals(symbol_count_);
    const WeightId zero = problem.add_weight(0);
    for (std::size_t from = 0; from < size(); ++from) {
        for (const Arc& arc : arcs_[from]) {
            const SymbolId symbol{arc.label};
            Rule rule{.from = make_id<Point>(from), .to = arc.to};
            if (arc.action == Action::pop) rule.left = {&symbol, 1};
            if (arc.action == Action::push) rule.right = {&symbol, 1};
            if (arc.action == Action::pop_any) rule.wildcard = Wildcard::drop;
            if (arc.action == Action::needs_symbol) rule.wildcard = Wildcard::keep;
            const bool reads = arc.action == Action::read && arc.label != end_of_word();
            problem.add_rule(rule, {.weight = reads ? unit_weight : zero});
        }
    }
    problem.target = ConfigSet::of({sink_for_empty_stack()});
    problem.target->add(ConfigSet::starting_with({sink_for_any_stack()}));
    return problem;
}

bool LetterGraph::can_finish(const ConfigSet& set, std::size_t letters,
                             const Budget& budget) const {
    const Problem& problem = weighed_.get([this] { return weighed_by_letters(); });
    const Closure& before_sinks = before_sinks_.get(
        [&] { return Closure{problem, *problem.target, {Direction::backward, true, budget}}; });
    const std::optional<Weight> fewest = before_sinks.cost_of(set, budget);
    const std::optional<std::int64_t> count = fewest ? (*fewest)[0].to_int64() : std::nullopt;
    return count && std::cmp_less_equal(*count, letters);
}

}  // namespace pds::detail
