"""What every benchmark shares: a row of results, and ways to time a call or a process."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

_ROUNDS = 6
OURS = "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"


class Row(NamedTuple):
    work: str
    ours: float  # seconds
    peer_name: str
    peer: float
    target: float  # the least ratio of the peer's time to ours
    unit: str = "s"


def timed[T](call: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    """The best of several times, and the call's result."""
    time.sleep(0.3)  # BLAS threads spin for a while after the last call, and would slow this one
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return min(times), result


def timed_in_turns[T, U](
    ours: Callable[[], T], theirs: Callable[[], U], repeats: int
) -> tuple[tuple[float, T], tuple[float, U]]:
    """As `timed` for each. Taking turns keeps a slow spell of the machine from falling on one side."""
    rounds = [(timed(ours, repeats), timed(theirs, repeats)) for _ in range(_ROUNDS)]
    first, second = (min(side, key=lambda run: run[0]) for side in zip(*rounds, strict=True))
    return first, second


def processes_in_turns(
    ours: Sequence[object], theirs: Sequence[object], rounds: int = 5
) -> tuple[tuple[float, str], tuple[float, str]]:
    """Each is a script and its arguments."""
    runs = [
        [timed_process(str(script), *rest, repeats=1) for script, *rest in (ours, theirs)]
        for _ in range(rounds)
    ]
    first, second = (min(side) for side in zip(*runs, strict=True))
    return first, second


def timed_process(script: str, *arguments: object, repeats: int = 5) -> tuple[float, str]:
    """The same for a whole Python process, with its standard output."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return timed(
        lambda: subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout, repeats
    )
