find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(drivers)
add_subdirectory(lib)
add_subdirectory(frontends)
add_subdirectory(tools)
add_subdirectory(mazes)
