pdsreach_library(cfl INSTALLED
    automaton.cpp
    boxes.cpp
    cfl.cpp
    holding.cpp
    machine.cpp
    product.cpp
    productions.cpp
    read_grammar.cpp
    read_graph.cpp
    rewriting.cpp
    terminals.cpp)
target_link_libraries(pdsreach_cfl
    PUBLIC pdsreach::frontends
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> $<BUILD_INTERFACE:Boost::headers> fmt::fmt)
