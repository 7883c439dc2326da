# Two mazes on one keyboard.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pdsreach_library(pair INSTALLED ${sources})
target_link_libraries(pdsreach_pair
    PUBLIC pdsreach::frontends
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> fmt::fmt)
