// The graph that the searches run on: one block or one call an edge, and at each node only the
// bits that may yet be read.
//
// A set at a node of a procedure relates the current values to those on entry. It needs a copy of
// only those that the procedure both reads and changes, since the others still have their values.
#pragma once

#include <vector>

#include "symbolic/blocks.hpp"

namespace pds::program::detail {

enum class EdgeId : std::uint32_t {};

class Flow {
public:
    struct Step : Edge {
        Block* block = nullptr;  ///< null for a call
        Bdd forgotten;           ///< the old values that nothing needs afterwards
        Bdd unused;              ///< the new values that nothing needs
        Bdd hidden;              ///< for a call: the levels that the callee does not read
    };
    struct Procedure {
        NodeId entry{};
        Bdd written;  ///< the shared bits that it or its callees may change
        std::vector<Bit> writes;
        std::vector<Bit> remembered;
        Bdd widened;                  ///< the globals that it reads, of those that are interleaved
        std::size_t input_count = 0;  ///< of the bits that it reads
        Bdd on_entry;                 ///< the remembered bits equal their copies
    };

    /// A loop is replaced by its closure if that has no more nodes than `closure_size`.
    Flow(Graph& regions, Machine& program, Space& levels, std::span<const Bit> bits,
         const Tuning& tuning, std::size_t closure_size);

    const Graph& graph;
    Machine& machine;
    Space& space;
    Blocks blocks;

    /// Whether the closure of some loop was too large.
    [[nodiscard]] bool has_open_loop() const { return has_open_loop_; }
    [[nodiscard]] std::size_t node_count() const { return owners_.size(); }
    [[nodiscard]] ProcedureId owner(NodeId node) const { return owners_[index(node)]; }
    [[nodiscard]] const std::vector<Step>& edges() const { return edges_; }
    [[nodiscard]] const Step& operator[](EdgeId id) const { return edges_[index(id)]; }
    [[nodiscard]] const std::vector<Procedure>& procedures() const { return procedures_; }
    [[nodiscard]] const Procedure& procedure_at(NodeId node) const {
        return procedures_[index(owner(node))];
    }
    [[nodiscard]] std::span<const EdgeId> leaving(NodeId node) const {
        return leaving_[index(node)];
    }
    [[nodiscard]] std::span<const EdgeId> entering(NodeId node) const {
        return entering_[index(node)];
    }
    [[nodiscard]] std::span<const EdgeId> calls_ending_at(NodeId exit) const {
        return calls_[index(exit)];
    }
    [[nodiscard]] const Bdd& live(NodeId node) const { return live_[index(node)]; }
    /// A node's place in a reverse postorder, in which a callee comes before the return from it.
    [[nodiscard]] std::uint32_t rank(NodeId node) const { return ranks_[index(node)]; }
    [[nodiscard]] const std::vector<Bit>& writes(const Step& edge) const {
        return edge.exit ? procedure_at(*edge.exit).writes : edge.block->writes;
    }

    [[nodiscard]] const Bdd& written(const Step& edge) const {
        return edge.exit ? procedure_at(*edge.exit).written : edge.block->written;
    }

    /// `relation` is the block's, or for a call a summary.
    [[nodiscard]] Bdd image(const Step& edge, const Bdd& set, const Bdd& relation) const;
    /// `converse` is that of the relation.
    [[nodiscard]] Bdd preimage(const Step& edge, const Bdd& set, const Bdd& converse) const;
    [[nodiscard]] const Bdd& converse(Block& block) const;
    /// The relation of a call, from a set at the callee's exit.
    [[nodiscard]] Bdd summary(NodeId exit, const Bdd& set) const;

private:
    void add_edges(const Edge& whole);
    void close_loops(Graph& regions, const Tuning& tuning, std::size_t closure_size);
    void rank_nodes();
    void find_written();
    void find_live();

    std::vector<ProcedureId> owners_;
    std::vector<Step> edges_;
    std::vector<Procedure> procedures_;
    Buckets<EdgeId> leaving_;
    Buckets<EdgeId> entering_;
    Buckets<EdgeId> calls_;
    std::vector<std::uint32_t> ranks_;
    std::vector<Bdd> live_;
    bool has_open_loop_ = false;
};

}  // namespace pds::program::detail
