// The stages of a folding, and one layout for them all.
#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "draw/fold/story.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;
using diagram::Point;
using Arc = FoldStory::Arc;

/// By two nodes that an edge joins: the first and the last stage in which it does.
using Springs = std::map<std::pair<std::size_t, std::size_t>, std::pair<std::size_t, std::size_t>>;

bool cross(Point a, Point b, Point c, Point d) {
    const auto turn = [](Point u, Point v) { return (u.x * v.y) - (u.y * v.x); };
    return turn(b - a, c - a) * turn(b - a, d - a) < 0 &&
           turn(d - c, a - c) * turn(d - c, b - c) < 0;
}

/// Counts the crossings that some frame shows. Among equals, a landscape is better.
double clutter(const Diagram& layout, const Springs& springs) {
    const auto at = [&layout](std::size_t node) { return layout.nodes[node].box.centre; };
    double crossings = 0;
    for (const auto& [a, a_stages] : springs)
        for (const auto& [b, b_stages] : springs)
            if (a < b && a_stages.first <= b_stages.second && b_stages.first <= a_stages.second)
                crossings += cross(at(a.first), at(a.second), at(b.first), at(b.second)) ? 1 : 0;
    const Point size = layout.bounds().size;
    return (1 + crossings) * (2 + std::abs(std::log(size.x / size.y / 1.5)));
}

}  // namespace

Stage::Stage(const FoldStory& story, const Words& words, bool by_steps)
    : story_(&story),
      words_(&words),
      by_steps_(by_steps),
      leaders_(story.places.size()),
      arcs_(story.arcs.begin(), story.arcs.end()) {
    for (Arc& arc : arcs_) arc.cited_until = by_steps ? arc.cited_until : 0;
    std::iota(leaders_.begin(), leaders_.end(), 0);
}

void Stage::merge(std::size_t left, std::size_t right) {
    std::size_t stays = leader(left);
    std::size_t moves = leader(right);
    const auto touches = [this](std::size_t place) {
        return [this, place](const Arc& arc) {
            return leader(arc.from) == place || leader(arc.to) == place;
        };
    };
    if (stays == moves) return;
    if (std::ranges::count_if(arcs_, touches(stays)) < std::ranges::count_if(arcs_, touches(moves)))
        std::swap(stays, moves);
    const auto rank = [&](const Arc& arc) {  // an edge that stays keeps the name that it shows
        return std::pair{touches(moves)(arc), arc.cited_until <= merge_count_};
    };
    arcs_.sort([&rank](const Arc& a, const Arc& b) { return rank(a) < rank(b); });
    std::ranges::replace(leaders_, moves, stays);
    ++merge_count_;
}

std::string Stage::name(std::size_t place, std::size_t most, std::size_t width) const {
    std::vector<std::string> names;
    for (std::size_t other = 0; other < leaders_.size(); ++other)
        if (leader(other) == leader(place)) names.push_back(story_->places[other].name);
    if (names.size() == 1) return names.front();
    if (const std::size_t count = names.size(); count > most) {
        names.resize(most);
        names.back() = fmt::format("{} more", count - most + 1);
    }
    return '{' + wrapped(names, ",", width) + '}';
}

diagram::Node Stage::node(std::size_t place) const {
    diagram::Node node{story_->places[place].name, {{"color", pale}, {"fontcolor", grey}}};
    if (!by_steps_ && leader(place) != place) return {{}, {{"style", "invis"}}, {{}, {1, 1}}};
    if (leader(place) == place) {
        Role role;
        bool is_cut = false;
        for (std::size_t other = 0; other < leaders_.size(); ++other) {
            if (leader(other) != place) continue;
            role.start |= story_->places[other].role.start;
            role.target |= story_->places[other].role.target;
            is_cut |= story_->places[other].is_cut;
        }
        std::string text = name(place, 6, 19);
        if (!by_steps_ && text != node.text && text.size() > 12)
            text = fmt::format("{} +{}", node.text, std::ranges::count(leaders_, place) - 1);
        node = role_node(text, role, *words_, is_cut);
    }
    const Point size = diagram::text_size(node.text, diagram::node_font_size) + Point{14, 8};
    node.box.size = {std::max(size.x, 26.0), std::max(size.y, 24.0)};
    return node;
}

EdgeKey Stage::key(const Arc& arc) const {
    const std::size_t from = leader(arc.from);
    const std::size_t to = leader(arc.to);
    return arc.symbol || from < to ? EdgeKey{from, to, arc.symbol} : EdgeKey{to, from, {}};
}

std::map<EdgeKey, std::string> Stage::edges() const {
    std::map<EdgeKey, std::string> labels;
    for (const Arc& arc : arcs_)
        if (arc.cited_until > merge_count_ && !labels.emplace(key(arc), arc.move).second)
            labels[key(arc)] += ", " + arc.move;
    for (const Arc& arc : arcs_)
        if (arc.symbol || leader(arc.from) != leader(arc.to)) labels.emplace(key(arc), arc.move);
    return labels;
}

// There is a spring for each edge that ever shows. Neato ends in a local optimum, so it gets
// several starts.
std::vector<diagram::Rect> place_nodes(const FoldStory& story, std::span<const Stage> stages) {
    Diagram graph{.look = {{"layout", "neato"},
                           {"overlap", "false"},
                           {"sep", "+14"},
                           {"splines", "none"},
                           {"start", ""}}};
    graph.nodes.resize(story.places.size());
    Springs springs;
    double label_width = 0;
    for (std::size_t at = 0; at < stages.size(); ++at) {
        const auto join = [&](std::size_t a, std::size_t b) {
            if (a != b) springs.try_emplace(std::minmax(a, b), at, at).first->second.second = at;
        };
        for (std::size_t place = 0; place < graph.nodes.size(); ++place)
            graph.nodes[place].box = graph.nodes[place].box.joined(stages[at].node(place).box);
        for (const auto& [key, label] : stages[at].edges()) {
            join(get<0>(key), get<1>(key));
            if (at == 0)
                label_width =
                    std::max(label_width, diagram::text_size(label, diagram::edge_font_size).x);
        }
        if (at > 0 && stages[at].by_steps())
            join(story.steps[at - 1].left, story.steps[at - 1].right);
    }
    const double slack = (stages.front().by_steps() ? 60 : 30) + (label_width / 2);
    for (const auto& [ends, when] : springs) {
        const double reach =
            graph.nodes[ends.first].box.size.x + graph.nodes[ends.second].box.size.x;
        const diagram::Look look{{"len", fmt::format("{:.2f}", (slack + (reach / 2)) / 72)}};
        graph.add({make_id<diagram::NodeId>(ends.first),
                   make_id<diagram::NodeId>(ends.second),
                   {},
                   look});
    }
    const std::size_t starts = std::clamp<std::size_t>(600 / (graph.nodes.size() + 1), 1, 40);
    std::map<double, Diagram> layouts;
    for (std::size_t seed = 1; seed <= starts; ++seed) {
        graph.look.back().second = std::to_string(seed);
        const Diagram layout = place(graph);
        layouts.emplace(graph.nodes.empty() ? 0 : clutter(layout, springs), layout);
    }
    std::vector<diagram::Rect> rooms;
    for (const diagram::Node& node : layouts.begin()->second.nodes) rooms.push_back(node.box);
    return rooms;
}

}  // namespace pds::draw
