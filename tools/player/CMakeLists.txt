# page.html becomes a string constant, so that the tools need no file beside them.
file(READ page.html page)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html)
file(CONFIGURE OUTPUT generated/page_html.hpp @ONLY
     CONTENT "#pragma once\nconstexpr const char* page_html = R\"html(@page@)html\";\n")

pdsreach_library(player player.cpp)
target_include_directories(pdsreach_player PUBLIC ..)
target_include_directories(pdsreach_player SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(pdsreach_player PUBLIC pdsreach::core)
