"""Plain values. They hold names, and nothing of the system that they came from."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeVar

Value = TypeVar("Value")


class Configuration(NamedTuple):
    """A control state and a stack, top first."""

    state: str
    stack: tuple[str, ...]


class Head(NamedTuple):
    """A control state and the top symbol, which is None for the empty stack."""

    state: str
    top: str | None


class Rule(NamedTuple):
    """A rule, or the mirror of a two-way one. Up to `location`, it is what `add_rule` takes."""

    from_state: str
    left: tuple[str, ...]
    to_state: str
    right: tuple[str, ...]
    label: str
    weight: int | tuple[int, ...]
    two_way: bool
    wildcard: Literal["drop", "keep"] | None
    location: str
    position: int
    mirrored: bool
    line: int | None
    text: str

    def __repr__(self) -> str:
        return f"<Rule {self.text}>"

    def __str__(self) -> str:
        return self.text


class Step(NamedTuple):
    """A step of a run, counted from 1."""

    number: int
    rule: Rule


class StackEntry(NamedTuple):
    """A symbol of a run's last stack, and the rule that wrote it unless the run began with it."""

    symbol: str
    written_by: Rule | None


class Merge(NamedTuple):
    """Two places that turn out to reach each other, as both push `wormhole` or by one rule."""

    left: Configuration
    right: Configuration
    wormhole: str | None


class Difference(NamedTuple):
    """A word that only one of two languages has."""

    word: tuple[str, ...]
    in_first: bool


class PathStep(NamedTuple):
    """An edge as its graph has it, and whether a path takes it backwards."""

    source: str
    target: str
    label: str
    family_index: str | None
    reversed: bool


class ProgramStep(NamedTuple):
    """A statement or rule of a program, and the values that it finds."""

    line: int | None
    text: str
    label: str
    state: str
    top: str
    values: dict[str, int | list[int]]


class CertificateCheck(NamedTuple):
    """What a certificate claims, and why that is not proved. It is true if there is no fault."""

    claim: str
    claims_reachable: bool
    fault: str | None

    def __bool__(self) -> bool:
        return self.fault is None


class Playback(NamedTuple):
    """Where keys leave each maze. It is true if they solve them all."""

    solved: bool
    positions: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.solved


class Semiring(NamedTuple, Generic[Value]):
    """`combine` joins alternative runs, and `extend(a, b)` is a, then b.

    It must be idempotent, and must have no infinite chain of ever better values. Values are
    compared by `==`, and neither function may change its operands.
    """

    zero: Value
    one: Value
    combine: Callable[[Value, Value], Value]
    extend: Callable[[Value, Value], Value]
