// Chooses and chains the engines: first the verdict, then the best run or the invariant.

#include "pds/solve.hpp"

#include <array>
#include <utility>

#include "baseline/plain_search.hpp"
#include "baseline/triples.hpp"
#include "closure/automaton.hpp"
#include "closure/closure_cache.hpp"
#include "closure/product_runs.hpp"
#include "compile/compiled_system.hpp"
#include "fold/meeting.hpp"
#include "graph/compact_set.hpp"
#include "saturate/reach.hpp"
#include "saturate/tracer.hpp"
#include "trace/shorten.hpp"
#include "weigh/best_run.hpp"

namespace pds {
namespace detail {

struct SolverState {
    explicit SolverState(const Problem& problem)
        : system(std::make_shared<const Compilations>(problem)), closures(system) {}

    std::shared_ptr<const Compilations> system;
    ClosureCache closures;
};

namespace {

void check_options(const Problem& problem, const Options& options) {
    if (options.objective == Objective::longest && problem.weight_width() > 1)
        throw Error{"the longest run is not defined for vector weights"};
    if (options.engine != Engine::bfs) return;
    if (options.objective == Objective::longest)
        throw Error{"the bfs engine cannot find a longest run; use another engine"};
    if (options.objective == Objective::shortest && problem.has_negative_weight())
        throw Error{"the bfs engine cannot minimise negative weights; use another engine"};
}

/// One question on its way through the engines.
class Solving {
public:
    Solving(const Compilations& system, const ConfigSet& initial, const ConfigSet& target,
            const Options& options, const Repeats* repeats, Answer& answer)
        : shared_initial_(compacted(initial)),
          shared_target_(compacted(target)),
          initial_(shared_initial_ ? &*shared_initial_ : &initial),
          target_(shared_target_ ? &*shared_target_ : &target),
          options_(&options),
          repeats_(repeats),
          answer_(&answer),
          meter_(options.budget),
          phases_(meter_, answer.phases) {
        phases_.begin("compile");
        system_ = &system.from(initial, meter_);
    }

    void run() {
        if (options_->engine == Engine::grammar)
            decide_by_grammar();
        else if (options_->engine == Engine::bfs)
            decide_by_plain_search();
        else
            decide_on_graph();

        if (!reachable() && options_->want_invariant && !answer_->invariant)
            write_invariant(*reach(setup(folded_), meter_).saturation);
    }

private:
    [[nodiscard]] const Problem& problem() const { return system_->graph().problem(); }
    [[nodiscard]] bool reachable() const { return answer_->verdict == Verdict::reachable; }
    [[nodiscard]] bool wants_any_witness() const { return reachable() && needs_run(); }
    [[nodiscard]] bool needs_run() const {
        if (options_->objective == Objective::any) return options_->want_witness;
        return !goes_cheapest_first();  // it may show that there is no best run
    }
    [[nodiscard]] bool goes_cheapest_first() const {
        return options_->objective == Objective::shortest && !problem().has_negative_weight();
    }

    const Query& query() {
        return query_ ? *query_ : query_.emplace(system_->graph(), *initial_, *target_);
    }

    [[nodiscard]] std::optional<Direction> only_direction() const {
        if (options_->engine == Engine::post) return Direction::forward;
        if (options_->engine == Engine::pre) return Direction::backward;
        return std::nullopt;
    }

    SearchSetup setup(const FoldedGraph* folded) {
        return {system_,
                folded,
                &query(),
                only_direction(),
                Until::sink_is_reached,
                repeats_ != nullptr};
    }

    void note_direction(Direction direction) {
        quicker_direction_ = direction;
        if (answer_->engine == Engine::automatic)
            answer_->engine = direction == Direction::forward ? Engine::post : Engine::pre;
    }

    /// Reads the answer off a closure that other questions share, if there is one, and if that
    /// takes less work than the closure did.
    bool decide_by_closure(bool with_costs) {
        if (repeats_ == nullptr) return false;
        const auto closure = repeats_->closure(only_direction(), with_costs, meter_);
        if (!closure) return false;
        const Direction direction = closure->graph().direction();
        const ConfigSet& other_end = direction == Direction::forward ? *target_ : *initial_;
        return ends_within(closure->work() + other_end.edges().size(), meter_, [&](Meter& meter) {
            const SetProduct product{*closure, other_end, Explore::for_one_run, meter};
            const ProductRuns runs{product, meter};
            decide(runs.best().has_value());
            if (with_costs)
                answer_->witness = runs.witness(runs.best().value(), meter);
            else if (wants_any_witness())
                answer_->witness =
                    shortened(runs.witness(*runs.best(), meter), problem(), *target_);
            note_direction(direction);
        });
    }

    void find_best_run() {
        phases_.begin("weigh");
        if (goes_cheapest_first()) {
            if (decide_by_closure(true)) return;
        } else if (can_be_pumped(answer_->witness.value(), *system_, options_->objective, meter_)) {
            answer_->unbounded = true;
            return;
        }
        SearchSetup plain = setup(nullptr);
        plain.favourite = quicker_direction_;
        // Equations need a whole saturation, and a reversible system has the same one both ways.
        if (answer_->engine == Engine::fold && !goes_cheapest_first())
            plain.direction = Direction::forward;
        accept(best_run(plain, options_->objective, meter_));
    }

    void decide(bool is_reachable) {
        answer_->verdict = is_reachable ? Verdict::reachable : Verdict::unreachable;
    }

    void accept(Extreme best) {
        answer_->witness = std::move(best.witness);
        answer_->unbounded = best.unbounded;
    }

    void decide_on_graph() {
        if (options_->engine == Engine::automatic || options_->engine == Engine::fold) fold();
        const bool all_folded =
            folded_ != nullptr && folded_->mirrors().foldable_count() == problem().rule_count();
        if (!all_folded || !decide_by_meeting()) decide_by_saturation();
        if (reachable() && options_->objective != Objective::any) find_best_run();
    }

    void fold() {
        phases_.begin("fold");
        const std::optional<RuleId> one_way = system_->mirrors(meter_).first_one_way();
        if (one_way && options_->engine == Engine::fold) {
            const std::uint32_t line = problem().line(*one_way);
            throw Error{"the fold engine needs a reversible system, but the one-way rule " +
                        problem().describe(*one_way) +
                        (line == 0 ? "" : " on line " + std::to_string(line)) + " has no mirror"};
        }
        if (!one_way) answer_->engine = Engine::fold;
        folded_ = system_->folded_if_worthwhile(meter_);
    }

    bool decide_by_meeting() {
        const Meeting meeting{*folded_, *initial_, *target_, meter_};
        if (meeting.gave_up()) return false;
        decide(meeting.found());
        if (wants_any_witness()) {
            phases_.begin("witness");
            answer_->witness = shortened(meeting.witness(), problem(), *target_);
        }
        return true;
    }

    void decide_by_saturation() {
        phases_.begin("saturate");
        if (decide_by_closure(false)) return;
        const auto [is_reachable, saturation, opposite] =
            reach(setup(folded_), meter_, {needs_run(), options_->want_invariant});
        decide(is_reachable);
        if (saturation) note_direction(saturation->graph().direction());
        if (answer_->engine == Engine::automatic) answer_->engine = Engine::dual;
        if (!reachable() && options_->want_invariant) write_invariant(*saturation);
        if (!wants_any_witness()) return;
        phases_.begin("witness");
        answer_->witness =
            shortened(trace(*saturation, meter_, opposite.get()), problem(), *target_);
    }

    void decide_by_grammar() {
        phases_.begin("grammar");
        Triples triples{query(), meter_};
        std::optional<Extreme> best =
            find_extreme(triples.derivations(), problem(), options_->objective, meter_);
        decide(best.has_value());
        if (best) accept(std::move(*best));
    }

    void decide_by_plain_search() {
        phases_.begin("search");
        const SearchGraph graph{*system_, nullptr, query(), Direction::forward};
        answer_->witness = plain_search(graph, options_->objective, meter_);
        decide(answer_->witness.has_value());
    }

    void write_invariant(const SearchRecord& saturation) {
        phases_.begin("invariant");
        answer_->invariant = to_automaton(saturation, GivenStarts::left_out, meter_);
    }

    std::optional<ConfigSet> shared_initial_;
    std::optional<ConfigSet> shared_target_;
    const ConfigSet* initial_;
    const ConfigSet* target_;
    const Options* options_;
    const Repeats* repeats_;  // null for a question that is asked alone
    Answer* answer_;
    Meter meter_;
    PhaseLog phases_;
    const CompiledSystem* system_ = nullptr;
    const FoldedGraph* folded_ = nullptr;
    std::optional<Query> query_;
    Direction quicker_direction_ = Direction::forward;
};

Answer answer_question(const Compilations& system, const ConfigSet& initial,
                       const ConfigSet& target, const Options& options, const Repeats* repeats) {
    system.check_is_current();
    check_options(system.problem(), options);
    Answer answer{.engine = options.engine};
    const std::optional<StopReason> reason =
        run_to_limit([&] { Solving{system, initial, target, options, repeats, answer}.run(); });
    if (!reason) return answer;
    return {.engine = options.engine, .reason = reason, .phases = std::move(answer.phases)};
}

}  // namespace
}  // namespace detail

std::string_view to_string(Engine engine) {
    constexpr std::array<std::string_view, 7> names{"auto", "fold",    "post", "pre",
                                                    "dual", "grammar", "bfs"};
    return names.at(index(engine));
}

Solver::Solver(const Problem& problem) : state_(std::make_shared<detail::SolverState>(problem)) {}

Answer Solver::solve(const ConfigSet& initial, const ConfigSet& target,
                     const Options& options) const {
    state_->system->problem().validate(initial);
    state_->system->problem().validate(target);
    const detail::Repeats repeats = state_->closures.note({&initial, &target});
    return detail::answer_question(*state_->system, initial, target, options, &repeats);
}

Answer Solver::solve(const Options& options) const {
    const Problem& problem = state_->system->problem();
    const ConfigSet& initial = problem.initial_set();
    return detail::answer_question(*state_->system, initial, problem.target_set(), options,
                                   nullptr);
}

void Solver::expect(std::span<const Question> questions) {
    state_->closures.expect(questions);
}

std::optional<RuleId> Solver::one_way_rule() const {
    Meter meter;
    return state_->system->as_posed(meter).mirrors(meter).first_one_way();
}

Answer solve(const Problem& problem, const Options& options) {
    return Solver{problem}.solve(options);
}

std::optional<RuleId> find_one_way_rule(const Problem& problem) {
    return Solver{problem}.one_way_rule();
}

}  // namespace pds
