# Programs with variables: the model, its two languages, the explicit route and certificates.

pdsreach_library(program INSTALLED
    arithmetic.cpp
    certificate.cpp
    circuit.cpp
    encoding.cpp
    evaluate.cpp
    layout.cpp
    letters.cpp
    lift.cpp
    lower.cpp
    machine.cpp
    parse_boolean.cpp
    parse_rules.cpp
    program.cpp
    propositions.cpp
    read.cpp
    read_boolean.cpp
    read_rules.cpp
    report_json.cpp
    report_text.cpp
    resolver.cpp
    run.cpp
    run_problem.cpp
    successors.cpp
    syntax.cpp
    terms.cpp)
target_link_libraries(pdsreach_program
    PUBLIC pdsreach::certificate
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> fmt::fmt)
