pdsreach_library(core
    src/model/budget.cpp
    src/model/config_set.cpp
    src/model/integer.cpp
    src/model/names.cpp
    src/model/problem.cpp
    src/model/weight.cpp
    src/model/witness.cpp)
target_include_directories(pdsreach_core
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src)
target_link_libraries(pdsreach_core
    PRIVATE $<BUILD_INTERFACE:Boost::headers> fmt::fmt Threads::Threads)
