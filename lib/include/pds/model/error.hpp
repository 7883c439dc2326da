#pragma once

#include <stdexcept>

namespace pds {

/// A request that makes no sense or is past a stated limit. The message names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace pds
