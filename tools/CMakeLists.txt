# One folder a command, and common/ for what they share.

add_custom_target(tools)

add_subdirectory(common)
add_subdirectory(strings)
add_subdirectory(player)
add_subdirectory(view)
add_subdirectory(diagram)
add_subdirectory(dualmaze)
add_subdirectory(maze2pds)
add_subdirectory(mazegen)
add_subdirectory(pdscheck)
add_subdirectory(pdsreach)
add_subdirectory(pdsdot)
