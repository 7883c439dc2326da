pdsreach_library(ctl INSTALLED reader.cpp)
target_link_libraries(pdsreach_ctl
    PUBLIC pdsreach::frontends
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> $<BUILD_INTERFACE:Boost::headers>)
