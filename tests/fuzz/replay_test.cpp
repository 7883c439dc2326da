// Runs the inputs kept in inputs/TARGET/. Those named bad-* must be refused, and the others read.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include <gtest/gtest.h>

#include "targets.hpp"

TEST(Fuzz, KeptInputsAreReadOrRefused) {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{PDSREACH_FUZZ_INPUTS}) {
        if (entry.is_directory()) continue;
        const std::filesystem::path& path = entry.path();
        std::ifstream file{path, std::ios::binary};
        const std::string input{std::istreambuf_iterator<char>{file}, {}};
        EXPECT_EQ(pds::fuzz::run(path.parent_path().filename().string(), input),
                  !path.filename().string().starts_with("bad-"))
            << path;
        ++count;
    }
    EXPECT_GT(count, 0);
}
