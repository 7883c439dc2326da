# The kinds of target that this project has.

function(pdsreach_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                           -Wno-sign-conversion -Wno-missing-field-initializers
                           $<$<BOOL:${PDSREACH_WERROR}>:-Werror>)
endfunction()

# pdsreach_library(NAME SOURCE...) makes the static library pdsreach::NAME.
function(pdsreach_library name)
    add_library(pdsreach_${name} STATIC ${ARGN})
    add_library(pdsreach::${name} ALIAS pdsreach_${name})
    set_target_properties(pdsreach_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(pdsreach_${name} PUBLIC cxx_std_20)
    pdsreach_warnings(pdsreach_${name})
endfunction()

# pdsreach_tool(NAME SOURCE...) makes the command bin/NAME.
function(pdsreach_tool name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    pdsreach_warnings(${name})
    install(TARGETS ${name})
endfunction()

# pdsreach_test(NAME SOURCE...) makes the GoogleTest program NAME_test.
function(pdsreach_test name)
    add_executable(${name}_test ${ARGN})
    target_link_libraries(${name}_test PRIVATE GTest::gmock_main)
    target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_options(${name}_test PRIVATE -O1)  # tests take longer to compile than to run
    pdsreach_warnings(${name}_test)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST)
endfunction()
