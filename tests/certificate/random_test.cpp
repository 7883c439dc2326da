// Certificates of random problems: all true ones are accepted, and no false one is.
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "pds/certificate.hpp"
#include "pds/solve.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace pds::testing {
namespace {

Problem varied_problem(std::uint64_t seed) {
    constexpr std::array weights{Weights::unit, Weights::non_negative, Weights::any_sign,
                                 Weights::vectors};
    return random_problem(seed, {.weights = weights.at(seed % 4), .reversible = seed % 5 == 0});
}

std::string certificate_of(const Problem& problem, const Answer& answer) {
    std::string text;
    write_certificate(problem, answer, string_sink(text));
    return text;
}

std::vector<Options> ways_to_solve(const Problem& problem) {
    std::vector<Options> ways;
    for (const Engine engine :
         {Engine::automatic, Engine::post, Engine::pre, Engine::dual, Engine::grammar})
        ways.push_back({.engine = engine});
    ways.push_back({.engine = Engine::bfs, .budget = {.memory_limit = 20'000}});
    if (!find_one_way_rule(problem)) ways.push_back({.engine = Engine::fold});
    ways.push_back({.objective = Objective::shortest});
    if (problem.weight_width() == 1) ways.push_back({.objective = Objective::longest});
    for (Options& way : ways) way.want_invariant = true;
    return ways;
}

TEST(Certificates, ProveEveryEnginesAnswerToRandomProblems) {
    for (std::uint64_t seed = 0; seed < rounds(4000); ++seed) {
        const Problem problem = varied_problem(seed);
        const bool reachable = oracle_reaches(problem);
        for (const Options& way : ways_to_solve(problem)) {
            const Answer answer = solve(problem, way);
            if (way.engine == Engine::bfs && answer.verdict == Verdict::unknown) continue;
            const std::string text = certificate_of(problem, answer);
            const CertificateCheck check = check_certificate(problem, {"proof", text});
            ASSERT_TRUE(!check.fault && check.claims_reachable == reachable)
                << "seed " << seed << ", " << to_string(way.engine) << ": "
                << check.fault.value_or("wrong verdict") << '\n'
                << dump(problem) << text;
        }
    }
}

/// The same problem less some rules, and with others or with another set.
Problem changed(const Problem& problem, Dice& dice) {
    Problem other;
    other.states = problem.states;
    other.symbols = problem.symbols;
    if (dice.one_in(4)) other.symbols.intern("new");
    other.initial = dice.one_in(4) ? random_set(other, dice) : problem.initial;
    other.target = dice.one_in(4) ? random_set(other, dice) : problem.target;
    for (std::size_t position = problem.rule_count(); position-- > 0;) {
        const RuleId id = rule_at(position);
        Rule rule = problem.rule(id);
        if (dice.one_in(8)) continue;
        if (dice.one_in(8)) rule.to = make_id<StateId>(dice.below(other.states.size()));
        if (dice.one_in(8)) std::swap(rule.left, rule.right);
        if (dice.one_in(8)) rule.wildcard = make_id<Wildcard>(dice.below(3));
        other.add_rule(rule, {.two_way = problem.is_two_way(id) && rule.wildcard != Wildcard::drop,
                              .weight = other.add_weight(problem.weight(id))});
    }
    return other;
}

/// Drops a line or a word, or changes a digit, a symbol or the direction.
std::string mutated(std::string text, Dice& dice) {
    const std::size_t at = text.find('\n') + dice.below(text.size() - text.find('\n'));
    const auto overwrite_next = [&](std::string_view kind) {
        if (const std::size_t found = text.find_first_of(kind, at); found != std::string::npos)
            text[found] = kind[dice.below(kind.size())];
    };
    const auto drop_next = [&](char first, const char* ends) {
        if (const std::size_t found = text.find(first, at); found != std::string::npos)
            text.erase(found, text.find_first_of(ends, found + 1) - found);
    };
    switch (dice.below(8)) {
        case 0:
            drop_next('\n', "\n");
            break;
        case 1:
            drop_next(' ', " \n");
            break;
        case 2:
            drop_next(',', ",\n");
            break;
        case 3:
            overwrite_next("ABC");
            break;
        case 4:
            if (const std::size_t found = text.find("forward"); found != std::string::npos)
                text.replace(found, 3, "back");
            break;
        default:
            overwrite_next("0123456789");
    }
    return text;
}

/// The certificates are for problems near the one checked, so that a false claim has a nearly
/// right proof, and a mutation may mend the one flaw that a sound checker sees.
TEST(Certificates, AreAcceptedAfterAChangeOnlyIfStillTrue) {
    std::size_t accepted = 0;
    std::size_t false_claims = 0;
    for (std::uint64_t seed = 0; seed < rounds(3000); ++seed) {
        const Problem problem = varied_problem(seed);
        const std::vector<Options> ways = ways_to_solve(problem);
        const std::string original = certificate_of(problem, solve(problem, ways[seed % 3]));
        Dice dice{seed};
        for (int change = 0; change < 4; ++change) {
            const Problem other = changed(problem, dice);
            const bool reachable = oracle_reaches(other);
            for (int mutation = 0; mutation < 6; ++mutation) {
                const std::string text = mutation == 0 ? original : mutated(original, dice);
                try {
                    const CertificateCheck check = check_certificate(other, {"proof", text});
                    ASSERT_TRUE(check.fault || check.claims_reachable == reachable)
                        << "seed " << seed << '\n'
                        << dump(other) << text;
                    accepted += check.fault ? 0 : 1;
                    false_claims += check.claims_reachable == reachable ? 0 : 1;
                } catch (const InputError&) {
                    ASSERT_NE(text, original);
                }
            }
        }
    }
    EXPECT_GT(accepted, rounds(3000));
    EXPECT_GT(false_claims, rounds(3000));
}

}  // namespace
}  // namespace pds::testing
