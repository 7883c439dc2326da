#include "pdsdot/publish.hpp"

#include <fmt/core.h>

#include <cmath>

#include "diagram/graphviz.hpp"
#include "pdsdot/style.hpp"
#include "player/player.hpp"

namespace pds::draw {
namespace {

using diagram::Box;
using diagram::Diagram;
using diagram::Point;

constexpr double margin = 8;

std::string notes_text(const Drawing& drawing) {
    std::string text;
    for (const std::string& note : drawing.notes) text += (text.empty() ? "(" : "\n(") + note + ')';
    return text;
}

/// Puts placed frames on cards of one size, each under its caption.
class Cards {
public:
    Cards(const Drawing& drawing, std::span<const std::size_t> chosen)
        : drawing_(&drawing), picture_(drawing.frames[chosen.front()].bounds()) {
        for (const std::size_t frame : chosen)
            picture_ = picture_.joined(drawing.frames[frame].bounds());
        font_size_ = std::clamp(picture_.size.x / 50, 13.0, 20.0);
        Point heading;
        for (const std::size_t frame : chosen) {
            const Point size = diagram::text_size(caption(frame), font_size_);
            heading = {std::max(heading.x, size.x), std::max(heading.y, size.y)};
        }
        heading_ = {{picture_.centre.x, picture_.top_left().y - margin - (heading.y / 2)}, heading};
    }

    [[nodiscard]] Box outline() const { return picture_.joined(heading_).padded(margin); }
    [[nodiscard]] double font_size() const { return font_size_; }

    [[nodiscard]] Diagram card(std::size_t frame, const char* border) const {
        Diagram card = on_box(frame, outline(), border);
        card.add_text(caption(frame), heading_.centre, 0, font_size_);
        return card;
    }

    [[nodiscard]] Diagram uncaptioned(std::size_t frame) const {
        return on_box(frame, picture_.padded(margin), "none");
    }

private:
    [[nodiscard]] Diagram on_box(std::size_t frame, const Box& box, const char* border) const {
        Diagram card{.placed = true};
        card.add(diagram::Node{{}, {{"style", "solid"}, {"color", border}}, box});
        card.add(drawing_->frames[frame], {});
        return card;
    }

    [[nodiscard]] std::string caption(std::size_t frame) const {
        const std::string& text = drawing_->frames[frame].caption;
        return drawing_->frames.size() == 1 ? text : fmt::format("{}. {}", frame + 1, text);
    }

    const Drawing* drawing_;
    Box picture_;
    Box heading_;
    double font_size_ = 0;
};

Diagram with_notes(Diagram picture, const Drawing& drawing, double font_size) {
    if (drawing.notes.empty()) return picture;
    if (!picture.placed) {
        picture.caption += '\n' + notes_text(drawing);
        return picture;
    }
    Diagram notes{.placed = true};
    notes.add_text(notes_text(drawing), {}, 1, font_size);
    picture.add_below(notes, margin);
    return picture;
}

}  // namespace

std::vector<Diagram> separate_pictures(const Drawing& drawing,
                                       std::span<const std::size_t> chosen) {
    if (!drawing.frames.front().placed) return {with_notes(drawing.frames.front(), drawing, 0)};
    const Cards cards{drawing, chosen};
    std::vector<Diagram> pictures;
    for (const std::size_t frame : chosen)
        pictures.push_back(with_notes(cards.card(frame, "none"), drawing, cards.font_size()));
    return pictures;
}

Diagram sheet(const Drawing& drawing, std::span<const std::size_t> chosen,
              std::optional<std::size_t> columns) {
    if (chosen.size() == 1) return separate_pictures(drawing, chosen).front();
    const Cards cards{drawing, chosen};
    const Point size = cards.outline().size;
    const double square = std::sqrt(static_cast<double>(chosen.size()) * size.y / size.x);
    const std::size_t across = columns.value_or(static_cast<std::size_t>(std::ceil(square)));
    Diagram all{.placed = true};
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        const std::size_t row = at / across;
        all.add(cards.card(chosen[at], pale),
                {size.x * static_cast<double>(at % across), size.y * static_cast<double>(row)});
    }
    return with_notes(std::move(all), drawing, cards.font_size());
}

std::string page(const Drawing& drawing, std::span<const std::size_t> chosen, std::string title) {
    player::Page played{std::move(title), 0.5};
    const std::optional<Cards> cards =
        drawing.frames.front().placed ? std::optional{Cards{drawing, chosen}} : std::nullopt;
    for (const std::size_t frame : chosen) {
        Diagram picture = cards ? cards->uncaptioned(frame) : drawing.frames[frame];
        picture.caption.clear();
        const std::string notes = drawing.notes.empty() ? "" : ' ' + notes_text(drawing);
        played.add_picture(drawing.frames[frame].caption + notes,
                           render(picture, diagram::Format::svg));
    }
    return played.html();
}

}  // namespace pds::draw
