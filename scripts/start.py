"""What scripts/run, scripts/test and the launchers do once they have a Python: set up, then start."""

import os
import sys
from pathlib import Path

from bootstrap import environment
from bootstrap.console import SetupError, say

# Unless asked for a plot these draw nothing, so they never wait for a system package or ask for a password.
TEXT_ONLY = ("classify", "describe", "evaluate", "check", "outliers", "--help", "-h", "--version")


def main(purpose: str, arguments: list[str]) -> None:
    testing = purpose == "test"
    try:
        environment.prepare(testing)
        if sys.platform == "linux" and (testing or _draws(arguments)):
            from bootstrap import needs, system  # every start pays for what is imported above

            system.provide(needs.missing(testing))
        if purpose == "launch":
            from bootstrap import shortcut, window

            if sys.platform != "linux":
                shortcut.offer()
            window.open_window(arguments)
            return
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        say("Interrupted. The same command takes it up again.")
        sys.exit(130)
    python = str(environment.PYTHON)
    if testing:
        os.environ["PATH"] = os.pathsep.join([str(environment.PYTHON.parent), *os.get_exec_path()])
        _become(python, "-P", "-m", "pytest", *_default_tests(arguments), *arguments)
    _become(python, str(environment.PYTHON.with_stem("mahalanobis-lab")), *arguments)


def _become(*command: str) -> None:
    if sys.platform == "win32":  # where exec returns to the prompt at once, and splits arguments at spaces
        import subprocess

        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _draws(arguments: list[str]) -> bool:
    return not arguments or arguments[0] not in TEXT_ONLY or any("-plot" in word for word in arguments)


def _default_tests(arguments: list[str]) -> list[str]:
    """Given no tests, pytest would search the caller's directory, which need not be the checkout."""
    tests = environment.CHECKOUT / "tests"
    named = (os.path.realpath(word.partition("::")[0]) for word in arguments)
    if any(os.path.lexists(path) and Path(path).is_relative_to(tests) for path in named):
        return []
    return [str(tests)]


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
