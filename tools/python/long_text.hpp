#pragma once

#include <functional>
#include <string>

#include "pds/budget.hpp"
#include "pds/write.hpp"

namespace pds::python {

/// As written(), for a text that may be far longer than what it is made from. Throws Stopped at a
/// limit, which allows for the copies that are then made of it.
inline std::string written_within(const Budget& budget,
                                  const std::function<void(const Sink&)>& write) {
    constexpr std::size_t copies = 4;
    Meter meter{budget};
    std::string text;
    write([&](std::string_view piece) {
        meter.hold(copies * piece.size());
        meter.check();
        text += piece;
    });
    return text;
}

}  // namespace pds::python
