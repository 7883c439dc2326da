#include "jflap/document.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "pds/jflap.hpp"
#include "readers.hpp"
#include "text/lexical.hpp"

namespace pds {
namespace jflap {

Document::Document(const Source& source, const WarningHandler& on_warning)
    : warnings(source, on_warning), source_(&source), counted_(source.begin()) {
    load();
    const pugi::xml_node structure = xml_.child("structure");
    const pugi::xml_node type = structure.child("type");
    if (!type && !structure.attribute("type").empty())
        fail(structure,
             "this file is from JFLAP 8, whose format differs; only what JFLAP 4 to 7 save can be "
             "read");
    if (!type)
        fail(xml_.document_element(),
             "expected a <structure> with a <type>, as JFLAP 4 to 7 save it");
    const std::string_view kind = text::trim(type.child_value());
    if (text::is_keyword(kind, "fa"))
        type_ = Type::finite_automaton;
    else if (text::is_keyword(kind, "grammar"))
        type_ = Type::grammar;
    else if (!text::is_keyword(kind, "pda"))
        fail(type,
             fmt::format(
                 "this JFLAP file is of type {}, and only 'pda', 'fa' and 'grammar' can be read",
                 text::shown(kind)));
    const pugi::xml_node wrapper = structure.child("automaton");
    body_ = wrapper.empty() ? structure : wrapper;
}

void Document::load() {
    const std::string_view whole = source_->text();
    if (const std::size_t zero = whole.find('\0'); zero != std::string_view::npos)
        text::fail_expected(*source_, source_->begin() + zero, "XML");
    const pugi::xml_parse_result result =
        xml_.load_buffer(whole.data(), whole.size(),
                         pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc{};
    if (!result && result.offset + 1 >= std::ssize(text::trim(whole)))
        source_->fail(source_->end(), "malformed XML: it is cut off, or a tag is not closed");
    if (!result)
        source_->fail(place(result.offset), fmt::format("malformed XML: {}", result.description()));

    // pugixml takes a no-break space for a letter, so with one `<final />` would be an unknown tag.
    const auto is_odd = [](const auto& named) {
        return !std::ranges::all_of(std::string_view{named.name()}, text::is_ascii);
    };
    const pugi::xml_node odd = xml_.find_node(
        [&](pugi::xml_node node) { return is_odd(node) || !node.find_attribute(is_odd).empty(); });
    if (!odd.empty())
        text::fail_expected(*source_, std::find_if_not(place(odd), source_->end(), text::is_ascii),
                            "the name of a tag or attribute");
}

const char* Document::place(std::ptrdiff_t offset) const {
    return source_->begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(source_->text()));
}

std::uint32_t Document::line_of(pugi::xml_node node) {
    const char* here = std::max(counted_, place(node));
    return line_ +=
           static_cast<std::uint32_t>(text::count_lines({std::exchange(counted_, here), here}));
}

std::string_view Document::checked(pugi::xml_node node, std::string_view text) const {
    if (!text::is_utf8(text)) fail(node, "a character reference here is not in Unicode");
    return text;
}

// A space is a character like any other, unless it came with a line break from an XML formatter.
std::string_view Document::characters(pugi::xml_node parent, const char* tag) {
    std::string_view field = checked(parent, parent.child_value(tag));
    if (field.find_first_of("\r\n") != std::string_view::npos) field = text::trim(field);
    constexpr std::array<std::string_view, 6> names_of_nothing{"λ", "ε",      "ϵ",
                                                               "Λ", "lambda", "epsilon"};
    if (std::ranges::find(names_of_nothing, field) != names_of_nothing.end()) {
        warnings.add("typed lambda", place(parent.child(tag)), [field] {
            return fmt::format(
                "a typed {} stands for itself, in JFLAP too; for the empty string, leave the field "
                "empty",
                text::shown(field));
        });
    }
    return field;
}

std::vector<SymbolId> symbols_of(std::string_view characters, Problem& problem) {
    std::vector<SymbolId> symbols;
    while (!characters.empty()) {
        const std::string_view character = text::first_character(characters);
        symbols.push_back(problem.symbols.intern(character));
        characters.remove_prefix(character.size());
    }
    return symbols;
}

Problem read_jff(const Source& source, const ReadOptions& options) {
    Document document{source, options.on_warning};
    Problem problem = document.type() == Type::grammar
                          ? read_grammar(document)
                          : read_automaton(document, options.accept_by);
    problem.conventions.labels_are_strings = true;
    document.warnings.report();
    return problem;
}

}  // namespace jflap

std::vector<StatePosition> read_jflap_positions(const Source& source) {
    const WarningHandler nobody;
    const jflap::Document document{source, nobody};
    std::vector<StatePosition> positions;
    for (const pugi::xml_node state : document.body().children("state")) {
        constexpr double missing = std::numeric_limits<double>::quiet_NaN();
        positions.push_back({state.child("x").text().as_double(missing),
                             state.child("y").text().as_double(missing)});
        if (!std::isfinite(positions.back().x + positions.back().y)) return {};
    }
    return positions;
}

}  // namespace pds
