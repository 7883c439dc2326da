#include "pds/detail/text_table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <limits>
#include <utility>

#include "pds/model/error.hpp"
#include "pds/model/ids.hpp"

namespace pds::detail {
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

std::uint32_t TextTable::fresh(std::string_view stem) {
    if (!find(stem)) return intern(stem);
    std::string text = std::string{stem} + std::to_string(size());
    while (find(text)) text += '_';
    return intern(text);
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

}  // namespace pds::detail
