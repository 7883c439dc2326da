#include "pds/source.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <new>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <simdjson.h>

#include "text/lexical.hpp"

namespace pds {

struct Source::Bytes {
    static Bytes pad(std::string text);
    static Bytes map(int file, std::size_t size, const std::string& name);
    static Bytes drain(int file, const std::string& name);
    static Bytes load(const std::string& path);

    std::shared_ptr<void> owner;
    std::string_view view;
    bool is_mapped = false;
};

namespace {

static_assert(Source::padding >= simdjson::SIMDJSON_PADDING);

[[noreturn]] void fail_to_read(const std::string& name) {
    if (errno == ENOMEM) throw std::bad_alloc{};
    throw InputError{
        fmt::format("{}: error: cannot read: {}", name, std::generic_category().message(errno))};
}

std::size_t first_bad_line(std::string_view text) {
    for (std::size_t start = 0;;) {
        const std::size_t end = text.find_first_of("\r\n", start);
        if (!text::is_utf8(text.substr(start, end - start)))
            return text::count_lines(text.substr(0, start)) + 1;
        start = end + 1;
    }
}

/// The line around `where`, and a second line with a caret under it.
std::string excerpt(const char* line, const char* where, const char* end) {
    constexpr std::ptrdiff_t reach = 60;  // bytes shown on each side of the caret
    const char* first = where - std::min(where - line, reach);
    while (first < where && text::is_continuation(*first)) ++first;
    const char* limit = where + std::min(end - where, reach);
    while (limit > where && text::is_continuation(*limit)) --limit;
    const char* last = std::find_if(where, limit, text::is_line_break);

    std::string shown = first == line ? "" : "...";
    const std::size_t indent = shown.size() + text::count_characters({first, where});
    shown += text::printable({first, last});
    if (last == limit && last != end && !text::is_line_break(*last)) shown += "...";
    return fmt::format("  {}\n  {}^", shown, std::string(indent, ' '));
}

}  // namespace

bool text::is_utf8(std::string_view text) {
    return simdjson::validate_utf8(text);
}

Source::Bytes Source::Bytes::pad(std::string text) {
    const std::size_t size = text.size();
    text.append(padding, '\0');
    const auto owner = std::make_shared<std::string>(std::move(text));
    return {owner, {owner->data(), size}};
}

/// Maps the file over the front of a larger mapping of zeros, whose rest is the padding.
Source::Bytes Source::Bytes::map(int file, std::size_t size, const std::string& name) {
    const std::size_t mapped = size + padding;
    void* start = mmap(nullptr, mapped, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) fail_to_read(name);
    const std::shared_ptr<void> owner{start, [mapped](void* at) { munmap(at, mapped); }};
    if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED)
        fail_to_read(name);
    return {owner, {static_cast<const char*>(start), size}, true};
}

Source::Bytes Source::Bytes::drain(int file, const std::string& name) {
    std::string text;
    std::array<char, 1U << 16U> block{};
    while (const ssize_t count = read(file, block.data(), block.size())) {
        if (count > 0) text.append(block.data(), count);
        if (count < 0 && errno != EINTR) fail_to_read(name);
    }
    return pad(std::move(text));
}

Source::Bytes Source::Bytes::load(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail_to_read(path);
    const std::unique_ptr<const int, void (*)(const int*)> closer{
        &file, [](const int* opened) { close(*opened); }};
    struct stat status{};
    if (fstat(file, &status) != 0) fail_to_read(path);
    const bool mappable = S_ISREG(status.st_mode) && status.st_size > 0;
    return mappable ? map(file, status.st_size, path) : drain(file, path);
}

Source Source::open(const std::string& path) {
    if (path != "-") return {path, Bytes::load(path)};
    const std::string name = "<stdin>";
    return {name, Bytes::drain(STDIN_FILENO, name)};
}

Source::Source(std::string name, std::string_view text)
    : Source(std::move(name), Bytes::pad(std::string{text})) {}

Source::Source(std::string name, Bytes bytes)
    : name_(std::move(name)),
      owner_(std::move(bytes.owner)),
      text_(bytes.view),
      is_mapped_(bytes.is_mapped) {
    if (!text::is_utf8(text_))
        throw InputError{
            fmt::format("{}:{}:1: error: this line is in another encoding, such as UTF-16 or "
                        "Latin-1; save the file as UTF-8",
                        name_, first_bad_line(text_))};
    constexpr std::string_view byte_order_mark = "\uFEFF";
    if (text_.starts_with(byte_order_mark)) text_.remove_prefix(byte_order_mark.size());
}

const char* Source::release_pages(const char* from, const char* to) const {
    if (!is_mapped_) return to;
    char* mapping = static_cast<char*>(owner_.get());
    const auto rounded = [mapping](const char* at) {
        return mapping + ((at - mapping) / release_step * release_step);
    };
    madvise(rounded(from), rounded(to) - rounded(from), MADV_DONTNEED);
    return to;
}

std::string Source::message(const char* where, std::string_view severity,
                            std::string_view what) const {
    // The end of the input is best shown on the last line that has text.
    if (where == end()) where = begin() + (text_.find_last_not_of(" \t\r\n") + 1);
    const std::string_view before{begin(), where};
    const char* line = begin() + (before.find_last_of("\r\n") + 1);
    return fmt::format("{}:{}:{}: {}: {}\n{}", name_, text::count_lines(before) + 1,
                       text::count_characters({line, where}) + 1, severity, what,
                       excerpt(line, where, end()));
}

void Source::fail(std::string_view what) const {
    throw InputError{fmt::format("{}: error: {}", name_, what)};
}

void Source::fail(const char* where, std::string_view what) const {
    throw InputError{message(where, "error", what)};
}

void Source::fail(const char* where, std::string_view what, const char* other,
                  std::string_view note) const {
    throw InputError{message(where, "error", what) + '\n' + message(other, "note", note)};
}

}  // namespace pds
