"""The command line, the window and the pictures."""
