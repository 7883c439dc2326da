"""Hundreds of systems of varied shapes beside the peers, to find where we are slowest."""

import math
import random
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import peers
from measure import Run, heading, milliseconds, row, run_once, times
from workloads import Workloads

OWN_LIMIT = 1  # seconds
CUT_OFF = 10  # a peer is stopped at this many times our own time
NOTABLE = 0.02  # seconds; below that, a peer's time is mostly that of starting a process


@dataclass(frozen=True)
class Shape:
    """Everything about an instance follows from its seed."""

    seed: int
    wiring: str
    states: int
    symbols: int
    rules: int
    push_share: float
    wildcard_share: float
    two_way_share: float
    # Any stack under a "head", or an "exact" stack. No run gets to one over a symbol that is
    # "never" pushed, or with the wrong "parity" of state and height.
    target: str
    depth: int  # of the target's stack
    start_depth: int
    longest_push: int  # symbols on a rule's right side
    weighted: bool

    def __str__(self) -> str:
        return (
            f"{self.seed}: {self.wiring}, {self.states} states, {self.symbols} symbols, "
            f"{self.rules} rules, {self.wildcard_share:.0%} wildcards, "
            f"{self.two_way_share:.0%} two-way, up to {self.longest_push} pushed, "
            f"from depth {self.start_depth} to {self.target} at depth {self.depth}"
            f"{', weighted' if self.weighted else ''}"
        )


# Where a rule may lead from a state, among `count` states.
Wiring = Callable[[random.Random, int, int], int]
WIRINGS: dict[str, Wiring] = {
    "uniform": lambda dice, state, count: dice.randrange(count),
    "local": lambda dice, state, count: (state + dice.randint(-4, 5)) % count,
    "layered": lambda dice, state, count: min(count - 1, state + dice.randint(1, 1 + count // 8)),
    "skewed": lambda dice, state, count: int(count * dice.random() ** 4),
    "chain": lambda dice, state, count: min(count - 1, state + dice.randint(0, 2)),
    "grid": lambda dice, state, count: (
        (state + dice.choice([1, -1]) * dice.choice([1, math.isqrt(count)])) % count
    ),
    "tree": lambda dice, state, count: min(
        count - 1, dice.choice([state // 2, 2 * state + 1, 2 * state + 2])
    ),
}


def shape_of(seed: int) -> Shape:
    dice = random.Random(seed)

    def between(low: float, high: float) -> float:
        return math.exp(dice.uniform(math.log(low), math.log(high)))

    rules = int(between(2_000, 40_000))
    heads = rules / between(1.2, 8)
    symbols = int(between(2, heads / 4))
    return Shape(
        seed=seed,
        wiring=dice.choice(list(WIRINGS)),
        states=int(heads / symbols),
        symbols=symbols,
        rules=rules,
        push_share=dice.uniform(0.1, 0.45),
        wildcard_share=dice.choice([0, 0, 0.02, 0.2]) * min(1, 10 / symbols),
        two_way_share=dice.choice([0, 0, 0, 0.1, 1]),
        target=dice.choice(["head", "head", "exact", "exact", "exact", "never", "parity"]),
        depth=dice.choice([1, 2, 3, 6, 20]),
        start_depth=dice.choice([1, 1, 1, 3, 20]),
        longest_push=dice.choice([2, 2, 2, 5]),
        weighted=dice.random() < 0.25,
    )


def lines_of(shape: Shape) -> Iterator[str]:
    dice = random.Random(-shape.seed)

    def word(length: int) -> str:
        return " ".join(f"a{dice.randrange(shape.symbols)}" for _ in range(length))

    below = {"head": ".*", "never": "never"}.get(shape.target, "bottom")
    goal = shape.states - 1 if shape.wiring in ("layered", "chain") else shape.states // 2
    keeps_parity = shape.target == "parity"
    if keeps_parity:
        goal -= (goal + shape.start_depth + shape.depth + 1) % 2
    yield f"init p0 <a0 {word(shape.start_depth - 1)} bottom>"
    yield f"target p{goal} <{word(shape.depth)} {below}>"
    yield from (f"p0 <a0> --> p{int(keeps_parity)} <{word(2)}>" for _ in range(3))
    for _ in range(shape.rules):
        state = dice.randrange(shape.states)
        onward = WIRINGS[shape.wiring](dice, state, shape.states)
        kind = dice.random()
        pushed = 0 if kind > 1 - shape.push_share else 1
        if kind < shape.push_share:
            pushed = dice.randint(2, shape.longest_push)
        left, right = word(1), word(pushed)
        if dice.random() < shape.wildcard_share:
            left, right = "*", f"{word(pushed // 2)} *"
        if keeps_parity:
            onward ^= (onward + state + len(right.split()) + 1) % 2
        arrow = "<-->" if dice.random() < shape.two_way_share else "-->"
        weight = f" weight {dice.randint(1, 20)}" * shape.weighted
        yield f"p{state} <{left}> {arrow} p{onward} <{right}>{weight}"


def least_of(runs: int, command: list[object], limit: float) -> Run | None:
    """The quickest run that gave an answer. A slow one is not repeated."""
    best = None
    for _ in range(runs):
        run = run_once(command, limit)
        if run is None or run.code not in (0, 1):
            break
        best, limit = run, run.seconds
        if run.seconds > 0.1:
            break
    return best


def is_proved_reachable(path: Path, workloads: Workloads) -> bool:
    proof = path.with_suffix(".proof")
    run_once([workloads.tools / "pdsreach", path, "--certificate", proof], CUT_OFF)
    check = run_once([workloads.tools / "pdscheck", path, proof], CUT_OFF)
    return check is not None and check.head.startswith("valid: reachable")


def race(shape: Shape, binaries: dict[str, Path], workloads: Workloads) -> tuple[Run, Run, str]:
    """Our run, and the quickest peer's with its name. A peer that was cut off has no name."""
    path = workloads.text(f"s{shape.seed}.pds", lines_of(shape))
    query = "shortest" if shape.weighted else "any"
    instance = peers.Instance(str(shape), query, {".pds": path})
    ours = [workloads.tools / "pdsreach", path, *["--shortest"] * shape.weighted]
    own = least_of(2, ours, OWN_LIMIT) or Run(OWN_LIMIT, 3, "")
    best, winner = Run(min(CUT_OFF * own.seconds, OWN_LIMIT), 3, ""), ""
    # Each peer's last engine is the likeliest to be quick, which cuts the others short.
    for name, command, _ in reversed(list(peers.contenders(instance, binaries, workloads))):
        if (run := least_of(1, command, best.seconds)) and run.code == 0:
            best, winner = run, name
    if winner and own.code in (0, 1) and not peers.agree(instance, best, ours):
        if '"result" : false' not in best.head or not is_proved_reachable(path, workloads):
            raise SystemExit(f"{winner} and pdsreach disagree on {shape}")
        winner += ", which misses a run"
    for file in workloads.folder.glob(f"s{shape.seed}.*"):
        file.unlink()
    return own, best, winner


def compare(seeds: range, binaries: dict[str, Path], workloads: Workloads) -> None:
    heading(
        "The sweep, where we are under twice as fast", "Shape", "Peer", "Its ms", "Our ms", "Faster"
    )
    ratios = []
    unanswered = 0
    for shape in map(shape_of, seeds):
        own, peer, name = race(shape, binaries, workloads)
        ratio = peer.seconds / own.seconds
        if own.code not in (0, 1) and not name:
            unanswered += 1
        elif peer.seconds >= NOTABLE:
            ratios.append(ratio)
        if ratio < 2 and peer.seconds >= NOTABLE:
            row(shape, name or "none", milliseconds(peer), milliseconds(own), times(ratio))

    columns = "Instances", "Nobody answers", "A peer needs 20 ms", "We are slower", "Least"
    heading("The sweep", *columns, f"Geometric mean, counting none above {CUT_OFF}×")
    if ratios:
        slower = sum(ratio < 1 for ratio in ratios)
        mean = statistics.geometric_mean(ratios)
        row(len(seeds), unanswered, len(ratios), slower, times(min(ratios)), times(mean))
