pdsreach_test(mazes maze_test.cpp mazegen_test.cpp)
target_link_libraries(mazes_test PRIVATE pdsreach::generate pdsreach::test_drivers)
target_compile_definitions(mazes_test PRIVATE MAZEGEN="$<TARGET_FILE:mazegen>")
add_dependencies(mazes_test mazegen)

pdsreach_test(player SLOW player_test.cpp)
target_link_libraries(player_test PRIVATE pdsreach::dual pdsreach::generate pdsreach::test_drivers)
target_compile_definitions(player_test PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
