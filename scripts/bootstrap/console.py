"""Messages and commands of the set-up. Standard input and output belong to the product."""

import sys
from pathlib import Path


class SetupError(Exception):
    """The product cannot start; the message says what to do."""


def say(message: str) -> None:
    print(f"set-up: {message}", file=sys.stderr, flush=True)


def call(*command: str | Path, quiet: bool = False) -> int:
    """The command's exit status, which is negative if a signal ended it."""
    import subprocess  # slow to load, and needless once everything is set up

    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
