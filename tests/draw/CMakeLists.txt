find_package(pugixml REQUIRED)
pdsreach_test(pdsdot maze_views_test.cpp system_views_test.cpp)
target_link_libraries(pdsdot_test
    PRIVATE pdsreach::draw PkgConfig::graphviz pugixml::pugixml fmt::fmt)
target_compile_definitions(pdsdot_test PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

pdsreach_test(pdsdot_page SLOW pdsdot_page_test.cpp)
target_link_libraries(pdsdot_page_test PRIVATE pdsreach::draw pdsreach::test_drivers)

pdsreach_test(player SLOW player_test.cpp)
target_link_libraries(player_test PRIVATE pdsreach::pair pdsreach::mazegen_film pdsreach::test_drivers)
target_compile_definitions(player_test PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
