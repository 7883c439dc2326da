// Folding, frame by frame, after figures 7 and 11 of the MIDTERM paper. A supernode stands where
// its leader stood. The others stay behind, pale, as the ends of the spanning edges.
#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "diagram/graphviz.hpp"
#include "pdsdot/fold_story.hpp"
#include "pdsdot/router.hpp"

namespace pds::draw {
namespace {

using diagram::Box;
using diagram::Diagram;
using diagram::NodeId;
using diagram::Point;
using Arc = FoldStory::Arc;

/// Two leaders and a symbol. Arcs that agree in these are one edge.
using EdgeKey = std::tuple<std::size_t, std::size_t, std::optional<SymbolId>>;

/// The classes after some of the story's steps.
class Stage {
public:
    Stage(const FoldStory& story, const Words& words)
        : story_(&story), words_(&words), leaders_(story.places.size()) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    /// The side with more edges stays, so that the fewest move.
    [[nodiscard]] Stage after(const FoldStory::Step& step) const {
        std::size_t stays = leader(step.left);
        std::size_t moves = leader(step.right);
        if (degree(stays) < degree(moves)) std::swap(stays, moves);
        Stage next = *this;
        std::ranges::replace(next.leaders_, moves, stays);
        return next;
    }

    [[nodiscard]] std::size_t leader(std::size_t place) const { return leaders_[place]; }

    [[nodiscard]] std::vector<std::size_t> members(std::size_t place) const {
        std::vector<std::size_t> found;
        for (std::size_t other = 0; other < leaders_.size(); ++other)
            if (leader(other) == leader(place)) found.push_back(other);
        return found;
    }

    /// The class of a place, as in `α` or `{α, β}`, on lines of about `width` bytes.
    [[nodiscard]] std::string name(std::size_t place, std::size_t most, std::size_t width) const {
        const std::vector<std::size_t> all = members(place);
        if (all.size() == 1) return story_->places[place].name;
        std::size_t line = 0;
        return '{' +
               listed(all.size(), most, ",",
                      [&](std::size_t at) {
                          const std::string& member = story_->places[all[at]].name;
                          const bool wraps = line + member.size() > width;
                          line = (wraps ? 0 : line) + member.size() + 2;
                          return at == 0 ? member : (wraps ? "\n" : " ") + member;
                      }) +
               '}';
    }

    /// The node of a place, with its size.
    [[nodiscard]] diagram::Node node(std::size_t place) const {
        diagram::Node node{story_->places[place].name, stroke(pale)};
        node.look.insert(node.look.end(), {{"style", "rounded"}, {"fontcolor", grey}});
        if (leader(place) == place) {
            Role role;
            bool is_cut = false;
            for (const std::size_t member : members(place)) {
                role.start |= story_->places[member].role.start;
                role.target |= story_->places[member].role.target;
                is_cut |= story_->places[member].is_cut;
            }
            node = role_node(name(place, 20, 20), role, *words_, is_cut);
        }
        const Point size = diagram::text_size(node.text, diagram::node_font_size) + Point{12, 8};
        node.box.size = {std::max(size.x, 26.0), std::max(size.y, 24.0)};
        return node;
    }

    [[nodiscard]] EdgeKey key(const Arc& arc) const {
        const std::size_t from = leader(arc.from);
        const std::size_t to = leader(arc.to);
        return arc.symbol || from < to ? EdgeKey{from, to, arc.symbol} : EdgeKey{to, from, {}};
    }

    /// The edges between the classes, each with its first arc. A passage within a class is gone.
    [[nodiscard]] std::map<EdgeKey, const Arc*> edges() const {
        std::map<EdgeKey, const Arc*> found;
        for (const Arc& arc : story_->arcs)
            if (arc.symbol || leader(arc.from) != leader(arc.to)) found.emplace(key(arc), &arc);
        return found;
    }

private:
    [[nodiscard]] std::ptrdiff_t degree(std::size_t place) const {
        return std::ranges::count_if(story_->arcs, [&](const Arc& arc) {
            return leader(arc.from) == place || leader(arc.to) == place;
        });
    }

    const FoldStory* story_;
    const Words* words_;
    std::vector<std::size_t> leaders_;
};

/// What a frame draws the eye to.
struct Focus {
    std::set<std::size_t> places;
    std::map<EdgeKey, std::string> edges;  ///< each with the move to name on it
    std::set<std::size_t> spanning_edges;  ///< by step
};

class FoldView {
public:
    FoldView(const FoldStory& story, const Words& words)
        : story_(story), words_(words), stages_{Stage{story, words}} {
        for (const FoldStory::Step& step : story.steps)
            stages_.push_back(stages_.back().after(step));
    }

    Drawing draw() && {
        place_nodes();
        route_edges();
        add_frame(words_.are_of_wires() ? "Each edge X.i enters box X by pin i"
                                        : "Each coloured edge pushes its symbol",
                  {});
        while (done_ < story_.steps.size()) {
            const FoldStory::Step& step = story_.steps[done_];
            add_cause(step);
            ++done_;
            route_edges();
            add_frame(fmt::format("So {} and {} merge", name(step.left), name(step.right)),
                      {.places = {stage().leader(step.left)}, .spanning_edges = {done_ - 1}});
        }
        add_verdict();
        if (story_.note) drawing_.notes.push_back(*story_.note);
        return std::move(drawing_);
    }

private:
    [[nodiscard]] const Stage& stage() const { return stages_[done_]; }
    [[nodiscard]] const std::string& name(std::size_t place) const {
        return story_.places[place].name;
    }

    /// One layout serves all frames. It has room for each node at its largest, and a spring for
    /// each edge that ever shows.
    void place_nodes() {
        Diagram springs{.look = {{"overlap", "false"}, {"sep", "+22"}, {"splines", "none"}}};
        springs.nodes.resize(story_.places.size());
        std::map<std::pair<std::size_t, std::size_t>, double> label_widths;
        const auto join = [&](std::size_t a, std::size_t b, std::string_view label) {
            double& width = label_widths[std::minmax(a, b)];
            width = std::max(width, diagram::text_size(label, diagram::edge_font_size).x);
        };
        for (const Stage& stage : stages_) {
            for (std::size_t place = 0; place < springs.nodes.size(); ++place)
                springs.nodes[place].box = springs.nodes[place].box.joined(stage.node(place).box);
            for (const auto& [key, arc] : stage.edges()) join(get<0>(key), get<1>(key), arc->move);
        }
        for (const FoldStory::Step& step : story_.steps) join(step.left, step.right, {});
        const double slack = 48 + (2.5 * static_cast<double>(springs.nodes.size()));
        for (const auto& [ends, label_width] : label_widths) {
            const auto [a, b] = ends;
            if (a == b) continue;
            const double reach = (springs.nodes[a].box.size.x + springs.nodes[b].box.size.x) / 2;
            const std::string inches =
                fmt::format("{:.2f}", (reach + slack + label_width / 2) / 72);
            springs.add(
                diagram::Edge{make_id<NodeId>(a), make_id<NodeId>(b), {}, {{"len", inches}}});
        }
        for (const diagram::Node& node : place(springs, diagram::Layout::springs).nodes)
            rooms_.push_back(node.box);
    }

    /// Keeps the paths of the edges that are still there, and finds paths for the new ones.
    void route_edges() {
        const std::map<EdgeKey, const Arc*> edges = stage().edges();
        std::erase_if(paths_, [&](const auto& entry) {
            const std::size_t from = entry.second.from;
            const bool has_grown = from == stage().leader(story_.steps[done_ - 1].left);
            return !edges.contains(entry.first) || (has_grown && from == entry.second.to);
        });
        std::vector<Path> others = spanning_paths_;
        for (Path& path : others) path.label = {path.controls[0], {}};  // shown in one frame only
        for (const auto& [key, path] : paths_) others.push_back(path);
        const auto find_path = [&](std::size_t from, std::size_t to, std::string_view label) {
            std::vector<Box> obstacles = rooms_;
            if (from == to) obstacles[from].size = stage().node(from).box.size;
            return others.emplace_back(route(from, to, label, obstacles, others));
        };
        if (done_ > 0) {
            const FoldStory::Step& step = story_.steps[done_ - 1];
            spanning_paths_.push_back(find_path(step.left, step.right, step.route));
        }
        for (const bool loops : {false, true}) {
            for (const auto& [key, arc] : edges) {
                const auto [from, to, symbol] = key;
                if ((from == to) == loops && !paths_.contains(key))
                    paths_[key] = find_path(from, to, arc->move);
            }
        }
    }

    void add_cause(const FoldStory::Step& step) {
        Focus focus{.places = {stage().leader(step.left), stage().leader(step.right)}};
        for (const Arc& arc : step.cause) focus.edges[stage().key(arc)] = arc.move;
        const Arc& first = step.cause.front();
        if (!first.symbol) {
            add_frame(
                fmt::format("{} joins {} and {}", first.move, name(step.left), name(step.right)),
                focus);
            return;
        }
        add_frame(fmt::format("Wormhole: {} and {} lead to {}", first.move, step.cause.back().move,
                              stage().name(first.to, 4, std::string::npos)),
                  focus);
    }

    /// The steps whose spanning edges lead from a start to a nearest target at the top level.
    [[nodiscard]] std::optional<Focus> spanning_route() const {
        std::vector<std::pair<std::size_t, Focus>> reached;
        std::vector<bool> seen(story_.places.size());
        for (std::size_t place = 0; place < seen.size(); ++place) {
            seen[place] = story_.places[place].role.start && story_.places[place].is_top_level;
            if (seen[place]) reached.emplace_back(place, Focus{.places = {stage().leader(place)}});
        }
        for (std::size_t at = 0; at < reached.size(); ++at) {
            const auto [place, focus] = reached[at];
            if (story_.places[place].role.target && story_.places[place].is_top_level) return focus;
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

    void add_verdict() {
        const std::string_view target = words_.target;
        const bool is_maze = words_.are_of_wires();
        const char* yes = is_maze ? "Solvable" : "Reachable";
        const char* no = is_maze ? "Unsolvable" : "Unreachable";
        if (!story_.is_reachable) {
            add_frame("No wormhole is left", {});
        } else if (const std::optional<Focus> route = spanning_route()) {
            add_frame(fmt::format("{}: start and {} have merged", yes, target), *route);
        } else if (story_.note) {
            add_frame(
                fmt::format("{}, as folding all the rest shows", *story_.is_reachable ? yes : no),
                {});
        } else if (*story_.is_reachable) {
            add_frame(fmt::format("{}, by the edges that are left", yes), {});
        } else {
            add_frame(fmt::format("{}: no wormhole is left to reach the {}", no, target), {});
        }
    }

    void add_frame(std::string caption, const Focus& focus) {
        Diagram frame{.caption = std::move(caption), .placed = true};
        for (std::size_t place = 0; place < rooms_.size(); ++place) {
            diagram::Node node = stage().node(place);
            node.box.centre = rooms_[place].centre;
            if (focus.places.contains(place)) node.look.emplace_back("fillcolor", highlight);
            frame.add(std::move(node));
        }
        const auto add_edge = [&frame](const Path& path, std::string text, diagram::Look look) {
            frame.add(diagram::Edge{
                make_id<NodeId>(path.from), make_id<NodeId>(path.to), std::move(text),
                std::move(look), clip(path, frame.nodes[path.from].box, frame.nodes[path.to].box)});
        };
        for (std::size_t step = 0; step < done_; ++step) {
            const bool is_lit = focus.spanning_edges.contains(step);
            const bool is_new = is_lit && step + 1 == done_;
            add_edge(spanning_paths_[step], is_new ? story_.steps[step].route : "",
                     is_lit ? stroke(ink, 1.8, "dashed") : stroke(pale, 1, "dashed"));
        }
        for (const auto& [key, arc] : stage().edges()) {
            const std::string colour = arc->symbol ? colour_of(*arc->symbol) : ink;
            if (const auto lit = focus.edges.find(key); lit != focus.edges.end())
                add_edge(paths_.at(key), lit->second, stroke(colour, 3.2));
            else
                add_edge(paths_.at(key), arc->move,
                         stroke(colour + (focus.edges.empty() ? "" : "70"), 1.2));
        }
        drawing_.frames.push_back(std::move(frame));
    }

    const FoldStory& story_;
    const Words& words_;
    std::vector<Stage> stages_;  // by the number of steps done
    std::size_t done_ = 0;
    std::vector<Box> rooms_;  // by place
    std::map<EdgeKey, Path> paths_;
    std::vector<Path> spanning_paths_;  // by step
    Drawing drawing_;
};

}  // namespace

Drawing draw_folding(const Problem& problem, const Settings& settings) {
    const FoldStory story = tell_folding(problem, settings);
    return FoldView{story, settings.words}.draw();
}

}  // namespace pds::draw
