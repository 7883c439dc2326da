# One folder a command, and common/ for what they share.

add_subdirectory(common)
