#include "common/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

namespace pds::cli {
namespace {

/// Lowers `bytes` to the number in `file` of `group` and of each group above it.
void apply_limits(const std::string& root, std::filesystem::path group, const char* file,
                  std::size_t& bytes) {
    for (;; group = group.parent_path()) {
        std::size_t limit = 0;
        if (std::ifstream{root + (group / file).string()} >> limit) bytes = std::min(bytes, limit);
        if (!group.has_relative_path()) return;
    }
}

}  // namespace

std::size_t available_memory() {
    std::size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    std::ifstream groups{"/proc/self/cgroup"};
    std::string number;
    std::string controllers;  // empty for version 2 of control groups
    std::string group;
    while (getline(groups, number, ':') && getline(groups, controllers, ':') &&
           getline(groups, group)) {
        if (controllers.empty()) apply_limits("/sys/fs/cgroup", group, "memory.max", bytes);
        if (controllers == "memory")
            apply_limits("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", bytes);
    }
    return bytes;
}

}  // namespace pds::cli
