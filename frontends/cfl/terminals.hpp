// Which edges of a graph each symbol of a grammar reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pds/cfl.hpp"
#include "support/buckets.hpp"
#include "support/pair_map.hpp"

namespace pds::cfl {

/// A label, a family or one member of a family, taken forwards or backwards.
enum class Terminal : std::uint32_t {};

/// These read no edge, and sort after those that do. They act on the held index: the one that the
/// state keeps for a family which nests within itself.
inline constexpr Terminal release_held{~2U};  ///< holds none from here on
inline constexpr Terminal save_held{~1U};     ///< the same, as a family with the index it held
inline constexpr Terminal restore_held{~0U};  ///< a family that holds its index again

constexpr bool reads_edge(Terminal terminal) {
    return terminal < release_held;
}

inline constexpr IndexId no_index{~0U};

/// An edge as a terminal reads it, seen from the node at which that begins.
struct Arc {
    Terminal terminal;
    NodeId to;
    IndexId index;
    std::uint32_t edge;  ///< its position in the graph
};

class Terminals {
public:
    /// The graph must outlive this. Throws Error if an edge has an id that the graph lacks.
    explicit Terminals(const Graph& graph);

    /// None if no edge would be read. Only if `may_reverse` can `x_r` stand for `x`.
    std::optional<Terminal> add(std::string_view symbol, bool may_reverse);
    /// `family` for an edge that must have the held index. If none is held, the edge's is then.
    Terminal add_holding(Terminal family);

    /// Those in labels such as `load_12` come after the graph's own.
    [[nodiscard]] const Names<IndexId>& indices() const { return indices_; }
    [[nodiscard]] const std::string& name(Terminal terminal) const {
        return terminals_[index(terminal)].name;
    }
    [[nodiscard]] bool is_reversed(Terminal terminal) const {
        return terminals_[index(terminal)].is_reversed;
    }
    [[nodiscard]] bool holds_index(Terminal terminal) const {
        return terminals_[index(terminal)].holds_index;
    }
    [[nodiscard]] std::size_t size() const { return terminals_.size(); }
    /// The labels that no terminal so far reads.
    [[nodiscard]] Names<> unread_labels() const;
    /// By node: the arcs of the terminals that `is_wanted`.
    [[nodiscard]] detail::Buckets<Arc> arcs(const std::vector<bool>& is_wanted) const;

private:
    /// A plain label, or the name of a family.
    enum class Stem : std::uint32_t {};

    struct Selector {
        std::string name;
        Stem stem;
        std::optional<IndexId> member;
        bool is_reversed;
        bool holds_index = false;
    };
    struct SplitLabel {
        Stem stem;
        std::optional<IndexId> member;
    };

    Terminal add(Selector selector);
    bool has_member(Stem family, IndexId member);
    [[nodiscard]] IndexId index_of(const Graph::Edge& edge) const {
        return labels_[index(edge.label)].member.value_or(edge.index);
    }

    const Graph* graph_;
    Names<Stem> stems_;
    Names<IndexId> indices_;
    std::vector<SplitLabel> labels_;  // by LabelId
    std::vector<Selector> terminals_;
    detail::PairSet members_;  // the stems and indices of the edges; filled when first needed
    detail::PairMap<Terminal> known_;
};

}  // namespace pds::cfl
