#include "draw/style.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "pds/write.hpp"

namespace pds::draw {

diagram::Look stroke(const std::string& colour, double width, const char* style) {
    return {{"color", colour},
            {"fontcolor", colour},
            {"penwidth", fmt::format("{}", width)},
            {"style", style}};
}

diagram::Node role_node(std::string name, Role role, const Words& words, bool is_cut) {
    const bool says_start = role.start && name != "start";
    const bool says_target = role.target && name != words.target;
    diagram::Node node{std::move(name)};
    if (says_start) node.text += "\nstart";
    if (says_target) node.text.append(says_start ? ", " : "\n").append(words.target);
    if (role.start || role.target)
        node.look = {{"fillcolor", role.start ? start_fill : target_fill}, {"penwidth", "1.6"}};
    if (is_cut) node.look.emplace_back("style", "rounded,filled,dashed");
    return node;
}

diagram::Node cell(std::string text, diagram::Rect box, Shades shades, double font_size) {
    return {std::move(text),
            {{"style", "filled"},
             {"fontsize", fmt::to_string(font_size)},
             {"color", shades.dark},
             {"fillcolor", shades.light}},
            box};
}

std::string shortened(std::string_view name, bool keep_end, std::size_t most) {
    const std::u32string all = text::decode(name);
    if (all.size() <= most) return std::string{name};
    if (keep_end) return "…" + text::encode(all.substr(all.size() - most));
    return text::encode(all.substr(0, most)) + "…";
}

std::string counted_briefly(const Integer& count, std::string_view noun) {
    const std::string digits = count.to_string();
    if (digits.size() <= 20) return counted(count, noun);
    return fmt::format("{}.{:.3}… × 10^{} {}s", digits[0], &digits[1], digits.size() - 1, noun);
}

std::string listed(std::span<const std::string> texts, std::size_t most,
                   std::string_view separator) {
    std::string list;
    for (std::size_t at = 0; at < texts.size() && at <= most; ++at)
        list.append(at > 0 ? separator : "").append(at < most ? texts[at] : "…");
    return list;
}

std::string wrapped(std::span<const std::string> texts, std::string_view mark, std::size_t width) {
    std::string lines;
    std::size_t line_start = 0;
    for (const std::string& text : texts) {
        const bool is_full = lines.size() - line_start + text.size() > width;
        if (!lines.empty()) lines.append(mark).append(is_full ? "\n" : " ");
        if (is_full) line_start = lines.size();
        lines += text;
    }
    return lines;
}

std::string spell(const Problem& problem, std::span<const SymbolId> word) {
    constexpr std::size_t most = 5;
    std::vector<std::string> names;
    for (const SymbolId symbol : word.first(std::min(word.size(), most + 1)))
        names.push_back(shortened(quote_name(problem.symbols[symbol])));
    return listed(names, most, " ");
}

std::string spell(const Problem& problem, const Configuration& configuration) {
    std::string state = shortened(problem.states[configuration.state]);
    if (configuration.stack.empty()) return state;
    return fmt::format("{} <{}>", state, spell(problem, configuration.stack));
}

std::string spell_letter(std::string_view letter) {
    return letter.empty() ? "ε" : boost::replace_all_copy(shortened(letter), " ", "␣");
}

std::string spell_letters(const Problem& problem, std::span<const SymbolId> word) {
    std::string letters;
    for (const SymbolId symbol : word) letters += problem.symbols[symbol];
    const bool run_together = text::count_characters(letters) == word.size();
    return run_together ? spell_letter(letters) : spell(problem, word);
}

Notation notation_for(const Problem& problem, const Settings& settings) {
    const Notation usual =
        problem.conventions.labels_are_strings ? Notation::textbook : Notation::rules;
    return settings.notation.value_or(settings.words.are_of_wires() ? Notation::moves : usual);
}

std::optional<SymbolId> box_of(const Rule& rule) {
    if (rule.wildcard != Wildcard::none || rule.left.empty() == rule.right.empty())
        return std::nullopt;
    return rule.left.empty() ? rule.right.back() : rule.left.back();
}

std::string move_name(const Problem& problem, RuleId rule) {
    if (const std::string label = problem.label(rule); !label.empty()) return shortened(label);
    const Rule sides = problem.rule(rule);
    if (!box_of(sides))
        return fmt::format("{}#{}", is_mirrored(rule) ? "~" : "", position_of(rule));
    return sides.left.empty() ? spell(problem, sides.right) : '~' + spell(problem, sides.left);
}

std::string out_of(std::size_t some, std::size_t all, std::string_view noun) {
    return fmt::format("{} of {}", some, counted(all, noun));
}

std::string cut_note(std::string_view nodes, std::string_view edges) {
    return fmt::format("showing {} and {}, near the query", nodes, edges);
}

}  // namespace pds::draw
