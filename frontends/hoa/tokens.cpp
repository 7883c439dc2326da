#include "tokens.hpp"

#include <charconv>

#include "text/x3.hpp"

namespace pds::hoa {
namespace {

namespace x3 = text::x3;

constexpr text::Token identifier_token{[](const char* at) {
    if (*at != '@' && (!text::is_ascii_word(*at) || text::is_digit(*at))) return at;
    for (++at; text::is_ascii_word(*at) || *at == '-' || *at == '.';) ++at;
    return at;
}};

}  // namespace

Tokens::Tokens(const Source& source) : source_(&source), at_(source.begin()) {
    skip();
}

void Tokens::skip() {
    const char* comment = nullptr;
    for (std::size_t depth = 0;; ++at_) {
        if (*at_ == '/' && at_[1] == '*') {
            if (depth++ == 0) comment = at_;
            ++at_;
        } else if (depth == 0) {
            if (*at_ != ' ' && *at_ != '\t' && *at_ != '\r' && *at_ != '\n') return;
        } else if (*at_ == '*' && at_[1] == '/') {
            --depth;
            ++at_;
        } else if (at_ == source_->end()) {
            source_->fail(comment, "this comment is not closed");
        }
    }
}

template <typename Parser>
std::optional<std::string_view> Tokens::take(const Parser& parser) {
    const char* start = at_;
    if (!x3::parse(at_, source_->end(), parser)) return std::nullopt;
    const std::string_view token{start, at_};
    skip();
    return token;
}

bool Tokens::mark(std::string_view mark) {
    const auto scan = [mark](const char* at) {
        return std::string_view{at, mark.size()} == mark ? at + mark.size() : at;
    };
    return take(x3::omit[text::Token{scan}]).has_value();
}

std::optional<std::string_view> Tokens::header() {
    std::optional<std::string_view> name = take(x3::omit[identifier_token] >> ':');
    if (name) name->remove_suffix(1);
    return name;
}

std::optional<std::string_view> Tokens::identifier() {
    return take(x3::omit[identifier_token] >> !x3::lit(':'));
}

std::optional<std::uint64_t> Tokens::number() {
    const std::optional<std::string_view> digits = take(+x3::char_('0', '9'));
    if (!digits) return std::nullopt;
    std::uint64_t value = 0;
    if (std::from_chars(digits->data(), digits->data() + digits->size(), value).ec != std::errc{})
        source_->fail(digits->data(), "this number is past the limit of 2^64 - 1");
    return value;
}

std::optional<std::string> Tokens::string() {
    if (*at_ != '"') return std::nullopt;
    std::string plain;
    const char* end = at_ + 1;
    for (; *end != '"'; ++end) {
        if (*end == '\\') ++end;
        if (end >= source_->end()) source_->fail(at_, "this quote is not closed");
        plain += *end;
    }
    at_ = end + 1;
    skip();
    return plain;
}

void Tokens::expect(std::string_view mark, std::string_view wanted) {
    if (!this->mark(mark)) fail_expected(wanted);
}

std::uint64_t Tokens::expect_number(std::string_view wanted) {
    if (const std::optional<std::uint64_t> value = number()) return *value;
    fail_expected(wanted);
}

void Tokens::fail_expected(std::string_view wanted) const {
    if (std::string_view{at_, source_->end()}.starts_with("--ABORT--"))
        source_->fail(at_, "the program that wrote this automaton gave it up");
    text::fail_expected(*source_, at_, wanted);
}

}  // namespace pds::hoa
