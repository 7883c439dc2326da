#include "common/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>

#include <algorithm>
#include "common/console.hpp"
#include "pds/model/error.hpp"
#include "text/lexical.hpp"

namespace pds::cli {
namespace {

constexpr std::size_t buffer_size = std::size_t{1} << 16U;

struct Shared {
    std::mutex mutex;
    std::set<std::string> unfinished_files;
    std::size_t files_begun = 0;
    bool line_is_open = false;  // guarded by the ConsoleLock
};

Shared& shared() {
    static Shared state;
    return state;
}

bool same_file(const struct stat& a, const struct stat& b) {
    return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool is_descriptor_link(const std::filesystem::path& link) {
    std::error_code unreadable;
    return equivalent(link.parent_path(), "/proc/self/fd", unreadable);
}

/// Unlike canonical(), this also follows a link to a file that does not exist yet. It stops at a
/// link such as /dev/fd/3, which stands for an open file and not for a name.
std::filesystem::path follow_links(std::filesystem::path path) {
    while (is_symlink(path) && !is_descriptor_link(path))
        path = path.parent_path() / read_symlink(path);
    return path;
}

/// The descriptor by which this process already has `file` open, if it must be written through
/// that: replacing the file would lose what a redirection has put there.
std::optional<int> descriptor_for(const std::filesystem::path& place, const struct stat& file) {
    if (is_descriptor_link(place)) return std::stoi(place.filename());
    for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
        struct stat open{};
        if (S_ISREG(file.st_mode) && fstat(standard, &open) == 0 && same_file(file, open))
            return standard;
    }
    return std::nullopt;
}

}  // namespace

Output::Output(const std::optional<std::string>& path) {
    if (!path || *path == "-") return;
    name_ = *path;
    struct stat existing{};
    if (stat(path->c_str(), &existing) != 0) {
        if (errno != ENOENT || path->empty()) fail();
        open_beside(*path);
    } else if (const std::optional<int> held = descriptor_for(follow_links(*path), existing)) {
        if (*held != STDOUT_FILENO) descriptor_ = fcntl(*held, F_DUPFD_CLOEXEC, 0);
    } else if (S_ISREG(existing.st_mode)) {
        if (access(path->c_str(), W_OK) != 0) fail();
        open_beside(*path);
        fchmod(descriptor_, existing.st_mode & ACCESSPERMS);
    } else {
        descriptor_ = open(path->c_str(), O_WRONLY | O_CLOEXEC);
    }
    if (descriptor_ < 0) fail();
}

void Output::open_beside(const std::string& path) {
    std::filesystem::path place = follow_links(path);
    destination_ = place;
    const std::scoped_lock lock{shared().mutex};
    do {
        temporary_ = place.replace_filename(
            fmt::format(".pdsreach-{}-{}.part", getpid(), shared().files_begun++));
        descriptor_ =
            open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    } while (descriptor_ < 0 && errno == EEXIST);
    if (descriptor_ < 0 && errno == EACCES)
        name_ += fmt::format(", which takes a new file in the folder {}",
                             place.has_parent_path() ? place.parent_path().string() : ".");
    if (descriptor_ < 0) fail();
    shared().unfinished_files.insert(temporary_);
}

Output::~Output() {
    if (descriptor_ >= 0 && descriptor_ != STDOUT_FILENO) close(descriptor_);
    if (temporary_.empty()) return;
    const std::scoped_lock lock{shared().mutex};
    unlink(temporary_.c_str());
    shared().unfinished_files.erase(temporary_);
}

void Output::write(std::string_view text) {
    if (buffer_.size() + text.size() > buffer_size) flush();
    if (text.size() > buffer_size)
        send(text);
    else
        buffer_ += text;
}

void Output::end_open_line() {
    const ConsoleLock console;
    if (buffer_.empty() ? shared().line_is_open : !buffer_.ends_with('\n')) write("\n");
}

void Output::flush() {
    send(buffer_);
    buffer_.clear();
}

void Output::send(std::string_view text) {
    if (text.empty()) return;
    std::optional<ConsoleLock> console;
    if (descriptor_ == STDOUT_FILENO) {
        console.emplace();
        shared().line_is_open = !text.ends_with('\n');
    }
    while (!text.empty()) {
        const ssize_t written = TEMP_FAILURE_RETRY(::write(descriptor_, text.data(), text.size()));
        if (written < 0) fail();
        text.remove_prefix(written);
    }
}

void Output::commit() {
    flush();
    if (descriptor_ == STDOUT_FILENO) return;
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (temporary_.empty()) return;
    const std::scoped_lock lock{shared().mutex};
    if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
    shared().unfinished_files.erase(std::exchange(temporary_, {}));
}

void Output::fail() const {
    const std::error_code cause{errno, std::generic_category()};
    throw WriteError{cause, "cannot write " + name_};
}

void write_output(const std::optional<std::string>& path,
                  const std::function<void(const Sink&)>& write) {
    Output output{path};
    write(output.sink());
    output.commit();
}

std::optional<std::string> numbered_path(std::string_view pattern, std::size_t number) {
    for (std::size_t at = pattern.size(); at-- > 0;) {
        const std::string_view rest = pattern.substr(at);
        const bool is_padded =
            rest.starts_with("%0") && rest.size() > 3 && text::is_digit(rest[2]) && rest[3] == 'd';
        if (!is_padded && !rest.starts_with("%d")) continue;
        return fmt::format("{}{:0{}}{}", pattern.substr(0, at), number,
                           is_padded ? rest[2] - '0' : 1, rest.substr(is_padded ? 4 : 2));
    }
    return std::nullopt;
}

void check_files(const std::vector<std::string>& inputs, const std::optional<std::string>& output) {
    if (std::ranges::count(inputs, "-") > 1) throw Error{"standard input can be read only once"};
    struct stat written{};
    if (!output || stat(output->c_str(), &written) != 0 || !S_ISREG(written.st_mode)) return;
    for (const std::string& input : inputs) {
        struct stat read{};
        if (stat(input == "-" ? "/dev/stdin" : input.c_str(), &read) == 0 &&
            same_file(read, written))
            throw Error{fmt::format("writing {} would replace the input", *output)};
    }
}

void discard_unfinished_files() {
    shared().mutex.lock();
    for (const std::string& path : shared().unfinished_files) unlink(path.c_str());
}

}  // namespace pds::cli
