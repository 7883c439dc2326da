// How much memory the process has, as Linux reports it.
#pragma once

#include <cstddef>

namespace pds::cli {

inline constexpr std::size_t megabyte = std::size_t{1} << 20U;

/// The machine's memory, or the tightest limit of the process's control groups if that is less.
std::size_t available_memory();

}  // namespace pds::cli
