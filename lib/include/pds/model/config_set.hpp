// Configurations, and regular sets of them.
#pragma once

#include <cstddef>
#include <cstdint>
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

    friend bool operator==(const SymbolSet&, const SymbolSet&) = default;

private:
    std::vector<SymbolId> listed_;
    bool complement_ = false;
};

/// A state of the finite automaton inside a ConfigSet.
enum class SetNode : std::uint32_t {};

/// A regular set of configurations: a finite automaton that reads a stack from the top, beginning
/// at a node that the control state selects.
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

    /// The set that holds `configuration` alone.
    static ConfigSet of(const Configuration& configuration);
    /// The configurations in `prefix.state` whose stack begins with `prefix.stack`.
    static ConfigSet starting_with(const Configuration& prefix);

    SetNode add_node();
    void add_start(std::optional<StateId> state, SetNode node);
    /// One edge with many symbols is much cheaper to solve than many edges with one.
    void add_edge(SetNode from, std::optional<SymbolSet> symbols, SetNode to);
    void accept(SetNode node);
    /// Makes this set the union of itself and `other`.
    void add(const ConfigSet& other);

    [[nodiscard]] std::size_t node_count() const { return accepting_.size(); }
    [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }
    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    [[nodiscard]] bool accepts(SetNode node) const { return accepting_[index(node)]; }
    [[nodiscard]] bool contains(const Configuration& configuration) const;
    /// By SetNode: whether `stack`, top first, is accepted from there.
    [[nodiscard]] std::vector<bool> nodes_accepting(std::span<const SymbolId> stack) const;

private:
    std::vector<Start> starts_;
    std::vector<Edge> edges_;
    std::vector<bool> accepting_;
};

}  // namespace pds
