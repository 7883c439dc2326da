pdsreach_test(dualmaze dualmaze_test.cpp pairs.cpp play_test.cpp proofs_test.cpp)
target_link_libraries(dualmaze_test PRIVATE pdsreach::pair pdsreach::carve pdsreach::test_drivers pdsreach::text)
target_include_directories(dualmaze_test PRIVATE ${PROJECT_SOURCE_DIR}/frontends)
target_compile_definitions(dualmaze_test PRIVATE
    DUALMAZE="$<TARGET_FILE:dualmaze>" EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
add_dependencies(dualmaze_test dualmaze)

pdsreach_test(mazegen mazegen_test.cpp tiles_test.cpp)
target_link_libraries(mazegen_test PRIVATE pdsreach::carve pdsreach::draw pdsreach::test_drivers fmt::fmt)
target_include_directories(mazegen_test PRIVATE ${PROJECT_SOURCE_DIR}/frontends)
target_compile_definitions(mazegen_test PRIVATE MAZEGEN="$<TARGET_FILE:mazegen>")
add_dependencies(mazegen_test mazegen)
