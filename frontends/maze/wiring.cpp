// Reading a large maze is mostly cache misses. So pins are only noted while the text is scanned,
// and each table is then filled in a pass of its own that asks for its memory ahead of time.
#include "maze/wiring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds::maze {
namespace {

constexpr std::size_t lookahead = 96;

/// The value of a number of up to nine digits that is written in the usual way: `01` is a word.
std::optional<std::uint32_t> numeral(std::string_view text) {
    if (text.size() > 9 || (text.size() > 1 && text[0] == '0')) return std::nullopt;
    std::uint32_t value = 0;
    for (const char digit : text) {
        if (!text::is_digit(digit)) return std::nullopt;
        value = (10 * value) + (digit - '0');
    }
    return value;
}

}  // namespace

Clash::Clash(Kind what, std::string_view text, std::uint32_t first, std::uint32_t second)
    : Error(what == Kind::pin ? fmt::format("pin {} is on two wires", text::shown(text))
                              : fmt::format("two wires are called {}", text::shown(text))),
      kind(what),
      shared(text),
      first_line(first),
      second_line(second) {}

Wiring::Wiring(std::size_t input_size)
    : numeral_limit_(static_cast<std::uint32_t>(std::min(input_size, max_ids))) {
    constexpr std::size_t short_pin = 6;  // bytes; pages that stay untouched cost nothing
    constexpr std::size_t short_wire = 24;
    maze_.endpoints_.reserve(input_size / short_pin);
    maze_.ends_.reserve(input_size / short_wire);
    maze_.lines_.reserve(input_size / short_wire);
    names_.reserve(input_size / short_wire, input_size / 4);
    maze_.chain_names_.intern("");
    add_chain("");
}

void Wiring::add_chain(std::string_view chain) {
    std::vector<BoxId>& boxes = maze_.chains_.emplace_back();
    for (std::size_t at = 0; at < chain.size();) {
        const std::size_t dot = std::min(chain.find('.', at), chain.size());
        boxes.push_back(maze_.boxes.intern(chain.substr(at, dot - at)));
        at = dot + 1;
    }
    std::ranges::reverse(boxes);
}

inline bool Wiring::add_endpoint(const text::TextKey& chain, std::string_view pin) {
    Endpoint& endpoint = maze_.endpoints_.emplace_back();
    endpoint.chain = ChainId{text::intern(maze_.chain_names_, chain)};
    if (index(endpoint.chain) == maze_.chains_.size()) add_chain(chain.text());
    const std::optional<std::uint32_t> number = numeral(pin);
    if (!number || *number >= numeral_limit_) return false;
    endpoint.pin = PinId{*number};
    maze_.first_word_ = std::max(maze_.first_word_, *number + 1);
    return true;
}

void Wiring::add_pin(std::string_view chain, std::string_view pin) {
    if (add_endpoint(text::TextKey{chain}, pin)) return;
    maze_.endpoints_.back().pin = PinId{numeral_limit_ + maze_.pin_words_.intern(pin)};
}

void Wiring::add_source_pin(std::string_view chain, std::string_view pin) {
    if (add_endpoint(text::TextKey::padded(chain), pin)) return;
    Waiting& waiting = waiting_[waiting_count_++];
    waiting.word = text::TextKey::padded(pin);
    waiting.endpoint = maze_.endpoints_.size() - 1;
    text::prefetch(maze_.pin_words_, waiting.word);
    if (waiting_count_ == waiting_.size()) intern_waiting();
}

void Wiring::intern_waiting() {
    for (const Waiting& waiting : std::span{waiting_}.first(std::exchange(waiting_count_, 0))) {
        maze_.endpoints_[waiting.endpoint].pin =
            PinId{numeral_limit_ + text::intern(maze_.pin_words_, waiting.word)};
    }
}

// Words were numbered from the limit of the numerals. Now the largest numeral is known.
void Wiring::number_words() {
    intern_waiting();
    if (maze_.pin_words_.size() == 0) return;
    const std::uint32_t gap = numeral_limit_ - maze_.first_word_;
    for (Endpoint& endpoint : maze_.endpoints_)
        if (index(endpoint.pin) >= numeral_limit_) endpoint.pin = PinId{index(endpoint.pin) - gap};
}

void Wiring::add_goal() {
    if (maze_.goals.empty() || maze_.goals.back() != present()) maze_.goals.push_back(present());
}

WireId Wiring::end_wire(std::string_view name, Naming naming, std::uint32_t line) {
    if (maze_.endpoints_.size() > max_ids) throw Error{"more pins than the limit of 2^30 - 2"};
    const WireId wire = present();
    maze_.ends_.push_back(static_cast<std::uint32_t>(maze_.endpoints_.size()));
    maze_.lines_.push_back(line);
    names_.push_back(name);
    suggested_.push_back(naming == Naming::suggested);
    return wire;
}

WireMaze Wiring::finish() && {
    number_words();
    place_outer_pins();
    check_inner_pins();
    drop_repeats();
    name_wires();
    return std::move(maze_);
}

WireId Wiring::wire_at(std::uint32_t endpoint) const {
    return make_id<WireId>(std::ranges::upper_bound(maze_.ends_, endpoint) - maze_.ends_.begin() -
                           1);
}

void Wiring::note_repeat(WireId first, std::uint32_t endpoint) {
    const WireId second = wire_at(endpoint);
    if (first != second) {
        throw Clash{Clash::Kind::pin, maze_.name(maze_.endpoints_[endpoint]), maze_.line(first),
                    maze_.line(second)};
    }
    repeats_.push_back(endpoint);
}

void Wiring::place_outer_pins() {
    const std::vector<Endpoint>& endpoints = maze_.endpoints_;
    std::vector<WireId>& wire_of_pin = maze_.wire_of_pin_;
    wire_of_pin.assign(maze_.first_word_ + maze_.pin_words_.size(), WireMaze::no_wire);
    for (std::size_t wire = 0; wire < maze_.lines_.size(); ++wire) {
        for (std::uint32_t at = maze_.ends_[wire]; at < maze_.ends_[wire + 1]; ++at) {
            const Endpoint later = endpoints[std::min(at + lookahead, endpoints.size() - 1)];
            __builtin_prefetch(&wire_of_pin[later.is_outer() ? index(later.pin) : 0]);
            if (!endpoints[at].is_outer()) continue;
            WireId& holder = wire_of_pin[index(endpoints[at].pin)];
            if (holder != WireMaze::no_wire) note_repeat(holder, at);
            holder = make_id<WireId>(wire);
        }
    }
}

// A counting sort groups the inner pins by chain. One table by pin then serves every group.
void Wiring::check_inner_pins() {
    struct Inner {
        PinId pin;
        std::uint32_t endpoint;
    };
    const std::vector<Endpoint>& endpoints = maze_.endpoints_;
    std::vector<std::uint32_t> ends(maze_.chains_.size() + 1);
    for (const Endpoint endpoint : endpoints) ++ends[index(endpoint.chain) + 1];
    ends[1] = 0;  // the outer pins
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Inner> sorted(ends.back());
    for (std::uint32_t at = 0; at < endpoints.size(); ++at) {
        if (!endpoints[at].is_outer())
            sorted[ends[index(endpoints[at].chain)]++] = {endpoints[at].pin, at};
    }
    maze_.inner_pin_count_ = sorted.size();

    std::vector<bool> seen(maze_.pin_limit());
    for (std::size_t chain = 1; chain < maze_.chains_.size(); ++chain) {
        const std::span group{sorted.data() + ends[chain - 1], sorted.data() + ends[chain]};
        bool repeats = false;
        for (const Inner inner : group) {
            repeats = repeats || seen[index(inner.pin)];
            seen[index(inner.pin)] = true;
        }
        for (const Inner inner : group) seen[index(inner.pin)] = false;
        if (!repeats) continue;
        std::ranges::sort(group, {},
                          [](Inner inner) { return std::pair{inner.pin, inner.endpoint}; });
        for (std::size_t at = 1; at < group.size(); ++at) {
            if (group[at].pin != group[at - 1].pin) continue;
            note_repeat(wire_at(group[at - 1].endpoint), group[at].endpoint);
            --maze_.inner_pin_count_;
        }
    }
}

void Wiring::drop_repeats() {
    if (repeats_.empty()) return;
    std::vector<bool> is_repeat(maze_.endpoints_.size());
    for (const std::uint32_t endpoint : repeats_) is_repeat[endpoint] = true;
    std::uint32_t kept = 0;
    std::uint32_t at = 0;
    for (std::uint32_t& end : maze_.ends_) {
        for (; at < end; ++at)
            if (!is_repeat[at]) maze_.endpoints_[kept++] = maze_.endpoints_[at];
        end = kept;
    }
    maze_.endpoints_.resize(kept);
}

void Wiring::name_wires() {
    Names<WireId>& wires = maze_.wires;
    wires.reserve(names_.size(), names_.bytes());
    Names<> given;  // needed only where a suggested name might take a later wire's
    const auto first_suggested = std::ranges::find(suggested_, true) - suggested_.begin();
    for (std::size_t wire = first_suggested; wire < names_.size(); ++wire)
        if (!suggested_[wire]) given.intern(names_[wire]);
    const auto is_taken = [&](std::string_view name) {
        return given.find(name) || wires.find(name);
    };

    for (std::size_t wire = 0; wire < names_.size(); ++wire) {
        if (wire + lookahead < names_.size())
            text::prefetch(wires, text::TextKey{names_[wire + lookahead]});
        const std::string_view name = names_[wire];
        const std::uint32_t line = maze_.lines_[wire];
        if (suggested_[wire] && is_taken(name)) {
            const std::size_t suffix = line == 0 ? wire + 1 : line;
            wires.intern(fresh_name(fmt::format("{}_{}", name, suffix), is_taken));
        } else if (const WireId holder = wires.intern(name); index(holder) != wire) {
            throw Clash{Clash::Kind::name, name, maze_.line(holder), line};
        }
    }
}

std::string WordNames::operator()(std::string_view name) {
    const std::uint32_t number = names_.intern(name);
    if (number < words_.size()) return std::string{words_[number]};
    std::string word{name};
    const bool is_word =
        !word.empty() && text::word_end(word.c_str()) == word.c_str() + word.size();
    if (!is_word || text::is_keyword(word, "start") || text::is_keyword(word, "goal"))
        word = fmt::format("_{}", number + 1);
    word =
        fresh_name(word, [this](std::string_view text) { return words_.find(text).has_value(); });
    words_.intern(word);
    return word;
}

}  // namespace pds::maze
