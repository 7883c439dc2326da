"""The limits that are in force, for each thread or task."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A reading of time.monotonic(), megabytes and units of work.
_in_force = ContextVar("limits", default=(math.inf, math.inf, math.inf))


@contextmanager
def limit(
    *, seconds: float = math.inf, megabytes: float = math.inf, work: float = math.inf
) -> Iterator[None]:
    """Makes the searches in a `with` block raise Stopped at a limit.

    The seconds are for the whole block, and the others for each search. A limit on work stops at
    the same point on every run. Of nested limits, the tightest holds.
    """
    if not (seconds >= 0 and megabytes >= 0 and work >= 0):
        raise ValueError("a limit must be a number that is not negative")
    deadline, outer_megabytes, outer_work = _in_force.get()
    deadline = min(deadline, time.monotonic() + seconds)
    token = _in_force.set((deadline, min(outer_megabytes, megabytes), min(outer_work, work)))
    try:
        yield
    finally:
        _in_force.reset(token)


def remaining() -> tuple[float, float, float]:
    """The seconds, megabytes and work that a search may take."""
    deadline, megabytes, work = _in_force.get()
    return deadline - time.monotonic(), megabytes, work
