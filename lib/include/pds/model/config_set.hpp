// Configurations, and regular sets of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

#include "pds/model/ids.hpp"

namespace pds {

struct Configuration {
    StateId state{};
    std::vector<SymbolId> stack;  ///< top first

    friend bool operator==(const Configuration&, const Configuration&) = default;
};

/// Some symbols, or all but some. "All" is the problem's alphabet at the time of solving.
class SymbolSet {
public:
    static SymbolSet of(std::vector<SymbolId> symbols);
    static SymbolSet all_but(std::vector<SymbolId> symbols);
    static SymbolSet all() { return all_but({}); }

    [[nodiscard]] bool is_complement() const { return complement_; }
    /// The members, or for a complement the symbols left out; sorted.
    [[nodiscard]] std::span<const SymbolId> listed() const { return listed_; }
    [[nodiscard]] bool contains(SymbolId symbol) const;
    /// The only member, if the set lists exactly one.
    [[nodiscard]] std::optional<SymbolId> single() const;
    /// Every member, in an alphabet of `alphabet_size` symbols.
    [[nodiscard]] std::vector<SymbolId> members(std::size_t alphabet_size) const;
    /// The least symbol that is in both sets.
    [[nodiscard]] std::optional<SymbolId> first_shared(const SymbolSet& other,
                                                       std::size_t alphabet_size) const;
    /// How many members there are, in an alphabet of `alphabet_size` symbols.
    [[nodiscard]] std::size_t size(std::size_t alphabet_size) const {
        return complement_ ? alphabet_size - listed_.size() : listed_.size();
    }

    friend SymbolSet intersection(const SymbolSet& a, const SymbolSet& b);
    friend bool operator==(const SymbolSet&, const SymbolSet&) = default;

private:
    std::vector<SymbolId> listed_;
    bool complement_ = false;
};

/// A state of the finite automaton inside a ConfigSet.
enum class SetNode : std::uint32_t {};

/// A regular set of configurations: a finite automaton that reads a stack from the top, beginning
/// at a node that the control state selects. pds/sets.hpp has the algebra of these sets.
class ConfigSet {
public:
    struct Start {
        std::optional<StateId> state;  ///< none: every state
        SetNode node;
    };
    struct Edge {
        SetNode from;
        std::optional<SymbolSet> symbols;  ///< none: reads nothing
        SetNode to;
    };

    /// The edges that leave one node, in the order in which they were added.
    class Leaving {
    public:
        using value_type = Edge;
        using difference_type = std::ptrdiff_t;

        Leaving(const ConfigSet& set, std::uint32_t edge) : set_(&set), edge_(edge) {}
        [[nodiscard]] Leaving begin() const { return *this; }
        [[nodiscard]] static std::default_sentinel_t end() { return {}; }
        const Edge& operator*() const { return set_->edges_[edge_]; }
        Leaving& operator++() {
            edge_ = set_->next_leaving_[edge_];
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return edge_ == no_edge; }

    private:
        const ConfigSet* set_;
        std::uint32_t edge_;
    };

    /// The set that holds `configuration` alone.
    static ConfigSet of(const Configuration& configuration);
    /// The configurations in `prefix.state` whose stack begins with `prefix.stack`.
    static ConfigSet starting_with(const Configuration& prefix);
    /// The configurations with any state and any stack.
    static ConfigSet everything();

    SetNode add_node();
    /// This and the next two throw Error for a node that add_node() did not give.
    void add_start(std::optional<StateId> state, SetNode node);
    /// One edge with many symbols is much cheaper to solve than many edges with one.
    void add_edge(SetNode from, std::optional<SymbolSet> symbols, SetNode to);
    void accept(SetNode node);
    /// Makes this set the union of itself and `other`.
    void add(const ConfigSet& other);

    [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }
    [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }
    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    [[nodiscard]] bool accepts(SetNode node) const { return nodes_[index(node)].accepts; }
    [[nodiscard]] std::vector<SetNode> accepting() const;
    [[nodiscard]] Leaving leaving(SetNode node) const { return {*this, nodes_[index(node)].first}; }
    /// Calls `visit(StateId, SetNode)` on each start, with "every state" spelt out.
    template <typename Visit>
    void for_each_start(std::size_t state_count, Visit visit) const {
        for (const Start& start : starts_) {
            if (start.state) visit(*start.state, start.node);
            for (std::size_t state = 0; !start.state && state < state_count; ++state)
                visit(make_id<StateId>(state), start.node);
        }
    }
    /// The same automaton, for other starts to be added.
    [[nodiscard]] ConfigSet without_starts() const;

    [[nodiscard]] bool contains(const Configuration& configuration) const;
    /// By SetNode: whether `stack`, top first, is accepted from there.
    [[nodiscard]] std::vector<bool> nodes_accepting(std::span<const SymbolId> stack) const;

private:
    static constexpr std::uint32_t no_edge = ~0U;
    struct Node {
        std::uint32_t first = no_edge;  // of the edges that leave it
        std::uint32_t last = no_edge;
        bool accepts = false;
    };

    void require(SetNode node) const;

    std::vector<Start> starts_;
    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> next_leaving_;  // by edge
};

}  // namespace pds
