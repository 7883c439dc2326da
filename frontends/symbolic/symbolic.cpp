#include "symbolic/symbolic.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "support/metering.hpp"
#include "symbolic/decisions.hpp"
#include "symbolic/executor.hpp"
#include "symbolic/order.hpp"
#include "symbolic/slice.hpp"

namespace pds::program::detail {
namespace {

/// The orders that are tried when the first takes long.
constexpr std::array rival_interleavings{Interleaving::all, Interleaving::none};

/// Fills in a Finding, whose last phase ends with the solver.
class Solver {
public:
    Solver(const Program& program, const SolveOptions& options, const Tuning& tuning,
           Finding& finding)
        : options_(options),
          tuning_(tuning),
          finding_(finding),
          meter_(options.budget),
          phases_(meter_, finding.phases) {
        phases_.begin("encode");
        machine_.emplace(program, meter_);
        phases_.begin("slice");
    }

    void solve(const Predicate& target) {
        prepare(unfold(*machine_, target, meter_));
        phases_.begin("abstract");
        if (slice_.bits.size() >= tuning_.least_to_abstract &&
            std::ranges::any_of(slice_.abstractions,
                                [&](std::size_t count) { return refutes(count); }))
            finding_.verdict = Verdict::unreachable;
        else
            decide<GoalDecision>();
    }

    void check(const Buchi& bad, const std::vector<Proposition>& meanings) {
        prepare(unfold(*machine_, bad, meanings, options_.infinite_runs_only, meter_));
        decide<CycleDecision>();
    }

private:
    struct Plan {
        Space* space;
        std::span<const Bit> bits;
        std::size_t closure_size;
        bool wants_run;
    };

    /// A decision from its beginning, in one turn.
    template <typename Decision>
    struct Attempt {
        std::optional<Flow> flow;
        std::optional<Decision> decision;
        std::optional<bool> answer;

        Attempt(Solver& solver, const Plan& plan, std::uint64_t work) {
            plan.space->manager.take_turn(work, [&] {
                flow.emplace(solver.graph_, *solver.machine_, *plan.space, plan.bits,
                             solver.tuning_, plan.closure_size);
                decision.emplace(*flow, solver.tuning_, plan.wants_run);
                while (!answer) answer = decision->round();
            });
        }
    };

    void prepare(Graph graph) {
        graph_ = std::move(graph);
        reduce(graph_, machine_->circuit, meter_);
        slice_ = slice(graph_, *machine_, meter_);
        if (slice_.bits.size() > max_tracked_bits)
            throw TooManyBits{"the answer depends on more bits than the limit of 10,000"};
        phases_.begin("order");
        const Terms& terms = machine_->program.terms;
        for (std::size_t at = 0; at < terms.variable_count(); ++at)
            if (terms[make_id<VariableId>(at)].type.cell_bits() > 1) untried_ = rival_interleavings;
        manager_.emplace((1 + untried_.size()) * levels_per_space(), tuning_.first_nodes, meter_);
        add_space(Interleaving::related);
    }

    [[nodiscard]] std::size_t levels_per_space() const { return copy_count * slice_.bits.size(); }

    void add_space(Interleaving interleaving) {
        Order order = choose_order(*machine_, slice_.bits, interleaving, meter_);
        if (std::ranges::any_of(spaces_,
                                [&](const Space& old) { return old.order().bits == order.bits; }))
            return;
        spaces_.emplace_back(*manager_, std::move(order),
                             make_id<Level>(spaces_.size() * levels_per_space()));
    }

    /// Whether the goal is out of reach even if all but so many bits are arbitrary (Kurshan's
    /// localisation reduction).
    bool refutes(std::size_t bit_count) {
        const std::uint64_t work =
            tuning_.abstraction_work * graph_.regions.size() / slice_.abstractions.size();
        const Plan coarse{&spaces_.front(), std::span{slice_.bits}.first(bit_count),
                          tuning_.block_size, false};
        return Attempt<GoalDecision>{*this, coarse, work}.answer == false;
    }

    /// A plan that suits a program is often exponentially better than one that does not, so the
    /// first has rivals. They get a small part of the work, at each fourfold of it.
    template <typename Decision>
    void decide() {
        phases_.begin("relate");
        std::optional<Flow> flow;
        const auto relate = [&] {
            flow.emplace(graph_, *machine_, spaces_.front(), slice_.bits, tuning_,
                         tuning_.block_size);
        };
        // Even large relations rarely take this long, so here the rivals get a large part.
        if (untried_.empty()) relate();
        for (std::uint64_t turn = 2 * tuning_.first_rivalry; !flow; turn = (4 * turn) + 1)
            if (!manager_->take_turn(turn, relate) && decide_by_rival<Decision>(turn / 2, false))
                return;

        phases_.begin("search");
        Decision decision{*flow, tuning_, options_.want_run};
        std::optional<bool> answer = decision.round();
        for (std::uint64_t due = tuning_.first_rivalry; !answer; answer = decision.round()) {
            const std::uint64_t work = manager_->work();
            if (work < due) continue;
            if (decide_by_rival<Decision>(work / tuning_.work_per_rival_work,
                                          flow->has_open_loop()))
                return;
            due = 4 * work;
        }
        conclude(decision, *answer);
    }

    /// Each other order gets `work`, and so does the first if it may close a loop with more room.
    template <typename Decision>
    bool decide_by_rival(std::uint64_t work, bool has_open_loop) {
        for (const Interleaving interleaving : std::exchange(untried_, {})) add_space(interleaving);
        for (Space& space : spaces_) {
            const bool is_first = &space == &spaces_.front();
            if (is_first && !has_open_loop) continue;
            const Plan plan{&space, slice_.bits,
                            is_first ? tuning_.closure_size : tuning_.block_size,
                            options_.want_run};
            const Attempt<Decision> rival{*this, plan, work};
            if (!rival.answer) continue;
            conclude(*rival.decision, *rival.answer);
            return true;
        }
        return false;
    }

    template <typename Decision>
    void conclude(const Decision& decision, bool is_found) {
        finding_.verdict = is_found ? Verdict::reachable : Verdict::unreachable;
        if (!is_found || !options_.want_run) return;
        phases_.begin("trace");
        try {
            finding_.run = decision.run(meter_);
        } catch (const RunTooLong&) {
            finding_.run.reset();
        }
    }

    const SolveOptions& options_;
    const Tuning& tuning_;
    Finding& finding_;
    Meter meter_;
    std::optional<Machine> machine_;
    Graph graph_;
    Slice slice_;
    std::optional<BddManager> manager_;
    std::deque<Space> spaces_;  // the first order, and then its rivals
    std::span<const Interleaving> untried_;
    pds::detail::PhaseLog phases_;
};

}  // namespace

Finding solve_symbolically(const Program& program, const Predicate& target,
                           const SolveOptions& options, const Tuning& tuning) {
    Finding finding{.route = Route::symbolic};
    Solver{program, options, tuning, finding}.solve(target);
    return finding;
}

Finding check_symbolically(const Program& program, const Buchi& bad,
                           const std::vector<Proposition>& meanings, const SolveOptions& options,
                           const Tuning& tuning) {
    Finding finding{.route = Route::symbolic};
    Solver{program, options, tuning, finding}.check(bad, meanings);
    return finding;
}

}  // namespace pds::program::detail

bool pds::program::has_symbolic_route() {
    return true;
}
