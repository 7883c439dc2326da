#include "maze/wire_slips.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::maze {
namespace {

template <typename Visit>
void for_each_endpoint(const WireMaze& maze, Visit visit) {
    for (std::size_t at = 0; at < maze.wires.size(); ++at)
        for (const Endpoint endpoint : maze.endpoints(make_id<WireId>(at)))
            visit(make_id<WireId>(at), endpoint);
}

template <typename IsSlip, typename Word>
void collect(const WireMaze& maze, IsSlip is_slip, Word word, std::vector<WireSlip>& slips) {
    WireSlip first;
    for_each_endpoint(maze, [&](WireId wire, Endpoint endpoint) {
        if (is_slip(endpoint) && first.count++ == 0) first = {wire, endpoint, word(endpoint), 1};
    });
    if (first.count > 0) slips.push_back(std::move(first));
}

/// What was meant by an outer pin that no box has, such as `gaol` or `A2`.
std::optional<std::string> meant_by(const WireMaze& maze, const std::string& pin) {
    for (const std::string_view keyword : {"goal", "start"})
        if (text::is_typo_of(pin, keyword)) return std::string{keyword};
    constexpr std::size_t longest_box = 32;  // bytes; this takes quadratic time
    for (std::size_t split = 1; split < std::min(pin.size(), longest_box); ++split) {
        const std::string box = pin.substr(0, split);
        const std::string rest = pin.substr(pin[split] == '_' ? split + 1 : split);
        const std::optional<PinId> outer = maze.find_pin(rest);
        const bool is_box =
            maze.boxes.size() == 0 ? !text::is_digit(box.back()) : maze.boxes.find(box).has_value();
        if (is_box && outer && maze.wire_of(*outer)) return fmt::format("{}.{}", box, rest);
    }
    return std::nullopt;
}

/// Each box whose name differs from an earlier one's in letter case alone, with that one. Boxes
/// that both have some pin are plainly two.
std::map<BoxId, BoxId> miscased_boxes(const WireMaze& maze) {
    Names<> folded;
    std::vector<BoxId> first_so_named;
    std::map<BoxId, BoxId> twins;
    for (std::size_t at = 0; at < maze.boxes.size(); ++at) {
        std::string name{maze.boxes[make_id<BoxId>(at)]};
        std::ranges::transform(name, name.begin(), text::to_lower);
        if (const std::uint32_t number = folded.intern(name); number < first_so_named.size())
            twins.emplace(make_id<BoxId>(at), first_so_named[number]);
        else
            first_so_named.push_back(make_id<BoxId>(at));
    }
    if (twins.empty()) return twins;
    std::set<std::pair<BoxId, PinId>> pins;
    for_each_endpoint(maze, [&](WireId, Endpoint endpoint) {
        if (!endpoint.is_outer()) pins.emplace(maze.chain(endpoint).front(), endpoint.pin);
    });
    for (const auto& [box, pin] : pins)
        if (twins.contains(box) && pins.contains({twins.at(box), pin})) twins.erase(box);
    return twins;
}

}  // namespace

std::vector<WireSlip> find_slips(const WireMaze& maze) {
    std::vector<std::uint8_t> is_inner(maze.pin_limit());
    const std::span<const Endpoint> last = maze.endpoints(make_id<WireId>(maze.wires.size() - 1));
    // These two loops are all that a clean maze costs, and have no branch to mispredict.
    for (const Endpoint endpoint : std::span{maze.endpoints({}).data(), last.data() + last.size()})
        is_inner[index(endpoint.pin)] |= static_cast<std::uint8_t>(!endpoint.is_outer());
    std::size_t dead_ends = 0;
    for (std::size_t at = 0; at < is_inner.size(); ++at)
        dead_ends += is_inner[at] & static_cast<std::uint8_t>(!maze.wire_of(make_id<PinId>(at)));

    std::map<PinId, std::string> meant;
    for (std::size_t end = is_inner.size(); end > 0; --end) {
        const auto pin = make_id<PinId>(end - 1);
        if (maze.is_numbered(pin)) break;
        if (is_inner[index(pin)] != 0) continue;
        if (std::optional<std::string> other = meant_by(maze, maze.name(pin)))
            meant.emplace(pin, std::move(*other));
    }

    std::vector<WireSlip> slips;
    if (!meant.empty()) {
        collect(
            maze, [&](Endpoint endpoint) { return meant.contains(endpoint.pin); },
            [&](Endpoint endpoint) {
                return fmt::format("{} is read as an outer pin; did you mean {}?",
                                   text::shown(maze.name(endpoint)),
                                   text::shown(meant.at(endpoint.pin)));
            },
            slips);
    }
    if (dead_ends > 0) {
        collect(
            maze, [&](Endpoint endpoint) { return !maze.wire_of(endpoint.pin); },
            [&](Endpoint endpoint) {
                Names<> outer;
                for_each_endpoint(maze, [&](WireId, Endpoint each) {
                    if (each.is_outer() && !maze.is_numbered(each.pin))
                        outer.intern(maze.name(each));
                });
                const std::string pin = maze.name(endpoint.pin);
                return fmt::format("{} leads nowhere, since no wire has the outer pin {}{}",
                                   text::shown(maze.name(endpoint)), text::shown(pin),
                                   did_you_mean(pin, {outer}));
            },
            slips);
    }
    if (const std::map<BoxId, BoxId> twins = miscased_boxes(maze); !twins.empty()) {
        const auto twin_in = [&](Endpoint endpoint) {
            const std::span<const BoxId> chain = maze.chain(endpoint);
            const auto box =
                std::ranges::find_if(chain, [&](BoxId each) { return twins.contains(each); });
            return box == chain.end() ? twins.end() : twins.find(*box);
        };
        collect(
            maze, [&](Endpoint endpoint) { return twin_in(endpoint) != twins.end(); },
            [&](Endpoint endpoint) {
                const auto [box, earlier] = *twin_in(endpoint);
                return fmt::format("{} and {} are two boxes, since letter case counts",
                                   text::shown(maze.boxes[box]), text::shown(maze.boxes[earlier]));
            },
            slips);
    }
    return slips;
}

}  // namespace pds::maze
