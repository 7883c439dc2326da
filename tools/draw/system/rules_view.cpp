// The graph of a system's rules, perhaps with a path on it.
#include <fmt/format.h>

#include <set>
#include <tuple>

#include "draw/diagram/router.hpp"
#include "draw/system/rule_graph.hpp"
#include "draw/system/runs.hpp"
#include "pds/sets.hpp"

namespace pds::draw {
namespace {

using diagram::NodeId;
using Link = RuleGraph::Link;

/// Gives a dense graph more room, and lets the ranks run downward if the picture would otherwise be
/// a ribbon that no screen holds.
void arrange(diagram::Diagram& picture) {
    constexpr std::size_t many_edges = 40;
    constexpr std::size_t too_many_to_try = 300;
    if (picture.edges.size() > too_many_to_try) return;
    const diagram::Point size = place(picture).bounds().size;
    if (size.x < 1000 || size.x < 2.5 * size.y) {
        if (picture.edges.size() > many_edges)
            picture.look = {{"ranksep", "1"}, {"nodesep", "0.35"}};
        return;
    }
    picture.look = {{"rankdir", "TB"}};
    for (diagram::Edge& edge : picture.edges)  // dot would let a label touch its edge
        if (!edge.text.empty()) edge.text = "  " + edge.text + "  ";
}

class RulesView {
public:
    RulesView(const Problem& problem, Settings settings)
        : problem_(problem),
          settings_(std::move(settings)),
          notation_(notation_for(problem, settings_)),
          graph_(problem, nodes_for(problem, settings_)) {}

    std::optional<PathPicture> draw(const std::vector<Leg>& path = {}) && {
        if (path.size() > settings_.max_edges()) return std::nullopt;
        std::vector<Vertex> on_path;
        for (const Leg& leg : path)
            on_path.insert(on_path.end(), {link_for(leg).from, link_for(leg).to});
        if (path.empty()) settings_ = settings_.for_graph_of(graph_.size());
        part_ = cut(graph_, settings_.max_nodes, on_path);
        if (!std::ranges::all_of(on_path, [this](Vertex at) { return part_.holds[index(at)]; }))
            return std::nullopt;

        for (const Vertex vertex : part_.vertices) add_node(vertex);
        std::set<std::size_t> taken;
        for (const Leg& leg : path) {
            taken.insert(graph_.link_of(leg.rule));
            gather(link_for(leg), &leg);
        }
        const bool is_whole = part_.vertices.size() == graph_.size();
        for (const std::size_t at : part_.links) {
            const Link& link = graph_.links[at];
            const bool resumes_path =
                link.kind == Link::Kind::resume && taken.contains(graph_.link_of(link.rule));
            if ((path.empty() || is_whole || resumes_path) && !taken.contains(at)) gather(link);
        }
        const bool is_toned = !path.empty() && path.front().tone != Tone::plain;
        for (const Bundle& bundle : bundles_) add_edge(bundle, is_toned);
        if (!route_around(diagram_)) arrange(diagram_);
        diagram_.caption = legend();

        std::set<std::size_t> shown;
        for (const auto& [rule, edge] : edge_of_) shown.insert(position_of(rule));
        Drawing drawing{{std::move(diagram_)}};
        if (!is_whole || shown.size() < problem_.rule_count())
            drawing.notes.push_back(cut_note(out_of(part_.vertices.size(), graph_.size(),
                                                    is_flow() ? "head" : settings_.words.state),
                                             out_of(shown.size(), problem_.rule_count(), "rule")));
        return PathPicture{std::move(drawing), std::move(edge_of_), std::move(node_of_)};
    }

private:
    using Key = std::tuple<Vertex, Vertex, Link::Kind, StateId, std::string_view, Tone>;

    /// Links that share an edge.
    struct Bundle {
        Link first;
        Tone tone = Tone::plain;
        std::multimap<RuleId, std::string> lines;
        std::size_t more = 0;  // that did not fit the label
    };

    [[nodiscard]] bool is_flow() const { return graph_.kind == NodeKind::heads; }

    /// That of its box, for a move.
    [[nodiscard]] std::string_view colour_of(RuleId rule) const {
        const std::optional<SymbolId> box = box_of(problem_.rule(rule));
        return box && notation_ == Notation::moves ? shades_of(index(*box)).dark : "";
    }

    [[nodiscard]] std::string legend() const {
        if (is_flow())
            return "Heads and rules (popped → pushed). A dotted edge shows where a call may resume";
        if (notation_ != Notation::textbook) return "States and rules (label: popped → pushed)";
        if (problem_.symbols.size() == 0) return {};
        std::string text = "Each label is: letter read, popped → pushed";
        if (const auto start = example(problem_, problem_.initial.value_or(ConfigSet{})))
            text += ". The stack starts as " + spell_letters(problem_, start->stack);
        if (problem_.target && problem_.target->edges().empty()) text += ", and must end empty";
        return text;
    }

    /// The link of a leg, in the direction that the run takes it.
    [[nodiscard]] Link link_for(const Leg& leg) const {
        const Link& link = graph_.links[graph_.link_of(leg.rule)];
        if (leg.next) return {link.from, graph_.links[graph_.link_of(*leg.next)].from, leg.rule};
        return link.rule == leg.rule ? link : Link{link.to, link.from, leg.rule};
    }

    void add_node(Vertex vertex) {
        const Role role = graph_.roles[index(vertex)];
        const bool is_textbook = notation_ == Notation::textbook;
        diagram::Node node =
            role_node(spell(problem_, graph_.place(vertex)), is_textbook ? Role{} : role,
                      settings_.words, part_.is_cut[index(vertex)]);
        if (is_textbook) {
            node.outline = role.target ? diagram::Outline::two_rings : diagram::Outline::ring;
            const double width = diagram::text_size(node.text, diagram::node_font_size).x;
            const double second_ring = role.target ? 8 : 0;
            node.box.size = {std::max(width + 14, 38.0) + second_ring, 38 + second_ring};
            node.look.insert(node.look.end(), {{"margin", "0"}, {"fillcolor", start_fill}});
            if (!is_flow() && index(vertex) < settings_.positions.size())
                node.box.centre = settings_.positions[index(vertex)];
        }
        nodes_[vertex] = node_of_[graph_.place(vertex).state] = diagram_.add(std::move(node));
        const diagram::Node tail{{}, {{"style", "invis"}}, {{}, {1, 1}}};
        if (is_textbook && role.start) diagram_.add({diagram_.add(tail), nodes_[vertex], {}, {}});
    }

    /// A leg always finds room.
    void gather(const Link& link, const Leg* leg = nullptr) {
        const std::size_t most_lines = problem_.rule_count() <= settings_.max_edges()
                                           ? problem_.rule_count()
                                           : std::max<std::size_t>(settings_.max_nodes / 8, 2);
        const Tone tone = leg ? leg->tone : Tone::plain;
        // Loops share an edge whatever their colours, as dot would draw one over another's label.
        const auto colour = link.from != link.to && tone == Tone::plain ? colour_of(link.rule) : "";
        const Key key{link.from, link.to, link.kind, problem_.rule(link.rule).to, colour, tone};
        if (!bundle_numbers_.contains(key)) {
            if (bundles_.size() == settings_.max_edges()) return;
            bundle_numbers_[key] = bundles_.size();
            bundles_.push_back({link, tone});
        }
        Bundle& bundle = bundles_[bundle_numbers_[key]];
        if (!leg && bundle.lines.size() >= most_lines) {
            ++bundle.more;
        } else if (link.kind != Link::Kind::resume) {
            const bool both_ways = leg == nullptr && !is_flow() && problem_.is_two_way(link.rule);
            const std::string text = rule_text(problem_, link.rule, settings_, both_ways);
            bundle.lines.emplace(link.rule, leg == nullptr ? text : leg->mark + text);
        }
    }

    void add_edge(const Bundle& bundle, bool is_beside_path) {
        const Link& first = bundle.first;
        std::string colour{colour_of(first.rule)};
        std::vector<std::string> lines;
        for (const auto& [rule, line] : bundle.lines) {
            if (colour_of(rule) != colour) colour.clear();
            lines.push_back(line);
            edge_of_[rule] = diagram_.edges.size();
        }
        if (bundle.more > 0) lines.push_back(fmt::format("… and {} more", bundle.more));
        const bool are_letters = notation_ == Notation::textbook && problem_.symbols.size() == 0;
        diagram::Edge edge{nodes_.at(first.from), nodes_.at(first.to),
                           are_letters ? wrapped(lines, ",", 24) : wrapped(lines, "", 0),
                           colour.empty() ? diagram::Look{} : stroke(colour, 1.5)};
        if (is_beside_path) edge.look = {{"color", pale}, {"fontcolor", grey}};
        if (bundle.tone == Tone::stem) edge.look = stroke(blue, 2);
        if (bundle.tone == Tone::loop) edge.look = stroke(vermilion, 2, "dashed");
        if (first.kind == Link::Kind::resume) edge.look = stroke(grey, 1, "dotted");
        if (first.kind == Link::Kind::pop) {
            const std::string state = shortened(problem_.states[problem_.rule(first.rule).to]);
            edge.to = diagram_.add({state + " <…>", {{"color", "none"}, {"margin", "0.03"}}, {}});
        }
        diagram_.add(std::move(edge));
    }

    const Problem& problem_;
    Settings settings_;
    Notation notation_;
    RuleGraph graph_;
    Subgraph part_;
    diagram::Diagram diagram_;
    std::map<Vertex, NodeId> nodes_;
    std::map<Key, std::size_t> bundle_numbers_;
    std::vector<Bundle> bundles_;
    std::map<RuleId, std::size_t> edge_of_;
    std::map<StateId, NodeId> node_of_;
};

}  // namespace

std::string rule_text(const Problem& problem, RuleId id, const Settings& settings, bool both_ways) {
    const Rule rule = problem.rule(id);
    const Notation notation = notation_for(problem, settings);
    const std::string label = shortened(problem.label(id));
    const bool is_step = rule.needed() == 0 && rule.right.empty() && !label.empty();
    if (notation == Notation::moves && (box_of(rule) || is_step)) return move_name(problem, id);
    if (notation == Notation::textbook && problem.symbols.size() == 0) return spell_letter(label);

    const auto side = [&](std::span<const SymbolId> word, bool has_wildcard) -> std::string {
        const char* star = word.empty() ? "*" : " *";
        if (notation != Notation::textbook)
            return fmt::format("<{}{}>", spell(problem, word), has_wildcard ? star : "");
        if (!has_wildcard) return spell_letters(problem, word);
        return (word.empty() ? "" : spell_letters(problem, word)) + star;
    };
    std::string text = label.empty() ? "" : label + ": ";
    if (notation == Notation::textbook) text = spell_letter(label) + ", ";
    text += fmt::format("{} {} {}", side(rule.left, rule.wildcard != Wildcard::none),
                        both_ways ? "↔" : "→", side(rule.right, rule.wildcard == Wildcard::keep));
    if (problem.weights().size() > 1)
        text += ", weight " + shortened(problem.weight(id).to_string(problem.weight_width()));
    if (const std::string_view at = problem.location(id); !at.empty())
        text += " at " + shortened(at, true);
    return text;
}

Drawing draw_dual(const Problem& problem, const Settings& settings) {
    Settings as_moves = settings;
    as_moves.nodes = NodeKind::states;
    as_moves.notation = Notation::moves;
    Drawing drawing = RulesView{problem, as_moves}.draw()->drawing;
    drawing.frames.front().caption =
        settings.words.are_of_wires()
            ? "The dual graph: an edge X.i enters box X by pin i, and backwards leaves it"
            : "The dual graph: each edge has the colour of the symbol that it pushes or pops";
    return drawing;
}

Drawing draw_system(const Problem& problem, const Settings& settings) {
    Settings as_rules = settings;
    if (notation_for(problem, settings) == Notation::moves) as_rules.notation = Notation::rules;
    return RulesView{problem, as_rules}.draw()->drawing;
}

std::optional<PathPicture> draw_path(const Problem& problem, const std::vector<Leg>& path,
                                     const Settings& settings) {
    return RulesView{problem, settings}.draw(path);
}

Drawing draw_failure(const Problem& problem, std::string why, const Settings& settings) {
    Drawing drawing = draw_path(problem, {}, settings)->drawing;
    drawing.failure = drawing.frames.front().caption = std::move(why);
    return drawing;
}

}  // namespace pds::draw
