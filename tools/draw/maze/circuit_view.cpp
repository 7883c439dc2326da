// A maze as a schematic. The boxes stand in a row inside the maze's frame. Each wire has a track of
// its own below them, and each inner pin drops to its track, so lines never run on one another.

#include <map>
#include <set>

#include "draw/system/rule_graph.hpp"

namespace pds::draw {
namespace {

using diagram::Node;
using diagram::Point;
using diagram::Rect;

constexpr double font_size = 11;
constexpr double box_height = 46;
constexpr double first_track = box_height + 34;
constexpr double track_pitch = 23;

class CircuitView {
public:
    CircuitView(const maze::WireMaze& maze, const Problem& problem, const Settings& settings)
        : maze_(maze), settings_(settings.for_graph_of(maze.wires.size())), problem_(problem) {}

    Drawing draw(const std::optional<Witness>& solution) && {
        const RuleGraph graph{problem_, NodeKind::states};
        std::vector<Vertex> wires = cut(graph, settings_.max_nodes).vertices;
        for (const RuleId rule : solution.value_or(Witness{}).rules_used()) {
            const std::string pin = problem_.label(rule_at(position_of(rule)));
            lit_pins_.insert({pin, pin.substr(pin.rfind('.') + 1)});  // the inner and the outer pin
        }
        diagram_.caption = "The circuit: each box is a copy of the whole frame, with the same pins";
        const std::string moves = counted_briefly(solution.value_or(Witness{}).length(), "move");
        if (solution) diagram_.caption += ".\nThe thick lines solve it in " + moves;

        for (const Vertex wire : wires)
            add_track(maze::WireId{index(wire)}, graph.roles[index(wire)]);
        std::size_t pins_shown = 0;
        for (auto& [box, pins] : pins_) {
            add_box(*maze_.boxes.find(box), pins);
            pins_shown += pins.size();
        }
        add_frame();

        Drawing drawing{{std::move(diagram_)}};
        const std::string pins = out_of(pins_shown, maze_.inner_pin_count(), "inner pin");
        if (wires.size() < graph.size() || pins_shown < maze_.inner_pin_count())
            drawing.notes.push_back(cut_note(out_of(wires.size(), graph.size(), "wire"), pins));
        return drawing;
    }

private:
    struct Track {
        double y = 0;
        double end = 0;  // of the line, so far
        std::vector<std::string> outer_pins;
        bool is_lit = false;
    };
    struct Pin {
        std::string text;  // within its outermost box: `3`, or `A.3`
        std::size_t track = 0;
        bool is_lit = false;
    };

    void add_track(maze::WireId wire, Role role) {
        const std::size_t most_pins = maze_.inner_pin_count() <= settings_.max_edges()
                                          ? settings_.max_edges()
                                          : std::max<std::size_t>(settings_.max_nodes / 20, 2);
        Track track{first_track + (track_pitch * static_cast<double>(tracks_.size()))};
        for (std::size_t inner = 0; const maze::Endpoint endpoint : maze_.endpoints(wire)) {
            const std::string name = maze_.name(endpoint);
            if (endpoint.is_outer()) {
                track.outer_pins.push_back(shortened(name));
            } else if (++inner <= most_pins) {
                const std::string_view box = maze_.boxes[maze_.chain(endpoint).back()];
                const std::string text = shortened(name.substr(box.size() + 1));
                pins_[box].push_back({text, tracks_.size(), lit_pins_.contains(name)});
            }
            track.is_lit |= lit_pins_.contains(name);
        }

        role.target = role.target && !maze_.goals.empty();  // an exit shows as its outer pin
        Node tag = role_node(shortened(maze_.wires[wire]), role, settings_.words);
        std::ranges::replace(tag.text, '\n', ' ');
        const double width = diagram::text_size(tag.text, diagram::node_font_size).x + 14;
        tag.box = {{-width / 2, track.y}, {width, track_pitch - 4}};
        left_ = std::min(left_, -width);
        diagram_.add(std::move(tag));
        tracks_.push_back(std::move(track));
    }

    void add_box(maze::BoxId box, std::vector<Pin>& pins) {
        std::ranges::sort(pins, {},
                          [](const Pin& pin) { return std::pair{pin.text.size(), pin.text}; });
        const auto pitch = [](const Pin& pin) {
            return std::max(18.0, diagram::text_size(pin.text, font_size).x + 6);
        };
        const std::string name = shortened(maze_.boxes[box]);
        const char* colour = shades_of(index(box)).dark;
        double pins_width = 0;
        for (const Pin& pin : pins) pins_width += pitch(pin);
        const double width = std::max(pins_width, diagram::text_size(name, 16).x) + 14;
        diagram_.add(cell({}, Rect::between({right_, 0}, {right_ + width, box_height}),
                          shades_of(index(box)), font_size));
        diagram_.add_text(name, {right_ + (width / 2), 15}, 0, 16);

        double x = right_ + ((width - pins_width) / 2);
        for (const Pin& pin : pins) {
            Track& track = tracks_[pin.track];
            const Point junction{x + (pitch(pin) / 2), track.y};
            diagram_.add_text(pin.text, {junction.x, box_height - 9}, 0, font_size);
            diagram_.add_line({{junction.x, box_height}, junction}, colour, pin.is_lit ? 3.5 : 1.1);
            diagram_.add(Node{{}, {{"shape", "circle"}, {"fillcolor", ink}}, {junction, {7, 7}}});
            track.end = junction.x;
            x += pitch(pin);
        }
        right_ += width + 14;
    }

    void add_frame() {
        right_ += 6;
        const Rect frame = Rect::between({left_ - 12, -14}, {right_, tracks_.back().y + 22});
        diagram_.add(Node{{}, {{"style", "solid"}, {"penwidth", "2"}}, frame});
        for (const Track& track : tracks_) {
            const std::vector<std::string>& pins = track.outer_pins;
            const double end = pins.empty() ? track.end : right_ + 10;
            diagram_.add_line({{0, track.y}, {end, track.y}}, ink, track.is_lit ? 3 : 1);
            if (!pins.empty()) diagram_.add_text(listed(pins, 8, ", "), {end + 4, track.y}, 1);
        }
        diagram_.add_text("outer\npins", {right_ + 10, box_height - 4}, 1, font_size, stroke(grey));
    }

    const maze::WireMaze& maze_;
    Settings settings_;
    const Problem& problem_;
    std::set<std::string> lit_pins_;
    diagram::Diagram diagram_{.placed = true};
    std::vector<Track> tracks_;
    std::map<std::string_view, std::vector<Pin>> pins_;  // by the name of their box
    double left_ = 0;                                    // of the longest name
    double right_ = 14;                                  // of the boxes so far
};

}  // namespace

Drawing draw_circuit(const maze::WireMaze& maze, const Problem& problem,
                     const std::optional<Witness>& solution, const Settings& settings) {
    return CircuitView{maze, problem, settings}.draw(solution);
}

}  // namespace pds::draw
