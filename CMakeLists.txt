cmake_minimum_required(VERSION 3.22)
project(pdsreach VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Model checker for pushdown systems and recursive mazes")

option(PDSREACH_TOOLS "Build the command-line tools" ${PROJECT_IS_TOP_LEVEL})
option(PDSREACH_TESTS "Build the tests and examples" ${PDSREACH_TOOLS})
option(PDSREACH_WERROR "Treat warnings as errors" OFF)
option(PDSREACH_FUZZ "Instrument everything and build the libFuzzer targets; needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PDSREACH_FUZZ)
    string(APPEND CMAKE_CXX_FLAGS " -g1 -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all"
           " -fsanitize=fuzzer-no-link,address,undefined")
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)

if(NOT PROJECT_IS_TOP_LEVEL AND NOT PDSREACH_TOOLS)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)  # build only what the other project links
endif()

add_subdirectory(lib)
add_subdirectory(frontends)
if(PDSREACH_TOOLS)
    add_subdirectory(tools)
endif()
if(PDSREACH_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples/library)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()
