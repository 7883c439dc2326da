#include "pds/maze/wires.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "pds/maze/io.hpp"
#include "text/output.hpp"

namespace pds::maze {

std::vector<WireId> WireMaze::targets() const {
    if (!goals.empty()) return goals;
    std::vector<WireId> exits;
    for (std::size_t number = 0; number < lines_.size(); ++number) {
        const auto wire = make_id<WireId>(number);
        if (std::ranges::any_of(endpoints(wire), &Endpoint::is_outer)) exits.push_back(wire);
    }
    return exits;
}

std::optional<PinId> WireMaze::find_pin(std::string_view name) const {
    if (const std::optional<std::uint32_t> word = pin_words_.find(name))
        return PinId{first_word_ + *word};
    std::uint32_t number = first_word_;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number < first_word_ && std::to_string(number) == name) return PinId{number};
    return std::nullopt;
}

std::string WireMaze::name(Endpoint endpoint) const {
    std::string text;
    append_name(text, endpoint);
    return text;
}

void WireMaze::append_name(std::string& text, Endpoint endpoint) const {
    if (!endpoint.is_outer()) {
        text += name(endpoint.chain);
        text += '.';
    }
    const std::uint32_t number = index(endpoint.pin);
    if (number >= first_word_) {
        text += pin_words_[number - first_word_];
        return;
    }
    std::array<char, 10> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text.append(digits.data(), end - digits.data());
}

void WireMaze::prefetch_from(std::size_t endpoint) const {
    const std::span next =
        std::span{endpoints_}.subspan(endpoint, std::min(prefetched, endpoints_.size() - endpoint));
    for (const Endpoint each : next)
        __builtin_prefetch(&wire_of_pin_[each.is_outer() ? 0 : index(each.pin)]);
}

void write_wires(const WireMaze& maze, const Sink& sink) {
    text::Output out{sink};
    std::string line;
    for (std::size_t number = 0; number < maze.wires.size(); ++number) {
        const auto wire = make_id<WireId>(number);
        line.clear();
        if (wire == maze.start) line += " start";
        if (std::ranges::binary_search(maze.goals, wire)) line += " goal";
        for (const Endpoint endpoint : maze.endpoints(wire))
            maze.append_name(line += ' ', endpoint);
        out << maze.wires[wire] << ':' << line << '\n';
    }
    out.flush();
}

}  // namespace pds::maze
