// The tokens of `.pds`, as Spirit X3 parsers. Each token takes the space that follows it, so the
// grammars need no skipper, no byte is scanned twice, and lines are counted on the way.
#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <utility>

#include "pds/source.hpp"
#include "text/x3.hpp"

namespace pds {

namespace x3 = boost::spirit::x3;

/// A parser from a function `bool(const char*& at)`, which moves `at` only if it matches.
template <typename Function>
struct Scan : x3::parser<Scan<Function>> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false;

    constexpr explicit Scan(Function scan) : function(scan) {}

    template <typename... Contexts>
    bool parse(const char*& at, Contexts&&... /*unused*/) const {
        return function(at);
    }

    Function function;
};

/// Matches nothing, and calls `action()`.
template <typename Action>
constexpr auto then(Action action) {
    return Scan{[action](const char*& /*at*/) {
        action();
        return true;
    }};
}

/// A name, label or keyword without its quotes. The text is followed by TextKey::padding bytes.
struct Word {
    std::string_view text;
    const char* where = nullptr;
};

class Lexer {
public:
    enum class Newline : std::uint8_t { is_space, ends_statement };

    explicit Lexer(const Source& source, Newline newline = Newline::is_space)
        : source_(&source), newline_(newline), comment_(source.begin()) {}

    [[nodiscard]] const Source& source() const { return *source_; }
    /// The line of the next token.
    [[nodiscard]] std::uint32_t line() const { return line_; }
    /// Sets line() back, for a grammar that has gone back.
    void rewind_to(std::uint32_t line) { line_ = line; }
    /// Where the last comment began, or the source if there has been none.
    [[nodiscard]] const char* comment() const { return comment_; }
    /// Says whether a name may end in a dot or hold two in a row, as in Moped. Returns what held
    /// before.
    bool allow_stray_dots(bool allowed) { return std::exchange(stray_dots_, allowed); }

    /// The start of the next token.
    const char* skip(const char* at) {
        for (;; ++at) {
            if (*at == ' ') continue;
            if (*at > '%') return at;
            if (*at == '#' || *at == '%') at = line_end(comment_ = at);
            if (text::is_line_break(*at)) {
                if (newline_ == Newline::ends_statement) return at;
                line_ += text::ends_line(at) ? 1 : 0;
            } else if (*at != '\t') {
                return at;
            }
        }
    }
    static const char* line_end(const char* at);

    /// Matches the characters `Mark`, and calls `action()`.
    template <char... Mark, typename Action>
    auto mark(Action action) {
        return Scan{[this, action](const char*& at) {
            const char* end = at;
            if (((*end++ != Mark) || ...)) return false;
            action();
            at = skip(end);
            return true;
        }};
    }
    template <char... Mark>
    auto mark() {
        return mark<Mark...>([] {});
    }

    /// Matches a name, bare or in single quotes, and calls `action(Word)`.
    template <typename Action>
    auto name(Action action) {
        return Scan{[this, action](const char*& at) {
            const char* end = text::name_end(at);
            if (end == at && *at != '\'') return false;
            if (end != at && *end == '.' && stray_dots_) end = past_dots(end);
            if (end != at) {
                action(Word{{at, end}, at});
            } else {
                end = quote_end(at);
                action(Word{unquote(at, end), at});
            }
            at = skip(end);
            return true;
        }};
    }

    /// Matches a text in double quotes, and calls `action(Word)`.
    template <typename Action>
    auto label(Action action) {
        return Scan{[this, action](const char*& at) {
            if (*at != '"') return false;
            const char* end = quote_end(at);
            action(Word{unquote(at, end), at});
            at = skip(end);
            return true;
        }};
    }

    /// Matches `parser`, or throws "expected `wanted`, found …".
    template <typename Parser>
    [[nodiscard]] auto expect(Parser parser, std::string_view wanted) const {
        return parser | text::Expected{*source_, wanted};
    }

    /// Runs a grammar at `at`, and moves `at` past what it matches.
    template <typename Parser>
    bool run(const char*& at, const Parser& parser) const {
        return x3::parse(at, source_->end(), parser);
    }

private:
    /// Past the quote that closes the one at `open`.
    const char* quote_end(const char* open) const;
    std::string_view unquote(const char* open, const char* end);
    static const char* past_dots(const char* end);

    const Source* source_;
    Newline newline_;
    const char* comment_;
    bool stray_dots_ = false;
    std::uint32_t line_ = 1;
    std::forward_list<std::string> unescaped_;
};

}  // namespace pds
