pdsreach_library(generate
    assess.cpp
    carve.cpp
    families.cpp
    film.cpp
    layout.cpp
    plan.cpp
    puzzle.cpp
    walk.cpp)
target_link_libraries(pdsreach_generate PUBLIC pdsreach::view PRIVATE Boost::headers fmt::fmt)

pdsreach_tool(mazegen main.cpp watch.cpp)
target_link_libraries(mazegen PRIVATE pdsreach::generate pdsreach::screen pdsreach::cli)
