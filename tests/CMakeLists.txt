find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(lib)
add_subdirectory(tools)
