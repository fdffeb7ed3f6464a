"""The command line. Each command imports what is slow to load only when it runs."""

from .main import main

__all__ = ["main"]
