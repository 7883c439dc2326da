pdsreach_test(certificate checker_test.cpp random_test.cpp)
target_link_libraries(certificate_test PRIVATE pdsreach::certificate fmt::fmt test_support)
