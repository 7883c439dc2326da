pdsreach_library(dual
    abstraction.cpp
    atlas.cpp
    beam.cpp
    cases.cpp
    decide.cpp
    distances.cpp
    exports.cpp
    hint.cpp
    in_turns.cpp
    keys.cpp
    search.cpp)
target_link_libraries(pdsreach_dual
    PUBLIC pdsreach::view pdsreach::diagram Boost::headers PRIVATE fmt::fmt)

pdsreach_tool(dualmaze main.cpp play.cpp report.cpp request.cpp)
target_link_libraries(dualmaze PRIVATE pdsreach::dual pdsreach::screen pdsreach::cli)
