pdsreach_library(view maze_page.cpp picture.cpp picture_svg.cpp trail.cpp)
target_link_libraries(pdsreach_view
    PUBLIC pdsreach::frontends pdsreach::player pdsreach::strings PRIVATE fmt::fmt)

# Apart, so that only the tools that take over the terminal load ncurses.
set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)
pdsreach_library(screen screen.cpp)
target_include_directories(pdsreach_screen SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(pdsreach_screen PUBLIC pdsreach::view PRIVATE pdsreach::cli ${CURSES_LIBRARIES})
