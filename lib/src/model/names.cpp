#include "pds/model/names.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "pds/model/error.hpp"

namespace pds {
namespace {

/// Each collision is a mispredicted branch, so a table stays sparse while that costs little.
bool is_crowded(std::size_t texts, std::size_t slots) {
    constexpr std::size_t sparse_slots = 1U << 17U;
    const std::size_t eighths_full = slots < sparse_slots ? 2 : 5;
    return 8 * texts > eighths_full * slots;
}

void check_room(std::size_t count) {
    if (count > max_ids) throw Error{"more distinct names than the limit of 2^30 - 2"};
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

void TextList::reserve(std::size_t count, std::size_t bytes) {
    ends_.reserve(count + 1);
    bytes_.reserve(bytes);
}

std::uint64_t TextKey::hash(std::string_view text) {
    return std::hash<std::string_view>{}(text);
}

std::optional<std::uint32_t> TextTable::find_numeral(std::string_view text) const {
    std::uint32_t number = 0;
    if (numerals_ == 0) return std::nullopt;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number < numerals_ && texts_[number] == text ? std::optional{number} : std::nullopt;
}

std::uint32_t TextTable::insert(const TextKey& key, Slot& slot) {
    if (const std::optional<std::uint32_t> number = find_numeral(key.text())) return *number;
    check_room(size() + 1);
    texts_.push_back(key.text());
    slot = {key.low_, key.high_, static_cast<std::uint32_t>(size())};
    if (is_crowded(size() - numerals_, slots_.size())) rehash(2 * slots_.size());
    return static_cast<std::uint32_t>(size() - 1);
}

std::optional<std::uint32_t> TextTable::find(std::string_view text) const {
    const Slot& slot = slots_[probe(TextKey{text})];
    return slot.number_plus_one != 0 ? slot.number_plus_one - 1 : find_numeral(text);
}

void TextTable::intern_numerals(std::size_t count) {
    check_room(count);
    for (std::size_t number = numerals_; size() < count; ++number) {
        std::array<char, 10> digits{};
        const std::string_view numeral{digits.data(),
                                       std::to_chars(digits.begin(), digits.end(), number).ptr};
        if (size() == numerals_) {
            texts_.push_back(numeral);
            ++numerals_;
        } else {
            intern(numeral);
        }
    }
}

void TextTable::reserve(std::size_t count, std::size_t bytes) {
    texts_.reserve(count, bytes);
    std::size_t slot_count = slots_.size();
    while (is_crowded(count, slot_count)) slot_count *= 2;
    if (slot_count > slots_.size()) rehash(slot_count);
}

// A slot's home is the high bits of its hash, so this reads and writes nearly in order.
void TextTable::rehash(std::size_t slot_count) {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slot_count));
    shift_ = 64 - std::countr_zero(slot_count);
    for (const Slot& slot : old) {
        if (slot.number_plus_one == 0) continue;
        std::size_t at = home(slot.low, slot.high);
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
