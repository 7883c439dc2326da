"""What the library raises and warns of."""


class Error(ValueError):
    """A request that makes no sense, or is past a stated limit."""


class InputError(Error):
    """A fault in a file or a typed text. Lines and columns count from 1, or are None."""

    file: str
    line: int | None
    column: int | None
    message: str


class InputWarning(UserWarning):
    """Input that is valid, but probably not meant."""


class Stopped(Exception):
    """A limit was met before the answer was known."""

    @property
    def reason(self) -> str:
        """One of "time limit", "memory limit", "work limit" and "out of memory"."""
        return str(self)
