pdsreach_tool(maze2pds main.cpp)
target_link_libraries(maze2pds PRIVATE pdsreach::cli)
