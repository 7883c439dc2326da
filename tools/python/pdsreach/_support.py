"""The plumbing of the compiled module that is shorter in Python."""

import html
import os
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NoReturn

from ._errors import Error, Stopped
from ._limits import limit


def flatten(next_batch: Callable[[], list[object]]) -> Iterator[object]:
    """As a generator, this lets only one thread at a time into `next_batch`."""
    while batch := next_batch():
        yield from batch


def read_file(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    return os.fsencode(path).decode(errors="replace"), Path(path).read_bytes()


# int() and str() refuse more than 4,300 digits.
def from_digits(digits: str) -> int:
    return int(Decimal(digits))


def to_digits(number: int) -> str:
    return str(Decimal(number))


def refuse_pickling(self: object) -> NoReturn:
    raise TypeError(f"cannot pickle {type(self).__name__!r} object")


def unasked_svg(self: Any) -> object:  # noqa: ANN401
    """A notebook falls back on repr() if a picture is impossible or slow."""
    try:
        with limit(seconds=5):
            return self.draw().svg()
    except (Error, Stopped):
        return None


def embed(page: str) -> str:
    """A page for a notebook's cell, apart from the notebook's own scripts and styles."""
    return (
        f'<div><iframe sandbox="allow-scripts" srcdoc="{html.escape(page)}"'
        ' style="width: 100%; height: 36em; border: 0"></iframe></div>'
    )
