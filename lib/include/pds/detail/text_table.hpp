// The hash table behind Names. Interning is most of the cost of reading a large file, so the
// readers reach it through text/keys.hpp. It is no part of the interface.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pds::detail {

/// Texts stored end to end. A view into the list lasts until the next push_back.
class TextList {
public:
    void push_back(std::string_view text);
    void reserve(std::size_t count, std::size_t bytes);
    [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }
    [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::string_view operator[](std::size_t position) const {
        return {bytes_.data() + ends_[position], ends_[position + 1] - ends_[position]};
    }

private:
    std::string bytes_;
    std::vector<std::uint32_t> ends_{0};
};

/// A text with what a TextTable needs to look it up. It views the text.
class TextKey {
public:
    /// So many bytes can be read at the start of a text that is given to padded().
    static constexpr std::size_t padding = 12;

    TextKey() = default;
    explicit TextKey(std::string_view text);
    /// The same key, made with no branch on the size of a short text.
    static TextKey padded(std::string_view text);

    [[nodiscard]] std::string_view text() const { return text_; }

    friend bool operator==(const TextKey& a, const TextKey& b) {
        return a.low_ == b.low_ && a.high_ == b.high_ &&
               (a.text_.size() < padding || a.text() == b.text());
    }

private:
    friend class TextTable;

    static constexpr unsigned size_shift = 24;

    TextKey(std::string_view text, std::uint64_t low, std::uint64_t high)
        : text_(text),
          low_(low),
          high_(static_cast<std::uint32_t>(high | (text.size() < padding ? text.size() : padding)
                                                      << size_shift)) {}

    static std::uint64_t hash(std::string_view text);

    template <typename Word>
    static Word load(const char* bytes) {
        static_assert(std::endian::native == std::endian::little);
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    std::string_view text_;
    // A text of up to 11 bytes and its size, so that finding it touches one cache line. For a
    // longer text, its hash and the size 12.
    std::uint64_t low_ = 0;
    std::uint32_t high_ = 0;
};

inline TextKey TextKey::padded(std::string_view text) {
    if (text.size() >= padding) return {text, hash(text), 0};
    static constexpr std::string_view masks{
        "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0\0\0\0\0", 2 * padding};
    const char* mask = masks.data() + padding - text.size();
    return {text, load<std::uint64_t>(text.data()) & load<std::uint64_t>(mask),
            load<std::uint32_t>(text.data() + 8) & load<std::uint32_t>(mask + 8)};
}

// Two loads that overlap cover the text without reading past it.
inline TextKey::TextKey(std::string_view text) : TextKey(text, 0, 0) {
    const std::size_t size = text.size();
    const auto four = [text](std::size_t at) -> std::uint64_t {
        return load<std::uint32_t>(&text[at]);
    };
    const auto one = [text](std::size_t at) {
        return std::uint64_t{load<std::uint8_t>(&text[at])} << (8 * at);
    };
    if (size >= padding) {
        low_ = hash(text);
    } else if (size >= 8) {
        low_ = load<std::uint64_t>(text.data());
        high_ |= static_cast<std::uint32_t>(four(size - 4) >> (8 * (padding - size)));
    } else if (size >= 4) {
        low_ = four(0) | four(size - 4) << (8 * (size - 4));
    } else if (size > 0) {
        low_ = one(0) | one(size / 2) | one(size - 1);
    }
}

/// Numbers distinct texts from 0, in order of first appearance.
class TextTable {
public:
    std::uint32_t intern(const TextKey& key) {
        Slot& slot = slots_[probe(key)];
        return slot.number_plus_one != 0 ? slot.number_plus_one - 1 : insert(key, slot);
    }
    std::uint32_t intern(std::string_view text) { return intern(TextKey{text}); }
    std::uint32_t fresh(std::string_view stem);
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text) const;
    [[nodiscard]] std::size_t size() const { return texts_.size(); }
    [[nodiscard]] std::string_view operator[](std::size_t number) const { return texts_[number]; }

    /// Makes room for so many texts, of so many bytes in all.
    void reserve(std::size_t count, std::size_t bytes);

    /// Starts loading the slot of a text, so that a batch of lookups overlaps its cache misses.
    /// GCC drops a call that only prefetches, unless it is inlined first.
    [[gnu::always_inline]] void prefetch(const TextKey& key) const {
        __builtin_prefetch(&slots_[home(key.low_, key.high_)]);
    }

    /// Interns "0", "1", … until the table has `count` texts. Numerals that come before any other
    /// text take no slots.
    void intern_numerals(std::size_t count);

private:
    struct Slot {
        std::uint64_t low = 0;
        std::uint32_t high = 0;
        std::uint32_t number_plus_one = 0;
    };

    [[nodiscard]] std::size_t home(std::uint64_t low, std::uint32_t high) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        const std::uint64_t product = low * golden_ratio;
        return ((product ^ (product >> 32U) ^ high) * golden_ratio) >> shift_;
    }
    /// The slot that holds the text, or the empty one where it belongs.
    [[nodiscard]] std::size_t probe(const TextKey& key) const {
        for (std::size_t at = home(key.low_, key.high_);; at = (at + 1) & (slots_.size() - 1)) {
            const Slot& slot = slots_[at];
            if (slot.number_plus_one == 0) return at;
            if (slot.low == key.low_ && slot.high == key.high_ &&
                (key.text_.size() < TextKey::padding ||
                 texts_[slot.number_plus_one - 1] == key.text()))
                return at;
        }
    }
    [[nodiscard]] std::optional<std::uint32_t> find_numeral(std::string_view text) const;
    std::uint32_t insert(const TextKey& key, Slot& slot);
    void rehash(std::size_t slot_count);

    TextList texts_;
    std::size_t numerals_ = 0;  // the first so many texts are their own numbers, and have no slots
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    unsigned shift_ = 60;  // 64 - log2(slots_.size())
};

}  // namespace pds::detail
