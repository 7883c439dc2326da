pdsreach_test(program language_test.cpp library_test.cpp naive_boolean.cpp naive_rules.cpp
              random_test.cpp)
target_link_libraries(program_test PRIVATE pdsreach::symbolic)
target_include_directories(program_test PRIVATE ${PROJECT_SOURCE_DIR}/frontends)

add_test(NAME tests/program/commands.md WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND tests/tools/run_transcript.sh tests/program/commands.md ${PROJECT_BINARY_DIR}/bin examples)
set_tests_properties(tests/program/commands.md PROPERTIES SKIP_RETURN_CODE 77)
if(NOT PDSREACH_BDD)  # it shows answers that only the symbolic route gives
    set_tests_properties(tests/program/commands.md PROPERTIES DISABLED ON)
endif()
