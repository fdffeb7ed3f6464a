"""What the window and the pictures share: style, fonts, mode and OpenGL checks."""
