// What the engine did in folding a system, put into the words of a picture, and the graph between
// two of its steps.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "draw/style.hpp"

namespace pds::draw {

/// Places are numbered from 0. In a maze without chained boxes they are the wires.
struct FoldStory {
    struct Place {
        std::string name;
        Role role;
        bool is_cut = false;
        /// Its role holds with nothing else on the stack, so that classes alone give the verdict.
        bool is_top_level = false;
    };
    /// A reversible move that pushes `symbol`, or nothing.
    struct Arc {
        std::size_t from = 0;
        std::size_t to = 0;
        std::optional<SymbolId> symbol;
        std::string move;
        std::size_t cited_until = 0;  ///< no step from this one on has it as a cause
    };
    struct Step {
        std::size_t left = 0;
        std::size_t right = 0;
        std::vector<Arc> cause;  ///< the two edges of a wormhole, or one passage
        std::string route;       ///< the moves from left to right
    };

    std::vector<Place> places;
    std::vector<Arc> arcs;
    std::vector<Step> steps;
    std::optional<bool> is_reachable;  ///< in the whole problem, if that has both sets
    std::optional<std::string> note;   ///< set if only a part of the system was folded
};

/// Of a system that is too big, the part around the query is folded. Throws Error unless the
/// system is reversible.
FoldStory tell_folding(const Problem& problem, const Settings& settings);

/// Two leaders and a symbol. Arcs that agree in these are one edge.
using EdgeKey = std::tuple<std::size_t, std::size_t, std::optional<SymbolId>>;

/// The classes of places after some merges. The story and the words must outlive it.
class Stage {
public:
    /// `by_steps`: the merges will be the story's steps in order, and merged places leave traces.
    Stage(const FoldStory& story, const Words& words, bool by_steps);

    /// The side with more edges stays where it is, so that the fewest move.
    void merge(std::size_t left, std::size_t right);

    [[nodiscard]] std::size_t leader(std::size_t place) const { return leaders_[place]; }
    [[nodiscard]] bool by_steps() const { return by_steps_; }
    [[nodiscard]] std::size_t class_count() const { return leaders_.size() - merge_count_; }
    /// The class of a place, as in `α` or `{α, β}`: `most` members, on lines of `width` bytes.
    [[nodiscard]] std::string name(std::size_t place, std::size_t most, std::size_t width) const;
    /// The node of a place, with its size: a supernode if it leads, and a pale trace if not.
    [[nodiscard]] diagram::Node node(std::size_t place) const;

    [[nodiscard]] EdgeKey key(const FoldStory::Arc& arc) const;
    /// The edges between the classes, with their labels. A passage within a class is gone. A merged
    /// edge keeps those of its names that later steps will cite, or else one that it had.
    [[nodiscard]] std::map<EdgeKey, std::string> edges() const;

private:
    const FoldStory* story_;
    const Words* words_;
    bool by_steps_;
    std::vector<std::size_t> leaders_;
    std::list<FoldStory::Arc> arcs_;  // the first of an edge names it
    std::size_t merge_count_ = 0;
};

/// By place: where its node stands in every stage, and the most room that it takes.
std::vector<diagram::Rect> place_nodes(const FoldStory& story, std::span<const Stage> stages);

}  // namespace pds::draw
