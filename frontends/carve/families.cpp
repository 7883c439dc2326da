#include "pds/maze/families.hpp"

#include <array>
#include <bit>
#include <vector>

#include "carve/random.hpp"
#include "text/output.hpp"

namespace pds::maze {
namespace {

using carving::Random;
using carving::scramble;

void require_size(std::uint32_t size, std::uint32_t least, std::string_view items) {
    if (size < least || size > max_family_size)
        throw Error{
            fmt::format("the maze must have from {} to {} {}", least, max_family_size, items)};
}

/// A random permutation of [0, size) that needs no table: a Feistel network over the next power of
/// two, repeated until the result is in range.
class Permutation {
public:
    Permutation(std::uint32_t size, Random& random)
        : size_(size),
          keys_{random.next(), random.next(), random.next(), random.next()},
          low_((1U << (std::bit_width(size - 1) / 2)) - 1),
          high_((std::bit_ceil(size) - 1) ^ low_) {}

    [[nodiscard]] std::uint32_t operator()(std::uint32_t number) const {
        do {
            for (std::size_t round = 0; round < keys_.size(); ++round) {
                const std::uint32_t changed = round % 2 == 0 ? low_ : high_;
                number ^= static_cast<std::uint32_t>(scramble(keys_[round] + (number & ~changed))) &
                          changed;
            }
        } while (number >= size_);
        return number;
    }

private:
    std::uint32_t size_;
    std::array<std::uint64_t, 4> keys_;
    std::uint32_t low_;
    std::uint32_t high_;
};

// Wires are numbered from 1, and level k holds those from 2^k to 2^(k+1) − 1. Each wire after the
// first has a box X and pins a and b of its own, and three random parents on the level before:
//
//     the wire has X.a;   one parent has X.b;   the other two have the outer pins a and b.
//
// Once the level before is one class, X.a and X.b are a wormhole that takes the wire into it. To
// make the maze unsolvable, the last wire swaps X.a for the outer pin a: it can then be reached
// inside X, and nowhere else. Wires and pins are shuffled, so that none is near its relatives.
class RandomMaze {
public:
    explicit RandomMaze(const RandomOptions& options)
        : options_(options),
          random_(options.seed),
          wire_on_line_(options.wires, random_),
          pin_number_(2 * (options.wires - 1), random_) {
        for (std::uint32_t size = 1; size <= options.wires; size *= 2)
            levels_.push_back({{{size, random_}, {size, random_}, {size, random_}}});
    }

    void write_line(std::uint32_t line, text::Output& out) const {
        const std::uint32_t wire = wire_on_line_(line) + 1;
        out << 'w' << line << ':';
        if (wire == options_.wires - 1) out << " start";
        if (wire == options_.wires) out << " goal";
        if (wire > 1) write_pin(wire, Pin::a, !is_cut_off(wire), out);
        for_each_child(wire, 0, [&](std::uint32_t child) {
            write_pin(child, Pin::a, is_cut_off(child), out);
        });
        for_each_child(wire, 1, [&](std::uint32_t child) { write_pin(child, Pin::b, true, out); });
        for_each_child(wire, 2, [&](std::uint32_t child) { write_pin(child, Pin::b, false, out); });
        out << '\n';
    }

private:
    enum class Pin : std::uint8_t { a, b };

    [[nodiscard]] bool is_cut_off(std::uint32_t wire) const {
        return !options_.solvable && wire == options_.wires;
    }

    template <typename Visit>
    void for_each_child(std::uint32_t parent, std::size_t role, Visit visit) const {
        const std::size_t level = std::bit_width(parent);
        if (level == levels_.size()) return;
        const std::uint32_t first = 1U << level;
        for (const std::uint32_t slot : {2 * parent, (2 * parent) + 1}) {
            const std::uint32_t child = first + levels_[level][role](slot - first);
            if (child <= options_.wires) visit(child);
        }
    }

    void write_pin(std::uint32_t owner, Pin pin, bool inner, text::Output& out) const {
        const std::uint32_t number = pin_number_((2 * (owner - 2)) + index(pin)) + 1;
        if (inner) {
            // The first wires take one box each, so that none is left out.
            const std::uint64_t box = owner - 2 < options_.boxes
                                          ? owner - 2
                                          : scramble(owner ^ box_key_) % options_.boxes;
            out << " B" << box + 1 << '.' << number;
        } else {
            out << ' ' << number;
        }
    }

    RandomOptions options_;
    Random random_;
    Permutation wire_on_line_;
    Permutation pin_number_;
    std::uint64_t box_key_ = random_.next();
    std::vector<std::array<Permutation, 3>> levels_;
};

}  // namespace

// To get from wire k to wire 0: enter box k at wire k − 1, go to wire 0 in there, come out by pin 0
// onto wire k − 1, and go to wire 0 again.
void write_doubling(std::uint32_t levels, const Sink& sink) {
    require_size(levels, 0, "boxes");
    text::Output out{sink};
    out.print("# The way from the start to the goal takes 2^{} - 2 moves.\n", levels + 1);
    for (std::uint32_t level = 0; level <= levels; ++level) {
        out.print("w{}:{}{}", level, level == 0 ? " goal 0" : "", level == levels ? " start" : "");
        if (level > 0) out.print(" B{0}.{0}", level);
        if (level < levels) out.print(" {0} B{0}.0", level + 1);
        out << '\n';
    }
    out.flush();
}

void write_random(const RandomOptions& options, const Sink& sink) {
    require_size(options.wires, 2, "wires");
    require_size(options.boxes, 1, "boxes");
    const RandomMaze maze{options};
    text::Output out{sink};
    for (std::uint32_t line = 0; line < options.wires; ++line) maze.write_line(line, out);
    out.flush();
}

}  // namespace pds::maze
