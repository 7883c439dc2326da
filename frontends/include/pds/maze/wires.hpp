// A recursive maze as its wires: the model in which all mazes meet, and its dual graph.
// See section 2 of "MIDTERM Is a Deterministic Technique to Exit Recursive Mazes".
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pds/maze/tiles.hpp"
#include "pds/model/ids.hpp"
#include "pds/model/names.hpp"

namespace pds::maze {

/// In the translation, each wire is a state.
using WireId = StateId;

/// Pin ids are below WireMaze::pin_limit(), but not every such number is a pin.
enum class PinId : std::uint32_t {};
/// Boxes inside one another, such as `C.A`. Most chains are one box.
enum class ChainId : std::uint32_t { none };

/// An outer pin such as `3`, or an inner pin such as `C.A.3`.
struct Endpoint {
    ChainId chain{};
    PinId pin{};

    [[nodiscard]] bool is_outer() const { return chain == ChainId::none; }
    friend bool operator==(const Endpoint&, const Endpoint&) = default;
};

/// No endpoint is on two wires, or twice on one. Box and pin names are words of `.wires`.
class WireMaze {
public:
    Names<WireId> wires;
    Names<BoxId> boxes;
    WireId start{};
    /// Ascending. With none, the aim is any wire with an outer pin; see targets().
    std::vector<WireId> goals;

    [[nodiscard]] std::span<const Endpoint> endpoints(WireId wire) const {
        return {endpoints_.data() + ends_[index(wire)], endpoints_.data() + ends_[index(wire) + 1]};
    }
    /// Innermost first, like a stack: `C.A` is {A, C}. Empty for an outer pin.
    [[nodiscard]] std::span<const BoxId> chain(Endpoint endpoint) const {
        return chains_[index(endpoint.chain)];
    }
    /// The wire that holds an outer pin.
    [[nodiscard]] std::optional<WireId> wire_of(PinId pin) const {
        const WireId wire = wire_of_pin_[index(pin)];
        return wire == no_wire ? std::nullopt : std::optional{wire};
    }
    [[nodiscard]] std::size_t pin_limit() const { return wire_of_pin_.size(); }
    /// The pin called `name`, which need not be on any wire.
    [[nodiscard]] std::optional<PinId> find_pin(std::string_view name) const;
    /// Whether a pin's name is its id.
    [[nodiscard]] bool is_numbered(PinId pin) const { return index(pin) < first_word_; }
    /// Where the file declares a wire, or 0.
    [[nodiscard]] std::uint32_t line(WireId wire) const { return lines_[index(wire)]; }
    /// The wires on which the maze is won, at the top level; ascending.
    [[nodiscard]] std::vector<WireId> targets() const;

    /// As in `3` or `C.A.3`.
    [[nodiscard]] std::string name(Endpoint endpoint) const;
    [[nodiscard]] std::string name(PinId pin) const { return name({ChainId::none, pin}); }
    /// As in `C.A`.
    [[nodiscard]] std::string_view name(ChainId chain) const { return chain_names_[index(chain)]; }
    void append_name(std::string& text, Endpoint endpoint) const;

    /// Calls `visit(WireId outside, Endpoint inner, WireId inside)` on each edge of the dual graph:
    /// the move `inner` enters its boxes from one wire and lands on the other. An inner pin whose
    /// outer pin is on no wire gives no edge.
    template <typename Visit>
    void for_each_dual_edge(Visit visit) const {
        for (std::size_t wire = 0; wire < lines_.size(); ++wire) {
            for (std::size_t at = ends_[wire]; at < ends_[wire + 1]; ++at) {
                if (at % prefetched == 0) prefetch_from(at);
                const Endpoint endpoint = endpoints_[at];
                if (endpoint.is_outer()) continue;
                if (const std::optional<WireId> inside = wire_of(endpoint.pin))
                    visit(make_id<WireId>(wire), endpoint, *inside);
            }
        }
    }
    [[nodiscard]] std::size_t inner_pin_count() const { return inner_pin_count_; }

private:
    friend class Wiring;
    friend class MoveNames;

    static constexpr WireId no_wire{~0U};

    static constexpr std::size_t prefetched = 256;  // endpoints at a time

    /// Starts loading the wires of the next inner pins, so that the cache misses overlap.
    void prefetch_from(std::size_t endpoint) const;

    std::vector<Endpoint> endpoints_;
    std::vector<std::uint32_t> ends_{0};  // by wire, into endpoints_
    std::vector<std::uint32_t> lines_;
    std::vector<WireId> wire_of_pin_;
    std::size_t inner_pin_count_ = 0;
    std::uint32_t first_word_ = 0;  // a lower PinId is its own numeral
    Names<> pin_words_;             // by PinId, less first_word_
    Names<> chain_names_;           // by ChainId
    std::vector<std::vector<BoxId>> chains_;
};

}  // namespace pds::maze
