"""What the window shows and is doing. It holds no widgets."""
