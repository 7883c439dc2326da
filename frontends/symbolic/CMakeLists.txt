# Answers about programs with variables: the symbolic route, and the choice of a route.

find_library(BUDDY_LIBRARY bdd)
find_path(BUDDY_INCLUDE_DIR bdd.h)
include(CMakeDependentOption)
cmake_dependent_option(PDSREACH_BDD "Build the symbolic route, on BuDDy" ON
                       "BUDDY_LIBRARY;BUDDY_INCLUDE_DIR" OFF)

pdsreach_library(symbolic INSTALLED questions.cpp solve.cpp)
target_link_libraries(pdsreach_symbolic
    PUBLIC pdsreach::program
    PRIVATE $<BUILD_INTERFACE:pdsreach::text>)

if(PDSREACH_BDD)
    target_sources(pdsreach_symbolic PRIVATE
        bdd.cpp
        blocks.cpp
        cycles.cpp
        decisions.cpp
        executor.cpp
        flow.cpp
        order.cpp
        picker.cpp
        property.cpp
        reduce.cpp
        search.cpp
        slice.cpp
        space.cpp
        symbolic.cpp
        trace.cpp
        unfold.cpp)
    target_include_directories(pdsreach_symbolic SYSTEM PRIVATE ${BUDDY_INCLUDE_DIR})
    target_link_libraries(pdsreach_symbolic PRIVATE ${BUDDY_LIBRARY})
else()
    message(STATUS "Without BuDDy (libbdd-dev), programs with variables take the explicit route")
    target_sources(pdsreach_symbolic PRIVATE absent.cpp)
endif()
