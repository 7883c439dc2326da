// A system as a graph, and the part of it that is small enough to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "draw/style.hpp"
#include "pds/closure.hpp"

namespace pds::draw {

enum class Vertex : std::uint32_t {};

/// Unless the settings say otherwise, heads for a system that keeps its control points on the
/// stack, as a program does.
NodeKind nodes_for(const Problem& problem, const Settings& settings);

struct RuleGraph {
    struct Link {
        enum class Kind : std::uint8_t {
            rule,
            pop,     ///< between heads: it leads to no one head, so `to` is `from`
            resume,  ///< between heads: to where a call may go on after its return
        };
        Vertex from;
        Vertex to;
        RuleId rule;
        Kind kind = Kind::rule;
    };

    /// A graph of states keeps their ids, and has one link for a two-way rule.
    RuleGraph(const Problem& problem, NodeKind node_kind);

    [[nodiscard]] std::size_t size() const { return roles.size(); }
    /// The state, with the top symbol if the vertex has one.
    [[nodiscard]] Configuration place(Vertex vertex) const;
    /// The link of a rule, which for a mirror between states runs the other way.
    [[nodiscard]] std::size_t link_of(RuleId rule) const;

    NodeKind kind;
    std::vector<Head> heads;  ///< by Vertex; empty in a graph of states
    std::vector<Role> roles;  ///< by Vertex
    std::vector<Link> links;  ///< in order of their rules
};

struct Subgraph {
    std::vector<Vertex> vertices;
    std::vector<bool> holds;   ///< by Vertex
    std::vector<bool> is_cut;  ///< by Vertex: it has a neighbour outside
    /// Those between the vertices, as positions. First come enough of them to join the vertices.
    std::vector<std::size_t> links;
};

/// The whole graph if it has at most `most` vertices. Otherwise those of `path`, if there are any,
/// or what is nearest the query.
Subgraph cut(const RuleGraph& graph, std::size_t most, const std::vector<Vertex>& path = {});

}  // namespace pds::draw
