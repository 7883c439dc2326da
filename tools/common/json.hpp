// JSON written piece by piece, so that a long witness needs no tree.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace pds::cli {

/// `json.begin_object().key("result").string("solved").end_object().take_line()`
class Json {
public:
    Json& begin_object() { return open('{'); }
    Json& end_object() { return close('}'); }
    Json& begin_array() { return open('['); }
    Json& end_array() { return close(']'); }
    Json& key(std::string_view name);

    /// A byte that is not UTF-8, as a file's name may have, becomes U+FFFD.
    Json& string(std::string_view text);
    Json& number(std::uint64_t value) { return literal(std::to_string(value)); }
    Json& decimal(double value);
    Json& boolean(bool value) { return literal(value ? "true" : "false"); }

    /// Hands over the text since the last call. Writing may go on where it was.
    std::string take() { return std::exchange(text_, {}); }
    /// The same with a newline, after which a new value may begin.
    std::string take_line();

private:
    Json& open(char bracket);
    Json& close(char bracket);
    Json& literal(std::string_view text);

    std::string text_;
    bool after_value_ = false;
};

}  // namespace pds::cli
