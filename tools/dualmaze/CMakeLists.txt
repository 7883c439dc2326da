pdsreach_library(dualmaze_exports exports.cpp)
target_link_libraries(pdsreach_dualmaze_exports PUBLIC pdsreach::pair pdsreach::draw)

pdsreach_tool(dualmaze main.cpp play.cpp product_view.cpp report.cpp request.cpp survey.cpp)
target_link_libraries(dualmaze PRIVATE pdsreach::dualmaze_exports pdsreach::screen pdsreach::cli)
