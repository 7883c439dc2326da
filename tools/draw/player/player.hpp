// One self-contained HTML page that plays frames, with play, pause, step, a slider and the arrow
// keys. It knows nothing of what the frames show.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pds/model/names.hpp"

namespace pds::player {

/// `text` as it must be written in XML or HTML, between tags.
std::string escape(std::string_view text);

/// Sets an attribute of the element `id` in the current picture or, if `attribute` is empty, its
/// text. The value is plain text.
struct Change {
    std::string id;
    std::string attribute;
    std::string value;
};

/// A frame is a caption and either a new picture or some changes to the last one, so that thousands
/// of frames stay small. Titles and captions are plain text.
class Page {
public:
    explicit Page(std::string title, double frames_per_second = 1)
        : title_(std::move(title)), frames_per_second_(frames_per_second) {}

    /// A frame with a new picture, as the first must be. `markup` is trusted: an `<svg>` element or
    /// any HTML, such as
    /// `<pre>` around escaped text. An XML prolog before it, as Graphviz writes, does no harm.
    void add_picture(std::string_view caption, std::string_view markup);
    /// A frame that is the one before it with `changes` made.
    void add_frame(std::string_view caption, std::span<const Change> changes);
    /// Makes the player dwell on the last frame so far.
    void rest() { rests_.push_back(frames_.size() - 1); }

    /// The page opens paused on its first frame, or on frame N if its address ends in `#N`.
    [[nodiscard]] std::string html() const;

private:
    std::string title_;
    double frames_per_second_;
    Names<> texts_;                                   // each distinct text is stored once
    std::vector<std::vector<std::uint32_t>> frames_;  // as positions in texts_
    std::vector<std::size_t> rests_;
};

}  // namespace pds::player
