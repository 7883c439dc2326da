// What each fuzzer does with its input. A bad input may throw Error; anything else is a bug.
#pragma once

#include <string_view>

namespace pds::fuzz {

/// Runs the target of that name. True if the input was well formed, and false if it was refused.
bool run(std::string_view target, std::string_view input);

}  // namespace pds::fuzz
