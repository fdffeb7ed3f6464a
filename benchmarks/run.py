"""Times every feature beside its peer, checks that the answers agree, and prints Markdown tables.

Name some of the parts to run only those. The status is 1 if a ratio misses its target.
"""

import importlib
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from timing import Row

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

PARTS = ("api", "commands", "files", "formats", "geometry", "evaluation", "frames", "blocks")


def measured(part: str) -> list[Row]:
    if part in ("frames", "blocks"):
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it
    return [Row(*row) for row in importlib.import_module(part).measure()]


def amount(value: float, unit: str) -> str:
    if unit != "s":
        return f"{value:.0f} {unit}"
    scale, name = next(
        ((scale, name) for scale, name in ((1, "s"), (1e3, "ms")) if value * scale >= 1), (1e6, "µs")
    )
    return f"{value * scale:.3g} {name}"


def main(parts: list[str]) -> int:
    missed = 0
    for part in parts or PARTS:
        # A process for each part, so that one part's threads and settings cannot touch the next.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            rows = pool.submit(measured, part).result()
        print(
            f"\n### {part}\n\n| Work | Ours | Beside | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|--:|"
        )
        for row in rows:
            ratio = row.peer / row.ours
            missed += ratio < row.target
            verdict = f"{ratio:.3g}×" if ratio >= row.target else f"**{ratio:.3g}×**"
            cells = (row.work, amount(row.ours, row.unit), row.peer_name, amount(row.peer, row.unit), verdict)
            print(f"| {' | '.join(cells)} | {row.target:.3g}× |", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
