# For find_package(pdsreach). Defines pdsreach::core, pdsreach::frontends and pdsreach::certificate.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(pugixml)
find_dependency(simdjson)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/pdsreach-targets.cmake)
