file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pdsreach_library(certificate INSTALLED ${sources})
target_link_libraries(pdsreach_certificate
    PUBLIC pdsreach::frontends
    PRIVATE $<BUILD_INTERFACE:pdsreach::text> fmt::fmt)
