// From mazes to pushdown systems: the stack holds the boxes that have been entered. Entering reads
// nothing, so a move is one rule where the paper has one for each box that may be on top.
#include <functional>
#include <memory>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "maze/wiring.hpp"
#include "pds/maze/convert.hpp"
#include "pds/maze/game.hpp"
#include "text/keys.hpp"

namespace pds::maze {

/// A move is named by the boxes that it enters, outermost first, and then its pin.
class MoveNames {
public:
    /// `pins` is by rule. Of the maze, only the names are kept.
    MoveNames(std::vector<PinId> pins, WireMaze maze) : pins_(std::move(pins)) {
        names_.boxes = std::move(maze.boxes);
        names_.first_word_ = maze.first_word_;
        names_.pin_words_ = std::move(maze.pin_words_);
    }

    [[nodiscard]] std::string name(const Rule& rule, std::size_t position) const {
        std::string text;
        for (const BoxId box : rule.right | std::views::reverse) (text += names_.boxes[box]) += '.';
        names_.append_name(text, {ChainId::none, pins_[position]});
        return text;
    }

private:
    std::vector<PinId> pins_;
    WireMaze names_;
};

namespace {

/// A maze's system, and the states on which it begins and is won at the top level.
struct System {
    Problem problem;
    StateId start{};
    std::vector<StateId> targets;
    std::vector<SymbolId> top_level;  ///< the stack there: empty, or the bottom symbol
};

enum class Bottom : std::uint8_t { none, marked };

std::vector<SymbolId> top_level_stack(Problem& problem, Bottom bottom) {
    if (bottom == Bottom::none) return {};
    return {problem.symbols.intern(fresh_name("⊥", problem.symbols))};
}

System translate(WireMaze maze, Bottom bottom) {
    System system{.start = maze.start, .targets = maze.targets()};
    Problem& problem = system.problem;
    problem.reserve_rules(maze.inner_pin_count());
    std::vector<PinId> pins;
    pins.reserve(maze.inner_pin_count());
    maze.for_each_dual_edge([&](WireId outside, Endpoint inner, WireId inside) {
        pins.push_back(inner.pin);
        problem.add_rule({outside, {}, inside, maze.chain(inner)},
                         {.two_way = true, .line = maze.line(outside)});
    });
    problem.states = std::move(maze.wires);
    problem.symbols = maze.boxes;
    problem.label_rules_by(std::bind_front(
        &MoveNames::name, std::make_shared<const MoveNames>(std::move(pins), std::move(maze))));
    system.top_level = top_level_stack(problem, bottom);
    return system;
}

/// The mirror of a two-way rule `N` would be labelled `~N`, which is no key. So a move that can be
/// taken back is two rules, side by side.
class TileTranslator {
public:
    TileTranslator(const TileMaze& maze, Bottom bottom)
        : game_(maze), states_(maze.grid.size(), no_state) {
        system_.problem.symbols = maze.boxes;
        system_.top_level = top_level_stack(system_.problem, bottom);
    }

    System translate() && {
        game_.for_each_move([this](const Move& move) {
            if (move.kind == Move::Kind::escape) {
                add_escape(move);
                return;
            }
            const std::optional<Move> mirror = game_.mirror(move);
            if (mirror && (move.key == Key::north || move.key == Key::west)) return;
            add_move(move);
            if (mirror) add_move(*mirror);
        });
        system_.start = state_of(game_.maze().player);
        for (const TileId trophy : game_.maze().trophies)
            system_.targets.push_back(state_of(trophy));
        intern_waiting();
        return std::move(system_);
    }

private:
    static constexpr StateId no_state{~0U};

    /// A new state's name is interned later, in a batch, when its slot is in the cache.
    StateId state_of(TileId tile) {
        constexpr std::size_t batch_size = 32;
        StateId& state = states_[index(tile)];
        if (state != no_state) return state;
        const Names<StateId>& names = system_.problem.states;
        state = make_id<StateId>(names.size() + waiting_.size());
        text::prefetch(names, text::TextKey{waiting_.emplace_back(game_.maze().grid.name(tile))});
        if (waiting_.size() == batch_size) intern_waiting();
        return state;
    }

    void intern_waiting() {
        for (const std::string& name : waiting_) system_.problem.states.intern(name);
        waiting_.clear();
    }

    void add_rule(const Rule& rule, Key key, std::uint32_t line) {
        const char label = letter(key);
        system_.problem.add_rule(rule, {.label = {&label, 1}, .line = line});
    }

    void add_move(const Move& move) {
        Rule rule{.from = state_of(move.from), .to = state_of(move.to)};
        if (move.kind == Move::Kind::enter) rule.right = move.link->chain;
        if (move.kind == Move::Kind::leave) rule.left = move.link->chain;
        add_rule(rule, move.key, move.line);
    }

    /// An escape leads to a state of its own, a dead end that counts only at the top level. With a
    /// way back from there, a reversible maze stays a reversible system.
    void add_escape(const Move& move) {
        const StateId inside = state_of(move.from);
        intern_waiting();
        const StateId outside = system_.problem.states.intern("exit_" + move.exit->name);
        const std::span<const SymbolId> stack = system_.top_level;
        add_rule({inside, stack, outside, stack}, move.key, move.line);
        if (stack.empty()) add_rule({outside, {}, inside, {}}, opposite(move.key), move.line);
        system_.targets.push_back(outside);
    }

    Game game_;
    System system_;
    std::vector<StateId> states_;  // by tile; a blank tile has none
    std::vector<std::string> waiting_;
};

System translate(const TileMaze& maze, Bottom bottom) {
    return TileTranslator{maze, bottom}.translate();
}

Problem ask_reachability(System system) {
    system.problem.initial = ConfigSet::of({system.start, system.top_level});
    ConfigSet& target = system.problem.target.emplace();
    const SetNode empty_stack = target.add_node();
    target.accept(empty_stack);
    for (const StateId state : system.targets) target.add_start(state, empty_stack);
    return std::move(system.problem);
}

}  // namespace

Problem to_problem(WireMaze maze) {
    return ask_reachability(translate(std::move(maze), Bottom::none));
}

Problem to_problem(const TileMaze& maze) {
    return ask_reachability(translate(maze, Bottom::none));
}

Problem to_problem(Maze maze) {
    return std::visit([](auto& held) { return to_problem(std::move(held)); }, maze);
}

Problem to_dpda(Maze maze) {
    System system =
        std::visit([](auto& held) { return translate(std::move(held), Bottom::marked); }, maze);
    Problem& problem = system.problem;
    const StateId goal = problem.states.intern(fresh_name("goal", problem.states));
    for (const StateId state : system.targets)
        problem.add_rule({state, system.top_level, goal, {}}, {.label = "done"});
    system.targets = {goal};
    return ask_reachability(std::move(system));
}

}  // namespace pds::maze
