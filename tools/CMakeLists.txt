# One folder a command, and common/ for what they share.
