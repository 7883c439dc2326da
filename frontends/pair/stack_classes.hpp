// A finite automaton that reads a maze's stack from the bottom. Its states are the classes of
// lockstep.hpp: two stacks in one class allow the same moves, into the same classes unless they
// pop.
#pragma once

#include <boost/unordered/unordered_map.hpp>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "pair/position_graph.hpp"
#include "support/numbering.hpp"

namespace pds::maze::pairing {

enum class ClassId : std::uint32_t {};
/// The class that holds the empty stack alone.
inline constexpr ClassId top_level_class{0};

/// The graph must outlive the classes, and its stacks must not be merged.
class StackClasses {
public:
    /// An arc, as it is for a whole class.
    struct Effect {
        Key key{};
        TileId tile{};
        std::uint32_t pops = 0;
        std::vector<ClassId> pushes;  ///< the class after each push
    };

    /// A class knows `extra_boxes` more than a key can read, and the height modulo `period`.
    StackClasses(PositionGraph& graph, Direction direction, std::size_t extra_boxes,
                 std::uint32_t period);

    /// Those that lead to a position that lies on some solution of the maze alone.
    const std::vector<Effect>& effects(TileId tile, ClassId stacks);
    /// Any but top_level_class.
    [[nodiscard]] BoxId top(ClassId stacks) const;

private:
    ClassId classify(StackId stack);

    PositionGraph* graph_;
    Direction direction_;
    std::size_t known_boxes_;
    std::uint32_t period_;
    detail::Numbering<ClassId, std::vector<std::uint32_t>> classes_;
    std::vector<StackId> examples_;  // by class
    boost::unordered_map<std::pair<TileId, ClassId>, std::vector<Effect>> effects_;
};

}  // namespace pds::maze::pairing
