#include "pds/model/names.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include "pds/model/error.hpp"

namespace pds {
namespace {

constexpr std::size_t key_bytes = sizeof(std::uint64_t);
constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

template <typename Word>
std::uint64_t load(const char* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::uint64_t mix(std::uint64_t value) {
    value *= golden_ratio;
    return value ^ (value >> 32U);
}

/// Among texts of one size up to key_bytes, distinct texts have distinct keys.
std::uint64_t key_of(std::string_view text) {
    const char* bytes = text.data();
    const std::size_t size = text.size();
    if (size > key_bytes) {
        std::uint64_t hash = size;
        for (std::size_t at = 0; at + key_bytes < size; at += key_bytes)
            hash = mix(hash ^ load<std::uint64_t>(bytes + at));
        return mix(hash ^ load<std::uint64_t>(bytes + size - key_bytes));
    }
    if (size >= 4) return load<std::uint32_t>(bytes) | load<std::uint32_t>(bytes + size - 4) << 32U;
    if (size == 0) return 0;
    return load<std::uint8_t>(bytes) | load<std::uint8_t>(bytes + (size / 2)) << 8U |
           load<std::uint8_t>(bytes + size - 1) << 16U;
}

/// Levenshtein distance, with a swap of neighbours as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(older, old);
        std::swap(old, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

void TextList::push_back(std::string_view text) {
    if (bytes_.size() + text.size() > std::numeric_limits<std::uint32_t>::max())
        throw Error{"names or labels exceed the limit of 4 GiB in all"};
    bytes_.append(text);
    ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
}

std::size_t TextTable::home(std::uint64_t key) const {
    return (mix(key) * golden_ratio) >> shift_;
}

std::size_t TextTable::probe(std::string_view text, std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = home(key);; at = (at + 1) & mask) {
        const Slot& slot = slots_[at];
        if (slot.number_plus_one == 0) return at;
        if (slot.key == key && slot.size == text.size() &&
            (text.size() <= key_bytes || texts_[slot.number_plus_one - 1] == text))
            return at;
    }
}

std::uint32_t TextTable::intern(std::string_view text) {
    const std::uint64_t key = key_of(text);
    Slot& slot = slots_[probe(text, key)];
    if (slot.number_plus_one != 0) return slot.number_plus_one - 1;
    if (size() == max_ids) throw Error{"more distinct names than the limit of 2^30 - 2"};
    texts_.push_back(text);
    slot = {key, static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(size())};
    if (8 * size() > 5 * slots_.size()) grow();
    return static_cast<std::uint32_t>(size() - 1);
}

std::optional<std::uint32_t> TextTable::find(std::string_view text) const {
    const Slot& slot = slots_[probe(text, key_of(text))];
    if (slot.number_plus_one == 0) return std::nullopt;
    return slot.number_plus_one - 1;
}

void TextTable::prefetch(std::string_view text) const {
    __builtin_prefetch(&slots_[home(key_of(text))]);
}

// A slot's home is the high bits of its hash, so this reads and writes nearly in order.
void TextTable::grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    --shift_;
    for (const Slot& slot : old) {
        if (slot.number_plus_one == 0) continue;
        std::size_t at = home(slot.key);
        while (slots_[at].number_plus_one != 0) at = (at + 1) & (slots_.size() - 1);
        slots_[at] = slot;
    }
}

std::optional<std::string_view> nearest_name(std::string_view typed,
                                             const std::vector<const TextTable*>& tables) {
    constexpr std::size_t compared = 200;  // bytes; the distance takes quadratic time
    typed = typed.substr(0, compared);
    std::optional<std::string_view> nearest;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const TextTable* table : tables) {
        for (std::size_t number = 0; number < table->size(); ++number) {
            const std::string_view name = (*table)[number].substr(0, compared);
            const std::size_t gap =
                std::max(name.size(), typed.size()) - std::min(name.size(), typed.size());
            if (gap >= least) continue;
            const std::size_t distance = edit_distance(typed, name);
            if (distance >= least) continue;
            least = distance;
            nearest = (*table)[number];
        }
    }
    return nearest;
}

}  // namespace pds
