pdsreach_test(lib engines_test.cpp)
target_link_libraries(lib_test PRIVATE test_support)
