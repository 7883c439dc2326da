# Readers and writers of the file formats.

find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)

# For the project's own libraries and tools: the headers here and in lib/src, which are not installed.
add_library(pdsreach_text INTERFACE)
add_library(pdsreach::text ALIAS pdsreach_text)
target_include_directories(pdsreach_text INTERFACE . ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(pdsreach_text INTERFACE Boost::headers fmt::fmt)

# The other folders are libraries of their own.
file(GLOB sources CONFIGURE_DEPENDS
     *.cpp grammar/*.cpp hoa/*.cpp jflap/*.cpp ltl/*.cpp maze/*.cpp moped/*.cpp native/*.cpp
     pdaaal/*.cpp report/*.cpp text/*.cpp words/*.cpp)
pdsreach_library(frontends INSTALLED ${sources})
target_include_directories(pdsreach_frontends
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pdsreach_frontends
    PUBLIC pdsreach::core
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> fmt::fmt pugixml::pugixml simdjson::simdjson)

pdsreach_add_subdirectories()
