pdsreach_test(common common_test.cpp)
target_link_libraries(common_test PRIVATE pdsreach::cli pdsreach::test_drivers)
target_compile_definitions(common_test PRIVATE PDSREACH="$<TARGET_FILE:pdsreach>")
add_dependencies(common_test pdsreach)

# Each page that shows commands is a test: the manual's, and the transcripts in this folder.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md *.md)
foreach(page IN LISTS pages)
    file(STRINGS ${PROJECT_SOURCE_DIR}/${page} blocks REGEX "^```console")
    if(blocks)
        add_test(NAME ${page} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                 COMMAND tests/tools/run_transcript.sh ${page} ${PROJECT_BINARY_DIR}/bin examples)
        set_tests_properties(${page} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
    endif()
endforeach()
set_tests_properties(tests/tools/memory.md PROPERTIES LABELS resources)
