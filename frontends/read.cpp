#include "pds/read.hpp"

#include <array>
#include <utility>

#include "pds/maze/io.hpp"
#include "readers.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"

namespace pds {
namespace {

Format format_for(const Source& source, const ReadOptions& options) {
    const Format format = options.format ? *options.format : format_of(source.name());
    if (options.accept_by && format != Format::jff)
        text::fail_for_option(source.name(), "accept_by",
                              "only a JFLAP file has a choice of how to accept");
    if (options.maze && (format != Format::json || !holds_mazes(source, format)))
        text::fail_for_option(source.name(), "maze",
                              "only a maze editor's export has mazes to pick from");
    return format;
}

}  // namespace

std::optional<Format> format_named(std::string_view name) {
    constexpr std::array<std::string_view, 6> names{"pds", "wires", "maze", "json", "jff", "bp"};
    for (std::size_t at = 0; at < names.size(); ++at)
        if (text::is_keyword(name, names[at])) return static_cast<Format>(at);
    return std::nullopt;
}

Format format_of(std::string_view path) {
    const std::string extension = text::extension_of(path);
    if (extension.empty()) return Format::pds;
    if (extension == "jflap") return Format::jff;  // JFLAP 8's, which that reader names
    if (const std::optional<Format> format = format_named(extension)) return *format;
    text::fail_for_option(
        std::string{path}, "format",
        "the extension names no format; choose pds, wires, maze, json, jff or bp");
}

bool holds_mazes(const Source& source, Format format) {
    if (format == Format::json) return text::trim(source.text()).starts_with('[');
    return format == Format::wires || format == Format::maze;
}

Problem read_problem(const std::string& path, const ReadOptions& options) {
    return read_problem(Source::open(path), options);
}

Problem read_problem(const Source& source, const ReadOptions& options) {
    const Format format = format_for(source, options);
    if (holds_mazes(source, format)) return maze::to_problem(maze::read_maze(source, options));
    if (format == Format::json) return pdaaal::read_json(source, options.on_warning);
    if (format == Format::jff) return jflap::read_jff(source, options);
    if (format == Format::bp || declares_variables(source))
        source.fail("this program has variables, and only a system without them can be read here");
    return native::read_pds(source, options.on_warning);
}

std::vector<NamedProblem> read_problems(const Source& source, const ReadOptions& options) {
    std::vector<NamedProblem> problems;
    if (holds_mazes(source, format_for(source, options))) {
        for (maze::NamedMaze& named : maze::read_mazes(source, options))
            problems.push_back({std::move(named.name), maze::to_problem(std::move(named.maze))});
    } else {
        problems.push_back({{}, read_problem(source, options)});
    }
    return problems;
}

}  // namespace pds
