"""What Python adds to a million rules, pairs and steps, against reading a million rules as text."""

import time
from collections.abc import Callable, Iterable

from pdsreach import Maze, System

MILLION = 1_000_000


def add_each(rules: list[tuple[str, list[str], str, list[str]]]) -> None:
    system = System()
    for rule in rules:
        system.add_rule(*rule)


def consume(items: Iterable[object]) -> None:
    assert sum(1 for _ in items) >= MILLION


def least_time(job: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def main() -> None:
    rules = [(f"p{n % 997}", [f"a{n % 991}"], f"p{n % 983}", ["b", "c"]) for n in range(MILLION)]
    text = "".join(f"{p} <{left[0]}> --> {q} <b c>\n" for p, left, q, _ in rules)
    pairs = Maze.random_wires(1000, 3).to_system().pairs()
    run = Maze.doubling(19).to_system().solve().run
    assert run is not None
    jobs: dict[str, Callable[[], object]] = {
        "parse": lambda: System.parse(text),
        "add_rule": lambda: add_each(rules),
        "add_rules": lambda: System().add_rules(rules),
        "iterate pairs": lambda: consume(pairs),
        "iterate steps": lambda: consume(run or ()),
    }
    seconds = {name: least_time(job) for name, job in jobs.items()}
    for name, taken in seconds.items():
        print(f"{name:14} {taken:6.3f} s {taken / seconds['parse']:5.1f}")


if __name__ == "__main__":
    main()
