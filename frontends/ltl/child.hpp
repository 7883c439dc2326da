// Another program, run under a budget.
#pragma once

#include <string>
#include <vector>

#include "pds/budget.hpp"

namespace pds::ltl {

struct ChildResult {
    int status = 0;  ///< as waitpid() gives it
    std::string output;
    std::string errors;
};

/// Runs a program from PATH to its end, with no shell and with every signal at its default. It
/// never outlives this call, even if the process is killed. Throws std::system_error if it cannot
/// start, and Stopped at a limit; the budget's memory limit is on the program's resident memory.
ChildResult run_child(std::vector<std::string> arguments, const Budget& budget);

/// The resident bytes that no file backs. `process` is an id, or "self".
std::size_t private_memory(const std::string& process);

}  // namespace pds::ltl
