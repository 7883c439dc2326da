#include "pds/model/names.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include "text/characters.hpp"

namespace pds {
namespace {

constexpr std::size_t compared = 200;  // bytes of a name; the distance takes quadratic time

/// Levenshtein distance but for case, with a swap of neighbours as one edit. Any distance over
/// `limit` may come out as another that is over it.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return text::to_lower(a[i - 1]) == text::to_lower(b[j - 1]);
    };
    std::array<std::array<std::uint8_t, compared + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].begin() + b.size() + 1, 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& old = rows[(i + 2) % 3];
        row[0] = static_cast<std::uint8_t>(i);
        for (std::size_t j = 1; j <= b.size(); ++j) {
            int edits = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                edits = std::min(edits, rows[(i + 1) % 3][j - 2] + 1);
            row[j] = static_cast<std::uint8_t>(edits);
        }
        if (*std::min_element(row.begin(), row.begin() + b.size() + 1) > limit) return limit + 1;
    }
    return rows[a.size() % 3][b.size()];
}

}  // namespace

std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::initializer_list<AnyNames> known) {
    typed = typed.substr(0, compared);
    const std::size_t typed_length = text::count_characters(typed);
    std::optional<std::string_view> nearest;
    std::size_t limit = std::max<std::size_t>(1, typed_length / 3);
    for (const AnyNames names : known) {
        for (std::size_t number = 0; number < names.size(); ++number) {
            const std::string_view name = names[number].substr(0, compared);
            if (name.size() > typed.size() + limit || typed.size() > name.size() + limit) continue;
            const std::size_t distance = edit_distance(typed, name, limit);
            if (distance > limit ||
                distance >= std::max(typed_length, text::count_characters(name)))
                continue;
            nearest = names[number];
            if (distance == 0) return nearest;
            limit = distance - 1;
        }
    }
    return nearest;
}

std::string did_you_mean(std::string_view typed, std::initializer_list<AnyNames> known) {
    const std::optional<std::string_view> nearest = nearest_name(typed, known);
    return nearest ? std::string{"; did you mean '"}.append(*nearest).append("'?") : "";
}

}  // namespace pds
