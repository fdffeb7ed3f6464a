"""The scene that is shown, saved and undone, and every change to it."""
