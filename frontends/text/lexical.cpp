#include "text/lexical.hpp"

#include <algorithm>

namespace pds::text {

std::size_t count_lines(std::string_view part) {
    return std::ranges::count_if(part, [](const char& byte) { return ends_line(&byte); });
}

bool is_typo_of(std::string_view typed, std::string_view meant) {
    if (typed.size() > meant.size() + 1 || meant.size() > typed.size() + 1) return false;
    const auto [rest, wanted] = std::ranges::mismatch(typed, meant, {}, to_lower, to_lower);
    std::string_view a{rest, typed.end()};
    std::string_view b{wanted, meant.end()};
    if (a.empty() && b.empty()) return typed != meant;
    if (std::max(typed.size(), meant.size()) < 4) return false;
    for (; !a.empty() && !b.empty() && to_lower(a.back()) == to_lower(b.back()); b.remove_suffix(1))
        a.remove_suffix(1);
    if (std::ranges::any_of(a, is_digit) || std::ranges::any_of(b, is_digit)) return false;
    return (a.size() <= 1 && b.size() <= 1) ||
           (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

std::string extension_of(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    if (dot == std::string_view::npos || path[dot] == '/') return {};
    std::string extension{path.substr(dot + 1)};
    std::ranges::transform(extension, extension.begin(), to_lower);
    return extension;
}

}  // namespace pds::text
