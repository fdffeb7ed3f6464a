"""Errors whose message is written for the user."""


class LabError(ValueError):
    """Input that is refused. The message names the cause, and nothing has changed."""


class SingularCovarianceError(LabError):
    """A rule needs Σ⁻¹, and some class's Σ has no inverse."""


class Cancelled(Exception):
    """The user stopped long work."""
