# Readers and writers of the file formats.

find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)

# For the project's own libraries and tools: the headers here and in lib/src, which are not installed.
add_library(pdsreach_text INTERFACE)
add_library(pdsreach::text ALIAS pdsreach_text)
target_include_directories(pdsreach_text INTERFACE . ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(pdsreach_text INTERFACE Boost::headers fmt::fmt)

pdsreach_library(frontends INSTALLED
    read.cpp
    grammar/writer.cpp
    hoa/builder.cpp
    hoa/reader.cpp
    jflap/automaton.cpp
    jflap/document.cpp
    jflap/grammar.cpp
    moped/writer.cpp
    pdaaal/automaton_reader.cpp
    pdaaal/reader.cpp
    pdaaal/writer.cpp
    native/declarations.cpp
    native/grammar.cpp
    native/reader.cpp
    native/rule_reader.cpp
    native/set_builder.cpp
    native/set_names.cpp
    native/set_writer.cpp
    native/typed_sets.cpp
    native/writer.cpp
    text/input.cpp
    text/json_reader.cpp
    text/json_writer.cpp
    text/lexical.cpp
    text/messages.cpp
    text/output.cpp
    text/source.cpp
    text/utf8.cpp
    text/weights.cpp)
target_include_directories(pdsreach_frontends
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pdsreach_frontends
    PUBLIC pdsreach::core
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> fmt::fmt pugixml::pugixml simdjson::simdjson)

pdsreach_add_subdirectories()
