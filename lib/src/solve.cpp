// Chooses and chains the engines: first the verdict, then the best run or the invariant.

#include "pds/solve.hpp"

#include <array>
#include <utility>

#include "baseline/plain_search.hpp"
#include "baseline/triples.hpp"
#include "fold/meeting.hpp"
#include "saturate/invariant.hpp"
#include "support/sets.hpp"
#include "system.hpp"
#include "trace/shorten.hpp"
#include "trace/tracer.hpp"
#include "weigh/best_run.hpp"

namespace pds {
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
    Solving(const System& system, const ConfigSet& initial, const ConfigSet& target,
            const Options& options, bool is_one_of_many, Answer& answer)
        : initial_(&initial),
          target_(&target),
          options_(&options),
          is_one_of_many_(is_one_of_many),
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

        if (reachable() && options_->objective != Objective::any && !answer_->witness) {
            phases_.begin("weigh");
            Course plain = course(nullptr);
            plain.is_reversible = answer_->engine == Engine::fold;
            accept(best_run(plain, options_->objective, meter_));
        }
        if (!reachable() && options_->want_invariant && !answer_->invariant)
            write_invariant(*race(course(folded_), meter_));
    }

private:
    [[nodiscard]] const Problem& problem() const { return system_->graph().problem(); }
    [[nodiscard]] bool reachable() const { return answer_->verdict == Verdict::reachable; }
    [[nodiscard]] bool wants_any_witness() const {
        return reachable() && options_->want_witness && options_->objective == Objective::any;
    }

    const Query& query() {
        return query_ ? *query_ : query_.emplace(system_->graph(), *initial_, *target_);
    }

    Course course(const FoldedGraph* folded) {
        std::optional<Direction> direction;
        if (options_->engine == Engine::post) direction = Direction::forward;
        if (options_->engine == Engine::pre) direction = Direction::backward;
        return {system_, folded, &query(), direction, Until::sink_is_reached, is_one_of_many_};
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
        const auto saturation = race(course(folded_), meter_);
        decide(saturation->reached_sink());
        if (answer_->engine == Engine::automatic)
            answer_->engine = saturation->graph().is_forward() ? Engine::post : Engine::pre;
        if (!reachable() && options_->want_invariant) write_invariant(*saturation);
        if (!wants_any_witness()) return;
        phases_.begin("witness");
        answer_->witness = shortened(trace(*saturation, meter_), problem(), *target_);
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

    void write_invariant(const Saturation<BitFacts>& saturation) {
        phases_.begin("invariant");
        answer_->invariant = to_automaton(saturation, meter_);
    }

    const ConfigSet* initial_;
    const ConfigSet* target_;
    const Options* options_;
    bool is_one_of_many_;
    Answer* answer_;
    Meter meter_;
    PhaseLog phases_;
    const Compiled* system_ = nullptr;
    const FoldedGraph* folded_ = nullptr;
    std::optional<Query> query_;
};

Answer answer_question(const System& system, const ConfigSet& initial, const ConfigSet& target,
                       const Options& options, bool is_one_of_many) {
    check_options(system.problem(), options);
    Answer answer{.engine = options.engine};
    const std::optional<StopReason> reason = run_to_limit(
        [&] { Solving{system, initial, target, options, is_one_of_many, answer}.run(); });
    if (!reason) return answer;
    return {.engine = options.engine, .reason = reason, .phases = std::move(answer.phases)};
}

}  // namespace

std::string_view to_string(Engine engine) {
    constexpr std::array<std::string_view, 7> names{"auto", "fold",    "post", "pre",
                                                    "dual", "grammar", "bfs"};
    return names.at(index(engine));
}

Solver::Solver(const Problem& problem) : system_(std::make_shared<System>(problem)) {}

Answer Solver::solve(const ConfigSet& initial, const ConfigSet& target,
                     const Options& options) const {
    if (system_->is_stale()) throw Error{"the problem has changed since its Solver was made"};
    return answer_question(*system_, initial, target, options, true);
}

Answer solve(const Problem& problem, const Options& options) {
    const ConfigSet& initial = initial_of(problem);
    return answer_question(System{problem}, initial, target_of(problem), options, false);
}

std::optional<RuleId> find_one_way_rule(const Problem& problem) {
    Meter meter;
    return System{problem}.as_posed(meter).mirrors(meter).first_one_way();
}

}  // namespace pds
