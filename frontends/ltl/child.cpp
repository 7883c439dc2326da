// This forks by hand because posix_spawn() cannot tie a child's life to its parent's.
#include "ltl/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <system_error>

namespace pds::ltl {
namespace {

int checked(int result) {
    if (result < 0) throw std::system_error{errno, std::generic_category()};
    return result;
}

class Descriptor {
public:
    explicit Descriptor(int number) : number_(checked(number)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number_); }

    [[nodiscard]] int number() const { return number_; }
    /// All of a regular file.
    [[nodiscard]] std::string text() const {
        std::string text(lseek(number_, 0, SEEK_END), '\0');
        text.resize(checked(static_cast<int>(pread(number_, text.data(), text.size(), 0))));
        return text;
    }

private:
    int number_;
};

/// What the new process does. It shares its parent's memory until it succeeds or ends.
[[noreturn]] void become(char* const* arguments, pid_t parent, int output, int errors, int alive,
                         volatile int& failure) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    setpgid(0, 0);  // so that Ctrl-C reaches the parent alone, which knows what it means
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    fcntl(alive, F_SETFD, 0);
    execvp(arguments[0], arguments);
    failure = errno;
    _exit(1);
}

/// Gives the new process's id. It holds `alive` open until it ends.
pid_t start(char* const* arguments, int output, int errors, int alive) {
    const pid_t parent = getpid();
    volatile int failure = 0;
    // NOLINTNEXTLINE(bugprone-unsafe-functions): fork() would copy a large problem's page tables
    const pid_t child = vfork();
    if (child == 0) become(arguments, parent, output, errors, alive, failure);
    checked(child);
    if (failure == 0) return child;
    waitpid(child, nullptr, 0);
    throw std::system_error{failure, std::generic_category()};
}

/// Returns when the pipe `alive` has no writer left.
void watch(pid_t child, int alive, const Budget& budget) {
    constexpr int milliseconds_between_checks = 10;
    Meter meter{budget};
    meter.begin("translate");
    pollfd ended{.fd = alive, .events = POLLIN, .revents = 0};
    while (poll(&ended, 1, milliseconds_between_checks) != 1) {
        const std::size_t bytes = private_memory(std::to_string(child));
        meter.hold(bytes);
        meter.check();
        meter.release(bytes);
    }
}

}  // namespace

std::size_t private_memory(const std::string& process) {
    std::size_t mapped = 0;
    std::size_t resident = 0;
    std::size_t from_files = 0;
    std::ifstream{"/proc/" + process + "/statm"} >> mapped >> resident >> from_files;
    return (resident - from_files) * sysconf(_SC_PAGESIZE);
}

ChildResult run_child(std::vector<std::string> arguments, const Budget& budget) {
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t at = 0; at < arguments.size(); ++at) pointers[at] = arguments[at].data();
    const Descriptor output{memfd_create("output", MFD_CLOEXEC)};
    const Descriptor errors{memfd_create("errors", MFD_CLOEXEC)};
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC));
    const Descriptor alive{ends[0]};
    const pid_t child =
        start(pointers.data(), output.number(), errors.number(), Descriptor{ends[1]}.number());
    try {
        watch(child, alive.number(), budget);
    } catch (...) {
        kill(-child, SIGKILL);
        waitpid(child, nullptr, 0);
        throw;
    }
    int status = 0;
    checked(static_cast<int>(TEMP_FAILURE_RETRY(waitpid(child, &status, 0))));
    return {status, output.text(), errors.text()};
}

}  // namespace pds::ltl
