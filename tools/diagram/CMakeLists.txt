# Apart, so that only the tools that draw load Graphviz.
find_package(PkgConfig REQUIRED)
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET GLOBAL libgvc libcgraph)

pdsreach_library(diagram diagram.cpp graphviz.cpp)
target_include_directories(pdsreach_diagram PUBLIC ..)
target_link_libraries(pdsreach_diagram PUBLIC pdsreach::core PRIVATE pdsreach::strings PkgConfig::graphviz fmt::fmt)
