find_package(benchmark REQUIRED)

add_executable(library_bench EXCLUDE_FROM_ALL library_bench.cpp)
target_link_libraries(library_bench
    PRIVATE pdsreach::frontends test_support benchmark::benchmark_main)
pdsreach_warnings(library_bench)

add_custom_target(benchmarks DEPENDS library_bench tools)
