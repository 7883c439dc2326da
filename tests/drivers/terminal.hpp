// Runs a command in a real terminal: a pane of a private tmux server.
#pragma once

#include <string>
#include <string_view>

#include "drivers/shell.hpp"

namespace pds::test {

class Terminal {
public:
    /// When `command` ends, the pane shows "exit CODE, terminal restored" or "…, terminal changed".
    explicit Terminal(const std::string& command, int columns = 80, int lines = 24);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    /// Keys by tmux's names, separated by spaces: "Up Up q C-c Space".
    void press(const std::string& keys) const;
    void resize(int columns, int lines) const;
    [[nodiscard]] std::string screen() const;
    /// The screen, once it shows `text`. Throws std::runtime_error if that takes a minute.
    std::string wait_for(std::string_view text) const;  // NOLINT(modernize-use-nodiscard)

private:
    [[nodiscard]] std::string tmux(const std::string& arguments) const;

    ScratchFolder folder_;
};

}  // namespace pds::test
