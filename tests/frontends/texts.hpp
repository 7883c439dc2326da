// Problems to and from strings, for the tests of the formats.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "pds/read.hpp"
#include "pds/write.hpp"

namespace pds::testing {

inline Problem parse(std::string_view text, Format format = Format::pds) {
    return read_problem(Source{"in", text}, {.format = format});
}

inline std::string written(const Problem& problem,
                           void (*write)(const Problem&, const Sink&) = write_pds) {
    std::string text;
    write(problem, string_sink(text));
    return text;
}

/// The message of the Error that `action` throws.
inline std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

/// A faulty input, with the place and a part of the first line of its message.
struct Fault {
    std::string input;
    std::string_view place;
    std::string_view cause;

    [[nodiscard]] bool is_reported_by(std::string_view message) const {
        return message.starts_with("in:" + std::string{place} + ": error: ") &&
               message.substr(0, message.find('\n')).find(cause) != std::string_view::npos;
    }
};

}  // namespace pds::testing
