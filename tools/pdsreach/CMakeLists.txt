pdsreach_library(reach
    in_order.cpp
    json_report.cpp
    printer.cpp
    questions.cpp
    report.cpp
    request.cpp
    session.cpp
    text_report.cpp)
target_link_libraries(pdsreach_reach
    PUBLIC pdsreach::cli
    PRIVATE pdsreach::certificate pdsreach::strings Threads::Threads)

pdsreach_tool(pdsreach main.cpp)
target_link_libraries(pdsreach PRIVATE pdsreach::reach)
