pdsreach_library(reach
    batches.cpp
    in_order.cpp
    lists.cpp
    printer.cpp
    questions.cpp
    request.cpp
    session.cpp)
target_link_libraries(pdsreach_reach
    PUBLIC pdsreach::programs
    PRIVATE pdsreach::certificate)

pdsreach_tool(pdsreach main.cpp)
target_link_libraries(pdsreach PRIVATE pdsreach::reach)
