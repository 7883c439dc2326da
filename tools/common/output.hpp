// A tool's results: standard output, or a file that appears whole or not at all.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <functional>
#include <vector>
#include "pds/write.hpp"

namespace pds::cli {

class WriteError : public std::system_error {
public:
    using std::system_error::system_error;
};

/// Buffers what is written. Every member throws WriteError if the system refuses.
class Output {
public:
    /// Standard output if there is no path, or it is "-". A regular file is written beside its
    /// place and moved there by commit(); a symbolic link to it stays a link. A device, a pipe
    /// or a file that is open already, such as /dev/fd/3, is written directly.
    explicit Output(const std::optional<std::string>& path = std::nullopt);
    Output(const Output&) = delete;
    Output(Output&&) = delete;
    Output& operator=(const Output&) = delete;
    Output& operator=(Output&&) = delete;
    /// Discards whatever was not committed.
    ~Output();

    void write(std::string_view text);
    template <typename... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) {
        write(fmt::format(format, std::forward<Values>(values)...));
    }

    /// For the writers of the frontends. The output must outlive it.
    [[nodiscard]] Sink sink() {
        return [this](std::string_view text) { write(text); };
    }

    /// On standard output, ends a line that a limit or an error has cut short.
    void end_open_line();
    /// Hands the buffer to the system.
    void flush();
    /// Ends the output. Nothing may be written afterwards.
    void commit();

private:
    void open_beside(const std::string& path);
    void send(std::string_view text);
    [[noreturn]] void fail() const;

    std::string name_ = "standard output";
    std::string destination_;
    std::string temporary_;  // empty unless a file is under way
    int descriptor_ = STDOUT_FILENO;
    std::string buffer_;
};

/// Has `write` make the whole of one Output.
void write_output(const std::optional<std::string>& path,
                  const std::function<void(const Sink&)>& write);

/// `pattern` with `number` for its last `%d`, or `%03d` or the like; none if it has no such place.
std::optional<std::string> numbered_path(std::string_view pattern, std::size_t number);

/// Throws Error if standard input is among `inputs` twice, or `output` would replace one of them.
void check_files(const std::vector<std::string>& inputs,
                 const std::optional<std::string>& output = std::nullopt);

/// For a process that is about to end: removes every uncommitted file, and lets no other begin.
void discard_unfinished_files();

}  // namespace pds::cli
