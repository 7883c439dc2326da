// Builds a WireMaze, a wire at a time. Every reader and conversion goes through it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pds/maze/wires.hpp"
#include "pds/model/error.hpp"
#include "text/keys.hpp"

namespace pds::maze {

/// Two wires have an endpoint or a name in common.
class Clash : public Error {
public:
    enum class Kind : std::uint8_t { pin, name };

    Clash(Kind what, std::string_view text, std::uint32_t first, std::uint32_t second);

    Kind kind;
    std::string shared;
    std::uint32_t first_line;
    std::uint32_t second_line;
};

class Wiring {
public:
    /// Numbered pins below `input_size` need no hashing, and their tables stay in proportion to it.
    explicit Wiring(std::size_t input_size);

    /// These add to the present wire. `chain` is like `C.A`, or empty for an outer pin.
    void add_pin(std::string_view chain, std::string_view pin);
    /// The same, faster, for parts of a Source that lasts until finish().
    void add_source_pin(std::string_view chain, std::string_view pin);
    void add_start() { maze_.start = present(); }
    void add_goal();

    enum class Naming : std::uint8_t {
        given,      ///< two wires with this name clash
        suggested,  ///< it gives way to other names, by taking a suffix
    };
    WireId end_wire(std::string_view name, Naming naming, std::uint32_t line = 0);

    /// Throws Clash.
    WireMaze finish() &&;

private:
    /// A pin with a word for a name, whose slot in the table is on its way to the cache.
    struct Waiting {
        text::TextKey word;
        std::size_t endpoint = 0;
    };

    [[nodiscard]] WireId present() const { return make_id<WireId>(maze_.lines_.size()); }
    [[nodiscard]] WireId wire_at(std::uint32_t endpoint) const;
    /// Adds an endpoint. False if its pin is a word, which the caller must look up.
    bool add_endpoint(const text::TextKey& chain, std::string_view pin);
    void add_chain(std::string_view chain);
    void intern_waiting();
    void number_words();
    void place_outer_pins();
    void check_inner_pins();
    void note_repeat(WireId first, std::uint32_t endpoint);
    void drop_repeats();
    void name_wires();

    WireMaze maze_;
    std::uint32_t numeral_limit_;
    std::array<Waiting, 32> waiting_;
    std::size_t waiting_count_ = 0;
    text::TextList names_;
    std::vector<bool> suggested_;
    std::vector<std::uint32_t> repeats_;  // endpoints that their wire already has
};

/// Spells the box and pin names of other formats as distinct words of `.wires`.
class WordNames {
public:
    /// `name` itself if it is such a word and no other name has become it.
    std::string operator()(std::string_view name);

private:
    Names<> names_;
    Names<> words_;
};

/// `name`, with as many `_` after it as it takes for `is_taken` to be false.
template <typename Predicate>
std::string fresh_name(std::string name, Predicate is_taken) {
    while (is_taken(name)) name += '_';
    return name;
}

template <typename Id>
std::string fresh_name(std::string name, const Names<Id>& taken) {
    return fresh_name(std::move(name),
                      [&taken](std::string_view text) { return taken.find(text).has_value(); });
}

}  // namespace pds::maze
