// Running commands from a test.
#pragma once

#include <string>
#include <string_view>

namespace pds::test {

/// `text` as one word of a shell command.
std::string shell_word(std::string_view text);

/// The standard output of a shell command. Throws std::runtime_error if it fails.
std::string output_of(const std::string& command);

/// A new folder, which is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Writes a file in the folder, and gives its path.
    [[nodiscard]] std::string write(const std::string& name, std::string_view text) const;

private:
    std::string path_;
};

}  // namespace pds::test
