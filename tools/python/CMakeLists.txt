# `import pdsreach`. The build tree has the whole package in python/.
if(NOT PDSREACH_PYTHON)
    return()
endif()

find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(pdsreach_python MODULE WITH_SOABI ${sources} ../common/memory.cpp)
set(package ${PROJECT_BINARY_DIR}/python/pdsreach)
set_target_properties(pdsreach_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
target_link_libraries(pdsreach_python PRIVATE
    pdsreach::carve pdsreach::cfl pdsreach::ctl pdsreach::draw pdsreach::pair pdsreach::symbolic
    pdsreach::text pybind11::headers Threads::Threads)
target_compile_options(pdsreach_python PRIVATE -Og)  # the work is done in the libraries
target_link_options(pdsreach_python PRIVATE LINKER:--exclude-libs,ALL)
pdsreach_warnings(pdsreach_python)
set_source_files_properties(module.cpp PROPERTIES
    COMPILE_DEFINITIONS PDSREACH_VERSION="${PROJECT_VERSION}")

file(GLOB scripts CONFIGURE_DEPENDS pdsreach/*.py*)
file(COPY pdsreach/py.typed DESTINATION ${package})
foreach(script IN LISTS scripts)
    configure_file(${script} ${package} COPYONLY)
endforeach()

# Only pip asks for this component.
install(TARGETS pdsreach_python LIBRARY DESTINATION pdsreach COMPONENT python EXCLUDE_FROM_ALL)
