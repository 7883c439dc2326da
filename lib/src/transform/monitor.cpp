// A violation is a run of the product of the system and the monitor to a state in which the monitor
// is in its target. To tell violations apart, such a state also holds the rule that led into it.

#include "pds/monitor.hpp"

#include <map>
#include <utility>

#include "pds/propositions.hpp"
#include "pds/reduction.hpp"
#include "pds/sets.hpp"
#include "support/lazy.hpp"
#include "transform/label_automaton.hpp"
#include "transform/rules.hpp"

namespace pds {

struct detail::MonitorProduct {
    /// What a tag stands for.
    struct Watch {
        StateId monitor_state{};
        bool is_broken = false;
        std::optional<RuleId> culprit;

        friend auto operator<=>(const Watch&, const Watch&) = default;
    };

    [[nodiscard]] const Watch& watch(StateId state) const {
        return watches[reduction.controls[index(state)].tag];
    }

    /// Steps of the product, in the system's rules.
    [[nodiscard]] std::vector<MonitoredStep> lift(const std::vector<NumberedStep>& steps) const {
        std::vector<MonitoredStep> lifted;
        for (const auto& [number, id] : steps) {
            const Rule rule = reduction.problem.rule(id);
            const StateId next = watch(rule.to).monitor_state;
            lifted.push_back({{number, reduction.lift(id).value()}});
            if (next != watch(rule.from).monitor_state) lifted.back().moves_monitor_to = next;
        }
        return lifted;
    }

    Reduction reduction;
    std::vector<Watch> watches;  // by tag
};

using detail::MonitorProduct;

namespace {

/// `moves` is as for explore_steps().
template <typename Moves>
void copy_possible_heads(ProductBuilder& builder, const Problem& system, Moves moves) {
    const detail::RuleIndex rules{
        detail::rules_by_state(system), [&system](RuleId rule) {
            return detail::RuleIndex::Key{detail::top_of(system.rule(rule))};
        }};
    const auto copy_rules = [&](StateId from, std::optional<SymbolId> top) {
        const Control here = builder.control(from);
        for (const detail::RuleIndex::Entry& entry : rules.leaving(here.origin, {top}))
            moves(here.tag, entry.rule, [&](Tag tag) {
                builder.copy_rule(entry.rule, from,
                                  builder.state({system.rule(entry.rule).to, tag}));
            });
    };
    builder.explore_heads(copy_rules,
                          [&](StateId from) { return rules.tops(builder.control(from).origin); });
}

}  // namespace

struct MonitoredSystem::Parts {
    enum class Culprits : bool { forgotten, kept };

    [[nodiscard]] std::shared_ptr<const MonitorProduct> build(Culprits culprits,
                                                              const Budget& budget) const;
    [[nodiscard]] const std::shared_ptr<const MonitorProduct>& product(const Budget& budget) const {
        return plain_product.get([&] { return build(Culprits::forgotten, budget); });
    }

    const Problem* system;
    const Problem* monitor;
    detail::LabelAutomaton automaton;
    std::optional<ConfigSet> end;
    detail::Lazy<std::shared_ptr<const MonitorProduct>> plain_product;
};

// Certificates rest on the product without culprits, so its names must stay as they are.
std::shared_ptr<const MonitorProduct> MonitoredSystem::Parts::build(Culprits culprits,
                                                                    const Budget& budget) const {
    const auto product = std::make_shared<MonitorProduct>();
    std::vector<MonitorProduct::Watch>& watches = product->watches;
    std::map<MonitorProduct::Watch, Tag> tags;
    const auto tag_of = [&](StateId state, std::optional<RuleId> culprit) {
        MonitorProduct::Watch watch{state, automaton.is_target(state)};
        if (watch.is_broken && culprits == Culprits::kept) watch.culprit = culprit;
        const auto [entry, is_new] = tags.try_emplace(watch, tags.size());
        if (is_new) watches.push_back(watch);
        return entry->second;
    };

    Meter meter{budget};
    meter.begin("product");
    ProductBuilder builder{*system, meter, [&](Control control) {
                               return (std::string{system->states[control.origin]} + '@')
                                   .append(monitor->states[watches[control.tag].monitor_state]);
                           }};
    std::vector<Tag> starts;
    for (const StateId state : automaton.starts()) starts.push_back(tag_of(state, std::nullopt));
    builder.start(system->initial_set(), starts);
    const auto moves = [&](Tag tag, RuleId rule, auto visit) {
        const MonitorProduct::Watch watch = watches[tag];
        if (watch.is_broken && !end) return;
        for (const StateId next : automaton.after(watch.monitor_state, system->label(rule)))
            visit(next == watch.monitor_state
                      ? tag
                      : tag_of(next, watch.is_broken ? watch.culprit : rule));
    };
    if (culprits == Culprits::kept && end) {
        // A whole copy of the system for each culprit would be quadratic.
        copy_possible_heads(builder, *system, moves);
    } else {
        const auto steps = detail::explore_steps(builder, *system, meter, moves);
        for (const auto& [rule, from, to] : steps.all()) builder.copy_rule(rule, from, to);
    }
    builder.problem().target = builder.lower(end.value_or(ConfigSet::everything()),
                                             [&](Tag tag) { return watches[tag].is_broken; });
    product->reduction = builder.finish();
    return product;
}

std::vector<MonitoredStep> MonitorAnswer::steps(Excerpt excerpt) const {
    if (!product_) return {};
    return product_->lift(numbered_steps(product_run_, excerpt));
}

std::vector<MonitoredStep> MonitorAnswer::brief_steps(Excerpt excerpt) const {
    if (!product_) return {};
    return product_->lift(pds::brief_steps(product_->reduction.problem, product_run_, excerpt));
}

MonitoredSystem::MonitoredSystem(const Problem& system, const Problem& monitor,
                                 std::optional<ConfigSet> end)
    // NOLINTNEXTLINE(modernize-make-shared): Clang 15 and older cannot make an aggregate that way
    : parts_(new Parts{&system, &monitor, detail::LabelAutomaton{monitor}, std::move(end)}) {
    system.validate(system.initial_set());
}

const Problem& MonitoredSystem::problem(const Budget& budget) const {
    return parts_->product(budget)->reduction.problem;
}

MonitorAnswer MonitoredSystem::lift(std::shared_ptr<const MonitorProduct> product, Answer answer) {
    MonitorAnswer lifted;
    static_cast<Answer&>(lifted) = std::move(answer);
    if (!lifted.witness) return lifted;
    lifted.product_run_ = *std::exchange(lifted.witness, product->reduction.lift(*lifted.witness));
    const auto breaks = [&product](RuleId id) {
        const Rule rule = product->reduction.problem.rule(id);
        return !product->watch(rule.from).is_broken && product->watch(rule.to).is_broken;
    };
    for (const auto& [number, id] : steps_where(lifted.product_run_, breaks, {1, true}))
        lifted.breaking_step = {number, product->reduction.lift(id).value()};
    lifted.product_ = std::move(product);
    return lifted;
}

MonitorAnswer MonitoredSystem::lift(Answer answer, const Budget& budget) const {
    MonitorAnswer lifted = lift(parts_->product(budget), std::move(answer));
    if (lifted.verdict != Verdict::unreachable) return lifted;
    const Problem& system = *parts_->system;
    const Options verdict_alone{.want_witness = false, .budget = budget};
    lifted.vacuous = is_empty(system, *system.initial) ||
                     (parts_->end &&
                      Solver{system}.solve(*system.initial, *parts_->end, verdict_alone).verdict ==
                          Verdict::unreachable);
    return lifted;
}

MonitorAnswer MonitoredSystem::check(const Options& options) const {
    if (options.engine == Engine::fold)
        throw Error{"the fold engine cannot run a monitor, since reading cannot be undone"};
    MonitorAnswer answer;
    answer.engine = options.engine;
    const std::optional<StopReason> reason = run_to_limit(
        [&] { answer = lift(solve(problem(options.budget), options), options.budget); });
    if (reason) answer.reason = reason;
    return answer;
}

void MonitoredSystem::for_each_violation(const std::function<void(const MonitorAnswer&)>& visit,
                                         const Options& options) const {
    const auto product = parts_->build(Parts::Culprits::kept, options.budget);
    const Problem& problem = product->reduction.problem;
    const ConfigSet stacks = problem.target->without_starts();
    std::map<std::optional<RuleId>, ConfigSet> targets;  // by culprit
    for (const auto& [state, node] : problem.target->starts())
        targets.try_emplace(product->watch(*state).culprit, stacks)
            .first->second.add_start(state, node);

    std::vector<Question> questions;
    questions.reserve(targets.size());
    for (const auto& [culprit, target] : targets) questions.push_back({&*problem.initial, &target});
    Solver solver{problem};
    solver.expect(questions);
    Options with_witness = options;
    with_witness.want_witness = true;
    with_witness.want_invariant = false;
    for (const Question& question : questions) {
        Answer answer = solver.solve(*question.initial, *question.target, with_witness).or_throw();
        if (answer.verdict == Verdict::reachable) visit(lift(product, std::move(answer)));
    }
}

std::vector<MonitoredSystem::NearMiss> MonitoredSystem::near_misses() const {
    const Problem& monitor = *parts_->monitor;
    const Names<> offered = labels_of(*parts_->system);
    Names<> unwatched;
    for (std::size_t at = 0; at < offered.size(); ++at)
        if (!parts_->automaton.reads(offered[at])) unwatched.intern(offered[at]);

    std::vector<NearMiss> misses;
    Names<> tried;
    for (std::size_t at = 0; at < monitor.rule_count(); ++at) {
        const std::string label = monitor.label(rule_at(at));
        if (label.empty() || offered.find(label) || tried.find(label)) continue;
        tried.intern(label);
        if (const std::string suggestion = did_you_mean(label, {unwatched}); !suggestion.empty())
            misses.push_back(
                {rule_at(at),
                 std::string{"no rule of the system has the label '"}.append(label).append(
                     "'" + suggestion)});
    }
    return misses;
}

}  // namespace pds
