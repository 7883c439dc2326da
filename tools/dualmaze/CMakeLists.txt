pdsreach_tool(dualmaze main.cpp play.cpp report.cpp request.cpp survey.cpp)
target_link_libraries(dualmaze PRIVATE pdsreach::pair pdsreach::screen pdsreach::cli)
