#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pds/maze/io.hpp"

namespace pds::maze {

enum class Wanted : std::uint8_t { all, one };

/// The mazes of an editor's export; only the one that `name` picks, if that is given.
std::vector<NamedMaze> read_editor_export(const Source& source,
                                          const std::optional<std::string>& name, Wanted wanted);

}  // namespace pds::maze
