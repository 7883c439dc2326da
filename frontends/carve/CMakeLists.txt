# Making mazes: carved, random, from a family, or laid out from wires.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pdsreach_library(carve INSTALLED ${sources})
target_link_libraries(pdsreach_carve
    PUBLIC pdsreach::frontends
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> fmt::fmt)
