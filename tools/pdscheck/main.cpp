
#include "common/console.hpp"
#include "common/limits.hpp"
#include "common/output.hpp"
#include "common/problem_options.hpp"
#include "common/run.hpp"
#include "pds/certificate.hpp"
#include "text/utf8.hpp"

namespace pds::cli {
namespace {

struct Request {
    std::string file;
    std::string certificate;
    ProblemOptions problem;
    bool quiet = false;
};

Request parse_request(int argc, const char* const* argv) {
    Request request;
    CommandLine line{"pdscheck",
                     "Check a certificate from pdsreach without trusting its solver.\n"
                     "Exits with 0 if it proves its claim about FILE, 1 if not, 2 for bad input "
                     "and 3 for unknown.",
                     {{"pdsreach maze.wires --certificate proof; pdscheck maze.wires proof",
                       "solve a maze, and check the answer"},
                      {"pdscheck program.pds proof --to 'err <.*>'",
                       "repeat the options that shaped the problem"}}};
    line.argument("FILE", request.file, "the problem, in any format that pdsreach reads");
    line.argument("CERTIFICATE", request.certificate, "the proof, or - for standard input");
    add_problem_options(line, request.problem);
    const Option accepts = add_word_option(line, request.problem);
    add_monitor_option(line, request.problem).excludes({accepts});
    add_limit_options(line);
    line.flag("-q,--quiet", request.quiet, "answer by the exit code alone");
    line.parse(argc, argv);
    check_files(request.problem.inputs({request.file, request.certificate}));
    return request;
}

[[noreturn]] void conclude(const CertificateCheck& result, const Request& request) {
    Output output;
    if (!request.quiet) {
        const std::string verdict =
            result.fault ? paint("invalid", Colour::red) : paint("valid", Colour::green);
        output.print("{}: {}\n", verdict, text::visible(result.fault.value_or(result.claim)));
    }
    output.commit();
    exit_now(result.fault ? Exit::no : Exit::yes);
}

[[noreturn]] void check(const Request& request) {
    const Source source = Source::open(request.file);
    const Source certificate = Source::open(request.certificate);
    const bool is_derived = request.problem.word || request.problem.monitor;
    if (program::is_program(source, request.problem.read.format) && !is_derived) {
        const program::ProgramFile file = load_program(source, request.problem);
        if (!file.target) source.fail("there is no target: repeat --to and --where");
        conclude(check_certificate(file, certificate, budget()), request);
    }
    Problem problem = load_problem(source, request.problem);
    require_initial(problem, request.file);
    if (!request.problem.monitor) require_target(problem, request.file);
    problem = derived_problem(std::move(problem), request.problem);
    conclude(check_certificate(problem, certificate, budget()), request);
}

}  // namespace
}  // namespace pds::cli

int main(int argc, char** argv) {
    using pds::cli::Exit;
    pds::cli::run([&]() -> Exit { check(pds::cli::parse_request(argc, argv)); });
}
