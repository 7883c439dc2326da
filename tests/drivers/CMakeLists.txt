# Drive the tools as a user would: in a real terminal, and in a real browser.
pdsreach_library(test_drivers browser.cpp shell.cpp terminal.cpp)
target_include_directories(pdsreach_test_drivers PUBLIC ..)
target_link_libraries(pdsreach_test_drivers PRIVATE fmt::fmt)
