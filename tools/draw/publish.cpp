// From frames to what goes into a file: one picture, a sheet of them, or a page that plays them.

#include <cmath>

#include <fmt/format.h>
#include "draw/player/player.hpp"
#include "draw/style.hpp"

namespace pds::draw {
namespace {

using diagram::Diagram;
using diagram::Rect;

Rect common_bounds(const Drawing& drawing) {
    Rect box = drawing.frames.at(0).bounds();
    for (const Diagram& frame : drawing.frames) box = box.joined(frame.bounds());
    return box;
}

double caption_size(const Drawing& drawing) {
    const double letters_a_line = drawing.frames.size() > 1 ? 34 : 50;
    return std::round(std::clamp(common_bounds(drawing).size.x / letters_a_line, 13.0, 22.0));
}

std::string notes_of(const Drawing& drawing) {
    const std::vector<std::string>& notes = drawing.notes;
    return notes.empty() ? "" : "\n(" + listed(notes, notes.size(), ")\n(") + ')';
}

/// The frames on cards of one size, each under its caption. Graphviz sees to one that is not
/// placed.
std::vector<Diagram> cards(const Drawing& drawing, const char* border) {
    constexpr double margin = 8;
    const Rect picture = common_bounds(drawing);
    const double font_size = caption_size(drawing);
    std::vector<Diagram> frames = drawing.frames;
    if (drawing.title && frames.size() == 1) frames.front().caption = *drawing.title;
    if (!frames.front().placed) return frames;
    Rect heading;
    for (const Diagram& frame : frames)
        heading = heading.joined({{}, diagram::text_size(frame.caption, font_size)});
    const double rise = heading.size.y > 0 ? margin + (heading.size.y / 2) : 0;
    heading.centre = {picture.centre.x, picture.top_left().y - rise};
    for (Diagram& frame : frames) {
        frame.add(
            {{}, {{"style", "solid"}, {"color", border}}, picture.joined(heading).padded(margin)});
        frame.add_text(frame.caption, heading.centre, 0, font_size);
    }
    return frames;
}

/// Adds the notes, and a title that is no caption.
void finish(Diagram& picture, const Drawing& drawing, double font_size) {
    const Rect box = picture.bounds();
    if (!picture.placed)
        picture.caption += notes_of(drawing);
    else if (!drawing.notes.empty())
        picture.add_text(notes_of(drawing), {box.centre.x, box.bottom_right().y + font_size}, 0,
                         font_size);
    if (drawing.frames.size() > 1 && !drawing.title.value_or("").empty())
        picture.add_text(*drawing.title, {box.centre.x, box.top_left().y - (1.5 * font_size)}, 0,
                         1.5 * font_size);
}

}  // namespace

bool cut_to_sheet(Drawing& drawing) {
    std::vector<Diagram>& frames = drawing.frames;
    if (frames.size() <= most_on_a_sheet) return false;
    drawing.notes.push_back(
        fmt::format("frames {} to {} are left out", most_on_a_sheet, frames.size() - 1));
    frames.erase(frames.begin() + (most_on_a_sheet - 1), frames.end() - 1);
    return true;
}

std::vector<Diagram> separate_pictures(const Drawing& drawing) {
    std::vector<Diagram> pictures = cards(drawing, "none");
    for (const double size = caption_size(drawing); Diagram & picture : pictures)
        finish(picture, drawing, size);
    return pictures;
}

Diagram sheet(const Drawing& drawing, std::optional<std::size_t> columns) {
    if (drawing.frames.size() == 1) return separate_pictures(drawing).front();
    const std::vector<Diagram> all = cards(drawing, pale);
    const diagram::Point size = all.front().bounds().size;
    const double square = std::sqrt(static_cast<double>(all.size()) * size.y / size.x);
    const std::size_t across =
        std::max<std::size_t>(columns.value_or(std::lround(square + 0.2)), 1);
    Diagram rows{.placed = true};
    for (std::size_t at = 0; at < all.size(); ++at) {
        const std::size_t row = at / across;
        rows.add(all[at],
                 {size.x * static_cast<double>(at % across), size.y * static_cast<double>(row)});
    }
    finish(rows, drawing, caption_size(drawing));
    return rows;
}

std::string page(const Drawing& drawing) {
    if (drawing.film) return drawing.film(drawing.title.value_or(""));
    player::Page played{drawing.title.value_or(""), 0.5};
    Drawing bare{drawing.frames};
    for (Diagram& frame : bare.frames) frame.caption.clear();
    for (std::size_t at = 0; const Diagram& card : cards(bare, "none"))
        played.add_picture(
            drawing.frames[at++].caption + notes_of(drawing),
            "<figure><div>" + render(card, diagram::Format::svg) + "</div></figure>");
    return played.html();
}

}  // namespace pds::draw
