"""The built-in lessons, and the live numbers in captions."""
