"""Finds the command, and turns refusals into a message and a status."""

import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from mahalanobis_lab.core.base.errors import LabError

from ..common.version import product_version
from .output import warn
from .streams import is_closed_pipe, prepare_streams
from .window import window

REFUSED = 2

_COMMANDS = ("classify", "describe", "evaluate", "check", "outliers", "figures", "picture", "report")


def dispatch(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        status = _commands()(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (LabError, CycloptsError, OSError) as error:
        if is_closed_pipe(error):
            # The reader has gone; without this, Python's last flush would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        warn(f"mahalanobis-lab: {error}")
        return REFUSED
    except KeyboardInterrupt:
        return 130
    return int(status or 0)


def _commands() -> App:
    app = App(
        name="mahalanobis-lab",
        version=product_version,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    app.default(window)
    for name in _COMMANDS:
        app.command(f"{__package__}.{name}:{name}", name=name)
    return app
