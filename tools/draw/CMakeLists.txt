find_package(PkgConfig REQUIRED)
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET GLOBAL libgvc libcgraph)

# page.html becomes a string constant, so that the tools need no file beside them.
file(READ player/page.html page)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS player/page.html)
file(CONFIGURE OUTPUT generated/page_html.hpp @ONLY
     CONTENT "#pragma once\nconstexpr const char* page_html = R\"html(@page@)html\";\n")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX screen.cpp$)
pdsreach_library(draw INSTALLED ${sources})
install(DIRECTORY include/ TYPE INCLUDE)
target_include_directories(pdsreach_draw
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/tools>")
target_include_directories(pdsreach_draw SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(pdsreach_draw
    PUBLIC pdsreach::pair PRIVATE $<BUILD_INTERFACE:pdsreach::text> PkgConfig::graphviz fmt::fmt)

# Apart, so that only the tools that take over the terminal need ncurses.
if(NOT PDSREACH_TOOLS)
    return()
endif()
set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)
pdsreach_library(screen view/screen.cpp)
target_include_directories(pdsreach_screen SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(pdsreach_screen PUBLIC pdsreach::draw PRIVATE pdsreach::cli ${CURSES_LIBRARIES})
