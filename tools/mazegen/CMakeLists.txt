pdsreach_library(mazegen_film film.cpp)
target_link_libraries(pdsreach_mazegen_film PUBLIC pdsreach::carve pdsreach::draw PRIVATE pdsreach::text)

pdsreach_tool(mazegen commands.cpp main.cpp watch.cpp)
target_link_libraries(mazegen PRIVATE pdsreach::mazegen_film pdsreach::screen pdsreach::cli)
