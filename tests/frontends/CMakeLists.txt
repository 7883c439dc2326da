pdsreach_test(frontends read_test.cpp hoa_test.cpp)
target_link_libraries(frontends_test PRIVATE pdsreach::frontends)
