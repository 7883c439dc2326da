// The tokens of the Hanoi Omega-Automata format, version 1.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pds/source.hpp"

namespace pds::hoa {

/// Each function takes a token if it is next, and the space and comments after it.
class Tokens {
public:
    explicit Tokens(const Source& source);

    [[nodiscard]] const Source& source() const { return *source_; }
    /// Where the next token is.
    [[nodiscard]] const char* here() const { return at_; }

    bool mark(std::string_view mark);
    /// An identifier and its colon, given without the colon.
    std::optional<std::string_view> header();
    /// An identifier that no colon follows, or an alias with its `@`.
    std::optional<std::string_view> identifier();
    std::optional<std::uint64_t> number();
    std::optional<std::string> string();

    // These throw "expected `wanted`, found …" instead of giving none.
    void expect(std::string_view mark, std::string_view wanted);
    std::uint64_t expect_number(std::string_view wanted);
    [[noreturn]] void fail_expected(std::string_view wanted) const;

private:
    /// The text that `parser` matches.
    template <typename Parser>
    std::optional<std::string_view> take(const Parser& parser);
    void skip();

    const Source* source_;
    const char* at_;
};

}  // namespace pds::hoa
