#include "ctl/evidence.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "ctl/until.hpp"
#include "pds/reduction.hpp"
#include "pds/solve.hpp"
#include "support/numbering.hpp"

namespace pds::ctl {
namespace {

/// The part of the system, with contexts, that the first so many rules cover.
class UntilProduct {
public:
    UntilProduct(const Until& until, Lanes lane, const Configuration& start, std::size_t rule_limit)
        : operands_(&until.operands()),
          heads_(&until.heads()),
          lane_(lane),
          builder_(*until.workspace().meter),
          free_weight_(builder_.problem().add_weight(0)),
          goal_(builder_.state({StateId{}, goal_tag})) {
        const std::vector<Context> contexts = contexts_of(start.stack, *operands_, lane);
        Configuration first{start.state};
        for (std::size_t at = 0; at < contexts.size(); ++at)
            first.stack.push_back(
                symbol_for(at < start.stack.size() ? start.stack[at] : heads_->system().bottom(),
                           contexts[at]));
        builder_.start(ConfigSet::of(first), {0});
        builder_.explore_heads([&](StateId from, std::optional<SymbolId> top) {
            if (!top || from == goal_) return;
            is_whole_ = is_whole_ && builder_.problem().rule_count() < rule_limit;
            if (is_whole_) add_rules(from, *top);
        });
        builder_.problem().target = ConfigSet::starting_with({goal_, {}});
    }

    [[nodiscard]] bool is_whole() const { return is_whole_; }
    [[nodiscard]] bool has_goal() const { return has_goal_; }

    Reduction finish() {
        Reduction product = builder_.finish();
        for (std::size_t at = 0; at < symbols_.size(); ++at) {
            const SymbolId symbol = symbols_[make_id<SymbolId>(at)].first;
            product.symbol_origins.push_back(
                symbol == heads_->system().bottom() ? std::nullopt : std::optional{symbol});
        }
        return product;
    }

private:
    static constexpr Tag goal_tag = 1;

    SymbolId symbol_for(SymbolId symbol, Context context) {
        const SymbolId id = symbols_.id_of({symbol, context});
        builder_.problem().symbols.intern_numerals(symbols_.size());
        return id;
    }

    void add_rules(StateId from, SymbolId top) {
        const auto [symbol, context] = symbols_[top];
        const HeadId head = heads_->head(builder_.control(from).origin, symbol);
        const auto add = [&](StateId to, std::span<const SymbolId> right, RuleId origin) {
            builder_.add_rule({from, {&top, 1}, to, right},
                              origin == no_rule ? std::nullopt : std::optional{origin},
                              {.weight = origin == no_rule ? free_weight_ : unit_weight});
        };
        if (!heads_->is_inner(head)) {
            if ((operands_->right(head, context) & lane_) != 0) {
                has_goal_ = true;
                add(goal_, {&top, 1}, no_rule);
                return;
            }
            if ((operands_->left(head, context) & lane_) == 0) return;
        }
        const UnitSystem& system = heads_->system();
        for (const Move& move : heads_->moves(head)) {
            if (move.pops()) {
                add(builder_.state({system.states(system.returns_of(symbol))[move.exit]}), {},
                    move.origin);
                continue;
            }
            const StateId to = builder_.state({heads_->state(move.to)});
            if (move.site == CallSite::none) {
                add(to, std::array{symbol_for(heads_->top(move.to), context)}, move.origin);
                continue;
            }
            add(to,
                std::array{
                    symbol_for(heads_->top(move.to), operands_->push(context, move.site, lane_)),
                    symbol_for(heads_->below(move.site), context)},
                move.origin);
        }
    }

    Connective* operands_;
    Heads* heads_;
    Lanes lane_;
    ProductBuilder builder_;
    WeightId free_weight_;
    StateId goal_;
    detail::Numbering<SymbolId, std::pair<SymbolId, Context>> symbols_;
    bool is_whole_ = true;
    bool has_goal_ = false;
};

/// A shortest run, unless that costs far more than building the product did.
std::optional<Witness> short_run(const Problem& product, const Budget& budget) {
    constexpr std::uint64_t least_work = 1U << 18U;
    constexpr std::uint64_t work_for_a_rule = 32;
    Budget limited = budget;
    limited.work_limit = std::min(budget.work_limit.value_or(endless_turn),
                                  least_work + (work_for_a_rule * product.rule_count()));
    pds::Answer answer = solve(product, {.objective = Objective::shortest, .budget = limited});
    if (answer.reason) answer = solve(product, {.budget = budget}).or_throw();
    return std::move(answer.witness);
}

std::optional<Lasso> any_endless_run(const Reduction& product, const Budget& budget) {
    const TemporalAnswer answer = check_never(product.problem, Buchi::universal(),
                                              {.infinite_runs_only = true, .budget = budget});
    if (answer.reason) throw Stopped{*answer.reason};
    if (!answer.counterexample) return std::nullopt;
    Witness loop = answer.counterexample->loop;
    loop.start = answer.counterexample->stem.start;  // lift() needs one
    loop = product.lift(loop);
    loop.start = {};
    return Lasso{product.lift(answer.counterexample->stem), std::move(loop)};
}

bool is_stuck(const Problem& problem, const Configuration& configuration) {
    Replay replay{configuration};
    bool has_moved = false;
    problem.for_each_rule(
        [&](RuleId rule) { has_moved = has_moved || replay.apply(problem.rule(rule)); });
    return !has_moved;
}

void find_run(const Until& until, Lanes lane, const Configuration& start, const Budget& budget,
              Evidence& evidence) {
    constexpr std::size_t first_limit = 4096;
    constexpr std::size_t growth = 8;
    const UnitSystem& system = until.heads().system();
    for (std::size_t limit = first_limit;; limit *= growth) {
        UntilProduct built{until, lane, start, limit};
        const Reduction product = built.finish();
        const std::optional<Witness> run =
            built.has_goal() ? short_run(product.problem, budget) : std::nullopt;
        if (run) {
            evidence.lasso.stem = product.lift(*run);
            evidence.is_endless = until.is_weak() &&
                                  is_stuck(system.problem(), evidence.lasso.stem.end(
                                                                 system.problem(), system.depth()));
            return;
        }
        if (auto lasso = until.is_weak() ? any_endless_run(product, budget) : std::nullopt) {
            evidence.lasso = std::move(*lasso);
            evidence.is_endless = true;
            return;
        }
        if (built.is_whole()) throw std::logic_error{"an until that holds has no run"};
    }
}

/// A step to where `wanted` holds. With none, the start is stuck and is that place itself.
void find_step(Literal wanted, Lanes lane, const Configuration& start, Evidence& evidence) {
    const Problem& problem = wanted.evaluator->heads().system().problem();
    Witness& run = evidence.lasso.stem;
    run.start = start;
    evidence.is_endless = true;
    Replay replay{start};
    problem.for_each_rule([&](RuleId rule) {
        if (!evidence.is_endless || !replay.apply(problem.rule(rule))) return;
        if (!wanted.holds_in(std::exchange(replay, Replay{start}).configuration(), lane)) return;
        run.add_part(std::array{Witness::Item{rule}});
        evidence.is_endless = false;
    });
    if (evidence.is_endless) run.add_part({});
}

bool is_existential(Operator op) {
    return op == Operator::ex || op == Operator::ef || op == Operator::eg || op == Operator::eu ||
           op == Operator::er;
}

class Descent {
public:
    Descent(const Formula& formula, std::span<const Literal> literals, Lanes lane,
            const Configuration& start)
        : formula_(&formula), literals_(literals), lane_(lane), start_(&start) {}

    /// A quantified subformula that a run can show to have its value, and that settles the value of
    /// `part` alone or with what the start shows.
    std::optional<Subformula> find(Subformula part, bool holds) {
        const Formula::Node& node = (*formula_)[part];
        if (!is_temporal(part) || !seen_.insert(index(part)).second) return std::nullopt;
        if (node.op == Operator::negation) return find(node.left, !holds);
        if (node.op >= Operator::ex)
            return is_existential(node.op) == holds ? std::optional{part} : std::nullopt;

        for (const bool is_left : {true, false}) {
            const Subformula operand = is_left ? node.left : node.right;
            if (!is_temporal(operand)) continue;
            const bool value = literals_[index(operand)].holds_in(*start_, lane_);
            const bool supports = value != (is_left && node.op == Operator::implication);
            const bool is_enough =
                holds != (node.op == Operator::conjunction) && node.op != Operator::equivalence;
            if (is_enough ? supports != holds : is_temporal(is_left ? node.right : node.left))
                continue;
            if (const std::optional<Subformula> found = find(operand, value)) return found;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_temporal(Subformula part) const {
        return literals_[index(part)].evaluator->has_contexts();
    }

    const Formula* formula_;
    std::span<const Literal> literals_;
    Lanes lane_;
    const Configuration* start_;
    detail::PairSet seen_;
};

}  // namespace

std::optional<Evidence> find_evidence(const Formula& formula, std::span<const Literal> literals,
                                      Lanes lane, const Configuration& start, bool holds,
                                      const Budget& budget) {
    const std::optional<Subformula> quantified =
        Descent{formula, literals, lane, start}.find(formula.whole(), holds);
    if (!quantified) return std::nullopt;
    const Formula::Node& node = formula[*quantified];
    Evidence evidence{.quantified = *quantified, .operand_holds = is_existential(node.op)};
    if (node.op == Operator::ex || node.op == Operator::ax) {
        const Literal operand = literals[index(node.left)];
        find_step(evidence.operand_holds ? operand : !operand, lane, start, evidence);
    } else {
        find_run(static_cast<const Until&>(*literals[index(*quantified)].evaluator), lane, start,
                 budget, evidence);
    }
    const bool is_about_right = node.op == Operator::eu || node.op == Operator::ar ||
                                (operand_count(node.op) == 2 && evidence.is_endless);
    evidence.operand = is_about_right ? node.right : node.left;
    return evidence;
}

}  // namespace pds::ctl
