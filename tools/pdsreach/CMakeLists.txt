pdsreach_tool(pdsreach batches.cpp lists.cpp main.cpp printer.cpp questions.cpp request.cpp)
target_link_libraries(pdsreach PRIVATE pdsreach::cli pdsreach::symbolic)
