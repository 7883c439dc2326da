// The looks and wording that the views share.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "draw/palette.hpp"
#include "pds/draw.hpp"
#include "text/messages.hpp"
#include "text/utf8.hpp"

namespace pds::draw {

using text::counted;

/// A line, and text of its colour.
diagram::Look stroke(const std::string& colour, double width = 1, const char* style = "solid");

struct Role {
    bool start = false;
    bool target = false;
};

/// A node that says its role under its name. `is_cut`: some of its neighbours are left out.
diagram::Node role_node(std::string name, Role role, const Words& words, bool is_cut = false);
/// A box with square corners, such as a cell of a stack or a tape.
diagram::Node cell(std::string text, diagram::Rect box, Shades shades, double font_size);

/// The beginning of a long name, or its end.
std::string shortened(std::string_view name, bool keep_end = false, std::size_t most = 28);
/// Like counted(), but a very long number is rounded.
std::string counted_briefly(const Integer& count, std::string_view noun);

/// The texts, or `most` of them and an ellipsis.
std::string listed(std::span<const std::string> texts, std::size_t most,
                   std::string_view separator);
/// The texts with `mark` and a space between them, on lines of about `width` bytes.
std::string wrapped(std::span<const std::string> texts, std::string_view mark, std::size_t width);

/// The symbols with spaces between them.
std::string spell(const Problem& problem, std::span<const SymbolId> word);
/// As in `p <a b>`, or `p` for an empty stack.
std::string spell(const Problem& problem, const Configuration& configuration);

/// As textbooks write them: `ε` for none, `␣` for a space, and symbols run together if they can be.
std::string spell_letter(std::string_view letter);
std::string spell_letters(const Problem& problem, std::span<const SymbolId> word);

Notation notation_for(const Problem& problem, const Settings& settings);

/// The symbol that a rule only pushes or only pops: the outermost, if there are several.
std::optional<SymbolId> box_of(const Rule& rule);
/// A rule's label. Without one, `X` or `~X` if it only pushes or only pops, and otherwise `#7`.
std::string move_name(const Problem& problem, RuleId rule);

/// As in "60 of 800 wires".
std::string out_of(std::size_t some, std::size_t all, std::string_view noun);
/// The note for a cut graph, given how many of its nodes and edges show.
std::string cut_note(std::string_view nodes, std::string_view edges);

}  // namespace pds::draw
