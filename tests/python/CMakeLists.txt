if(NOT PDSREACH_PYTHON)
    return()
endif()

# The two allocators overwrite what is freed, so that a dangling object shows.
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python PDSREACH_BIN=${PROJECT_BINARY_DIR}/bin
                PYTHONMALLOC=debug MALLOC_PERTURB_=165 PYTHONDONTWRITEBYTECODE=1)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS files)
    add_test(NAME ${file} COMMAND Python::Interpreter -m pytest --quiet ${file}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${file} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
endforeach()
