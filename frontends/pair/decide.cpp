// Turns are measured in work, not in time, so that the answer is the same on every run.
#include "pds/maze/pair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "pair/beam.hpp"
#include "pair/in_turns.hpp"
#include "pair/refuter.hpp"
#include "pair/shortest.hpp"
#include "text/messages.hpp"

namespace pds::maze {
namespace pairing {
namespace {

// In pairs to expand. Each turn is twice as long as the one before.
constexpr std::uint64_t first_turn = 1U << 12U;
constexpr std::uint64_t between_news = 1U << 14U;
constexpr std::uint64_t first_merging = 1U << 16U;
constexpr std::uint64_t first_beam = 1U << 16U;
constexpr std::uint64_t largest_beam = 1U << 22U;
/// The solver's units of work that take about as long as a pair in each search.
constexpr std::uint64_t work_per_pair = 4;

/// The letters of the keys that can win a maze.
std::string last_keys(PositionGraph& graph) {
    std::string letters;
    for (const Arc& arc : graph.arcs(won, Direction::backward))
        if (!letters.ends_with(letter(arc.key))) letters += letter(arc.key);
    return letters;
}

std::string either_of(const std::string& letters) {
    std::string text;
    for (const char key : letters) (text += text.empty() ? "" : " or ") += key;
    return text;
}

class Decision {
public:
    Decision(std::span<const Board, 2> boards, const PairOptions& options, PairAnswer& answer)
        : boards_(boards),
          options_(options),
          answer_(answer),
          meter_(options.budget),
          product_(measure()) {}

    void run() {
        if (refute_by_one_maze() || (options_.finish == Finish::together && refute_by_last_key()))
            return;
        raise_bound(product_.estimate(product_.start(), Direction::forward));
        if (options_.finish == Finish::own_time) {
            offer(solve_in_turns(product_, product_.start()));
            if (!options_.shortest && !answer_.keys && solve_by_reversing()) return;
        }
        take_turns();
    }

private:
    Product measure() {
        meter_.begin("distances");
        return {boards_, options_.finish, meter_, options_.budget};
    }

    bool conclude(Verdict verdict, std::string reason = {}) {
        answer_.verdict = verdict;
        answer_.reason = std::move(reason);
        return true;
    }

    bool refute(Proof proof, std::string reason) {
        answer_.proof = proof;
        return conclude(Verdict::unreachable, std::move(reason));
    }

    bool refute_by_one_maze() {
        for (const std::size_t board : {0, 1}) {
            if (product_.distances(product_.start(), Direction::forward)[board] == unreachable)
                return refute(Proof::alone, boards_[board].name + " cannot be won even alone");
        }
        return false;
    }

    bool refute_by_last_key() {
        const Pair start = product_.start();
        if (start == both_won) return false;
        for (const std::size_t board : {0, 1}) {
            if (start[board] == won)
                return refute(Proof::last_key, boards_[board].name + " is won before any key");
        }
        const std::string first = last_keys(product_.graph(0));
        const std::string second = last_keys(product_.graph(1));
        if (first.find_first_of(second) != std::string::npos) return false;
        return refute(
            Proof::last_key,
            fmt::format("no key can be the last of both: {} is won only by {}, and {} only by {}",
                        boards_[0].name, either_of(first), boards_[1].name, either_of(second)));
    }

    bool solve_by_reversing() {
        for (const Board& board : boards_) {
            if (!board.game->one_way_moves().empty()) continue;
            return conclude(
                Verdict::reachable,
                fmt::format("each maze can be won alone, and {} is reversible; the keys "
                            "are past the limit of {}",
                            board.name, max_keys));
        }
        return false;
    }

    bool refute_by_exhaustion(const Search& search) {
        answer_.ran_dry = search.dry_end();
        if (!answer_.ran_dry) return false;
        const std::string pairs =
            text::counted(search.reached(*answer_.ran_dry), "pair") + " of positions";
        return refute(Proof::exhaustion,
                      answer_.ran_dry == Direction::forward
                          ? "from the start, keys lead to just " + pairs +
                                " where neither maze is lost, and the goal is not among them"
                          : "the goal can be reached from just " + pairs +
                                " that each maze can get to, and the start is not among them");
    }

    bool refute_by_abstraction(Refuter& refuter, std::uint64_t pairs) {
        answer_.refuted_by = refuter.run(pairs * work_per_pair);
        answer_.depth_passed = refuter.depth_passed();
        announce();
        if (!answer_.refuted_by) return false;
        const auto* lockstep = std::get_if<Lockstep>(&*answer_.refuted_by);
        const bool backward = lockstep != nullptr && lockstep->direction == Direction::backward;
        return refute(lockstep != nullptr ? Proof::lockstep : Proof::innermost,
                      fmt::format("the pushdown system that {}{} allows all that the mazes do, and "
                                  "cannot reach the {}",
                                  describe(*answer_.refuted_by, boards_),
                                  lockstep != nullptr ? "," : "", backward ? "start" : "goal"));
    }

    void take_turns() {
        ShortestSearch search{boards_, product_, meter_};
        std::uint64_t pairs = first_turn;
        if (!answer_.keys && settle_without_keys(search.exact(), pairs)) return;
        improve(first_beam);
        for (; options_.shortest && answer_.lower_bound < answer_.keys->size(); pairs *= 2) {
            if (pairs / 8 > first_beam && pairs / 8 <= largest_beam) improve(pairs / 8);
            if (pairs >= first_merging) search.try_merging();
            search.offer(*answer_.keys);
            advance(search, pairs);
        }
        conclude(Verdict::reachable);
    }

    /// Goes on until there is some solution, or else the matter is closed.
    bool settle_without_keys(Search& exact, std::uint64_t& pairs) {
        Search greedy{product_, product_.start(), Strategy::greedy, meter_};
        Refuter refuter{boards_, product_, meter_, options_.budget};
        for (;; pairs *= 2) {
            for (Search* search : {&greedy, &exact}) {
                advance(*search, pairs);
                if (answer_.keys) return false;
                if (refute_by_exhaustion(*search)) return true;
            }
            if (refute_by_abstraction(refuter, pairs)) return true;
            if (product_.estimate(product_.start(), Direction::forward) > max_keys)
                return conclude(Verdict::unknown, fmt::format("limit of {} keys", max_keys));
        }
    }

    template <typename AnySearch>
    void advance(AnySearch& search, std::uint64_t pairs) {
        meter_.begin("search");
        std::uint64_t done = 0;
        do {
            search.run(std::min(pairs, between_news));
            if (search.lower_bound() != unreachable) raise_bound(search.lower_bound());
            offer(search.best());
            done += between_news;
        } while (done < pairs && !search.finished());
    }

    void improve(std::uint64_t pairs) {
        const std::size_t to_beat = answer_.keys->size();
        if (to_beat > answer_.lower_bound)
            offer(beam_search(product_, product_.start(), pairs / to_beat, to_beat, meter_));
    }

    void offer(const std::optional<Keys>& keys) {
        if (!keys || (answer_.keys && answer_.keys->size() <= keys->size())) return;
        if (!replay(boards_, *keys, options_.finish).solved)
            throw std::logic_error{"the keys that were found do not solve the mazes"};
        answer_.keys = keys;
        announce();
    }

    void raise_bound(std::size_t keys) {
        if (keys <= answer_.lower_bound) return;
        answer_.lower_bound = keys;
        announce();
    }

    void announce() const {
        if (options_.on_news) options_.on_news(answer_);
    }

    std::span<const Board, 2> boards_;
    const PairOptions& options_;
    PairAnswer& answer_;
    Meter meter_;
    Product product_;
};

}  // namespace
}  // namespace pairing

std::string_view to_string(Proof proof) {
    constexpr std::array<std::string_view, 5> names{"alone", "last_key", "exhaustion", "innermost",
                                                    "lockstep"};
    return names[index(proof)];
}

PairAnswer solve_pair(std::span<const Board, 2> boards, const PairOptions& options) {
    PairAnswer answer;
    const std::optional<StopReason> limit =
        run_to_limit([&] { pairing::Decision{boards, options, answer}.run(); });
    if (!limit) return answer;
    answer.reason = to_string(*limit);
    if (answer.keys && (!options.shortest || answer.keys->size() == answer.lower_bound)) {
        answer.verdict = Verdict::reachable;
        answer.reason.clear();
    }
    return answer;
}

}  // namespace pds::maze
