// Folding, frame by frame, after figures 7 and 11 of the MIDTERM paper. A supernode stands where
// its leader stood. The others stay behind, pale, as the ends of the spanning edges.
#include <fmt/format.h>

#include <set>

#include "draw/diagram/router.hpp"
#include "draw/fold/story.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;
using diagram::NodeId;
using diagram::Rect;
using Arc = FoldStory::Arc;

/// What a frame draws the eye to.
struct Focus {
    std::set<std::size_t> places;
    std::set<EdgeKey> edges;
    std::set<std::size_t> spanning_edges;  ///< by step
    std::set<std::size_t> ends;  ///< places that show their roles, though they have merged
};

class FoldView {
public:
    FoldView(const FoldStory& story, const Words& words, bool by_steps)
        : story_(story), words_(words), stages_{Stage{story, words, by_steps}} {}

    /// The graph, two frames for each merge of the engine, and the verdict.
    Drawing draw_steps() && {
        for (const FoldStory::Step& step : story_.steps)
            stages_.emplace_back(stages_.back()).merge(step.left, step.right);
        rooms_ = place_nodes(story_, stages_);
        add_frame(words_.are_of_wires() ? "Each edge X.i enters box X by pin i"
                                        : "Each coloured edge pushes its symbol",
                  {});
        for (const FoldStory::Step& step : story_.steps) {
            add_cause(step);
            ++done_;
            const std::string reason =
                step.cause.size() == 1
                    ? "The stack stays as it is"
                    : fmt::format("In by {}, out by {}", step.cause[0].move, step.cause[1].move);
            add_frame(fmt::format("{}: merge {}s {} and {}", reason, words_.state, name(step.left),
                                  name(step.right)),
                      {.places = {stage().leader(step.left)}, .spanning_edges = {done_ - 1}});
        }
        return std::move(*this).finish();
    }

    /// A frame for each round, in which all that shows is merged at once, and the verdict.
    Drawing draw_rounds() && {
        std::vector<Focus> rounds;
        for (Focus round = next_round(); !round.edges.empty(); round = next_round())
            rounds.push_back(round);
        rooms_ = place_nodes(story_, stages_);
        for (; done_ < rounds.size(); ++done_)
            add_frame(fmt::format("Round {}: the thick edges merge {} nodes into {}", done_ + 1,
                                  stage().class_count(), stages_[done_ + 1].class_count()),
                      rounds[done_]);
        return std::move(*this).finish();
    }

private:
    /// Adds the stage that comes of all wormholes and passages of the last one, if it has any.
    Focus next_round() {
        const Stage now = stages_.back();
        Stage next = now;
        Focus focus;
        const auto join = [&](const Arc& one, const Arc& other, std::size_t other_end) {
            if (now.leader(one.from) == now.leader(other_end)) return;
            next.merge(one.from, other_end);
            focus.edges.insert({now.key(one), now.key(other)});
            focus.places.insert({now.leader(one.from), now.leader(other_end)});
        };
        for (const FoldStory::Step& step : story_.steps)
            if (const Arc& arc = step.cause.front(); !arc.symbol) join(arc, arc, arc.to);
        for (const Arc& one : story_.arcs)
            for (const Arc& other : story_.arcs)
                if (one.symbol && one.symbol == other.symbol &&
                    now.leader(one.to) == now.leader(other.to))
                    join(one, other, other.from);
        if (!focus.edges.empty()) stages_.push_back(next);
        return focus;
    }

    [[nodiscard]] const Stage& stage() const { return stages_[done_]; }
    [[nodiscard]] std::string name(std::size_t place) const { return story_.places[place].name; }

    void add_cause(const FoldStory::Step& step) {
        Focus focus{.places = {stage().leader(step.left), stage().leader(step.right)}};
        for (const Arc& arc : step.cause) focus.edges.insert(stage().key(arc));
        const Arc& first = step.cause.front();
        const std::string inside = stage().name(first.to, 4, 200);
        add_frame(first.symbol
                      ? fmt::format("Wormhole: {} and {} are two {}s into {}{} {}", first.move,
                                    step.cause.back().move, words_.step, words_.state,
                                    inside == name(first.to) ? "" : "s", inside)
                      : fmt::format("The {} {} joins {}s {} and {}", words_.step, first.move,
                                    words_.state, name(step.left), name(step.right)),
                  focus);
    }

    /// The steps whose spanning edges lead from a start to a nearest target at the top level.
    [[nodiscard]] std::optional<Focus> spanning_route() const {
        std::vector<std::pair<std::size_t, Focus>> reached;
        std::vector<bool> seen(story_.places.size());
        for (std::size_t place = 0; place < seen.size(); ++place) {
            seen[place] = story_.places[place].role.start && story_.places[place].is_top_level;
            const Focus focus{.places = {stage().leader(place)}, .ends = {place}};
            if (seen[place]) reached.emplace_back(place, focus);
        }
        for (std::size_t at = 0; at < reached.size(); ++at) {
            auto [place, focus] = reached[at];
            if (story_.places[place].role.target && story_.places[place].is_top_level) {
                focus.ends.insert(place);
                return focus;
            }
            for (std::size_t number = 0; number < story_.steps.size(); ++number) {
                const FoldStory::Step& step = story_.steps[number];
                const std::size_t other = step.left == place ? step.right : step.left;
                if ((step.left != place && step.right != place) || seen[other]) continue;
                seen[other] = true;
                reached.emplace_back(other, focus).second.spanning_edges.insert(number);
            }
        }
        return std::nullopt;
    }

    Drawing finish() && {
        const bool is_maze = words_.are_of_wires();
        std::string verdict = is_maze ? "Unsolvable" : "Unreachable";
        if (story_.is_reachable == true) verdict = is_maze ? "Solvable" : "Reachable";
        const std::optional<Focus> route = spanning_route();
        if (!story_.is_reachable)
            verdict = "No wormhole is left";
        else if (route)
            verdict += fmt::format(": start and {} have merged", words_.target);
        else if (story_.note)
            verdict += ", as folding all the rest shows";
        else if (*story_.is_reachable)
            verdict += ", by the edges that are left";
        else
            verdict += fmt::format(": no wormhole is left to reach the {}", words_.target);
        add_frame(verdict, route.value_or(Focus{}));
        if (story_.note) drawing_.notes.push_back(*story_.note);
        return std::move(drawing_);
    }

    void add_frame(std::string caption, const Focus& focus) {
        if (stage().by_steps())
            caption = fmt::format("{}. {}", drawing_.frames.size() + 1, caption);
        Diagram frame{.caption = std::move(caption), .placed = true};
        for (std::size_t place = 0; place < rooms_.size(); ++place) {
            const bool is_end =
                stage().by_steps() && focus.ends.contains(place) && stage().leader(place) != place;
            diagram::Node node = (is_end ? stages_.front() : stage()).node(place);
            node.box.centre = rooms_[place].centre;
            if (focus.places.contains(place)) node.look.emplace_back("fillcolor", highlight);
            frame.add(std::move(node));
        }
        for (const auto& [key, label] : stage().edges()) {
            const auto [from, to, symbol] = key;
            const Shades shades = symbol ? shades_of(index(*symbol)) : Shades{ink, pale};
            const bool is_lit = focus.edges.contains(key);
            diagram::Look look = stroke(shades.dark, is_lit ? 3.2 : 1.2);
            if (!focus.edges.empty() && !is_lit) look.emplace_back("color", shades.light);
            frame.add({make_id<NodeId>(from), make_id<NodeId>(to), label, look});
        }
        for (std::size_t at = 0; stage().by_steps() && at < done_; ++at) {
            const FoldStory::Step& step = story_.steps[at];
            const bool is_lit = focus.spanning_edges.contains(at);
            frame.edges.insert(
                is_lit ? frame.edges.begin() : frame.edges.end(),  // first come, straightest
                {make_id<NodeId>(step.left), make_id<NodeId>(step.right), is_lit ? step.route : "",
                 stroke(is_lit ? ink : pale, is_lit ? 1.8 : 1, "dashed")});
        }
        router_.route(frame, rooms_);
        drawing_.frames.push_back(std::move(frame));
    }

    const FoldStory& story_;
    const Words& words_;
    std::vector<Stage> stages_;  // by the number of steps or rounds done
    std::size_t done_ = 0;
    std::vector<Rect> rooms_;  // by place
    Router router_;
    Drawing drawing_;
};

}  // namespace

Drawing draw_folding(const Problem& problem, const Settings& settings) {
    const FoldStory story = tell_folding(problem, settings);
    if ((2 * story.steps.size()) + 2 > settings.max_fold_frames)
        return FoldView{story, settings.words, false}.draw_rounds();
    return FoldView{story, settings.words, true}.draw_steps();
}

}  // namespace pds::draw
