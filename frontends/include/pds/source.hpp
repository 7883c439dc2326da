// The text of one input, and errors that point into it.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "pds/model/error.hpp"

namespace pds {

/// A fault in an input. The message is complete: `file:line:column: error: what is wrong`, then
/// that line and a caret; or `file: error: what is wrong` for a fault that has no place.
class InputError : public Error {
public:
    using Error::Error;
};

/// Valid UTF-8 with no byte-order mark, and the name by which messages call it. Copies share the
/// text, which is released with the last of them.
class Source {
public:
    /// So many zero bytes follow the text. Scanners stop at them, and simdjson reads into them.
    static constexpr std::size_t padding = 64;

    /// Maps the file at `path`; `-` is standard input. Throws InputError.
    static Source open(const std::string& path);
    /// Copies `text`. Throws InputError.
    Source(std::string name, std::string_view text);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const char* begin() const { return text_.data(); }
    [[nodiscard]] const char* end() const { return text_.data() + text_.size(); }

    /// Hints that the text between two places has been read, so that a mapped file's pages can
    /// leave memory. The text stays readable. Returns the `from` for the next call.
    const char* release(const char* from, const char* to) const {
        return to - from < release_step ? from : release_pages(from, to);
    }

    /// `file:line:column: severity: what`, then the line that holds `where` and a caret under it.
    /// Takes time linear in the text before `where`.
    [[nodiscard]] std::string message(const char* where, std::string_view severity,
                                      std::string_view what) const;

    /// These throw InputError: about the whole input, about a place, or about two places.
    [[noreturn]] void fail(std::string_view what) const;
    [[noreturn]] void fail(const char* where, std::string_view what) const;
    [[noreturn]] void fail(const char* where, std::string_view what, const char* other,
                           std::string_view note) const;

private:
    static constexpr std::ptrdiff_t release_step = 1 << 21;

    /// Text with its padding, and what keeps it alive.
    struct Bytes;
    Source(std::string name, Bytes bytes);
    const char* release_pages(const char* from, const char* to) const;

    std::string name_;
    std::shared_ptr<void> owner_;
    std::string_view text_;
    bool is_mapped_;
};

}  // namespace pds
