# What the tools' libraries share, which cannot depend on the command line's common/.
pdsreach_library(strings counted.cpp extension.cpp visible.cpp)
target_include_directories(pdsreach_strings PUBLIC ..)
target_link_libraries(pdsreach_strings PUBLIC pdsreach::core PRIVATE Boost::headers fmt::fmt)
