// Runs the regions of a graph on concrete values, and records the firings. The diagrams say only
// what the tracked bits must become. The others take whatever the program gives them.
#pragma once

#include <vector>

#include "pds/program/run.hpp"
#include "symbolic/flow.hpp"
#include "symbolic/picker.hpp"

namespace pds::program::detail {

/// A run is past max_firings.
struct RunTooLong {};

class Executor {
public:
    Executor(const Flow& flow, Meter& meter);

    Run run;
    /// The firings and parts so far of the procedure that is running.
    std::vector<Witness::Item> items;

    [[nodiscard]] const Bits& state() const { return state_; }
    /// For a View.
    Bits* now() { return &state_; }
    /// Replaces the values from the bit `first` on.
    void overwrite(std::size_t first, std::string_view values);
    /// Passes an edge that is no call. `wanted` has a value, or `unknown`, for each bit it writes.
    void pass(const Flow::Step& edge, std::string_view wanted);

private:
    /// Either a region to pass, or a bit of the goal to put back.
    struct Task {
        std::optional<RegionId> region;
        bool is_skipped = false;
        Bit bit{};
        char goal = unknown;
    };

    void split(const Region& sequence);
    bool fits(RegionId part, const Block& whole);
    bool is_passable(RegionId region);
    void fire(const Region& step);
    void write(TransitionId id);
    ValuationId valuation(ScopeId scope, Moment moment = Moment::after);
    [[nodiscard]] char default_value(Bit bit) const;

    const Flow* flow_;
    Machine* machine_;
    Meter* meter_;
    Picker picker_;
    Simulator simulator_;
    Bits state_;
    Bits goal_;    // what the bits that the current region writes must become
    Bits middle_;  // equals the state, but within split()
    std::vector<Task> tasks_;
    std::optional<ValuationId> globals_;  // of the state, if known

    PairMap<std::vector<GateId>> cones_;  // by Literal
};

}  // namespace pds::program::detail
