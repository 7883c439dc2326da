"""No sequence of calls crashes the interpreter or leaves an object dangling."""

import gc
import itertools
import os
import pickle
import random
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator

import pytest

import pdsreach
from pdsreach import Error, Grammar, Graph, Maze, System, _core

CLASSES = [each for each in vars(_core).values() if isinstance(each, type)]


def test_results_keep_to_the_system_as_it_was(monitor: System) -> None:
    def results(system: System, watcher: System) -> list[object]:
        steps, rules, pairs = iter(system.solve().run), system.rules(), iter(system.pairs())
        solver, closure, folding = system.solver(), system.post_star(), system.fold()
        answers = [system.check_monitor(watcher), system.check_ctl("AF deadlock")]
        return [
            lambda: (list(steps), list(rules), list(pairs)),
            lambda: (str(solver.solve()), closure.heads(), folding.classes()),
            lambda: [(str(answer), answer.draw().dot()) for answer in answers],
        ]

    expected = [read() for read in results(System.load("examples/lock.pds"), monitor.copy())]
    system, watcher = System.load("examples/lock.pds"), monitor.copy()
    readers = results(system, watcher)
    for changed in (system, watcher):
        changed.add_rules((f"p{at}", f"a{at} b", "free", "c d", "x") for at in range(1000))
        changed.initial = changed.target = None
    del system, watcher, changed
    gc.collect()
    assert [read() for read in readers] == expected


def test_a_set_stays_with_its_system(lock: System) -> None:
    with pytest.raises(Error, match="another system"):
        lock.copy().solve(target=lock.target)
    closure = lock.post_star()
    lock.add_rule("new", [], "free", [])
    with pytest.raises(Error, match="gained after"):
        closure.intersects(lock.configurations("new <>"))


def test_a_callback_may_change_the_system(lock: System) -> None:
    def weight(_: pdsreach.Rule) -> bool:
        lock.add_rules([("free", "main", "deadlock", "a b c")] * 100)
        return True

    weighted = lock.weigh(pdsreach.Semiring(False, True, max, min), weight)
    assert weighted.run("deadlock <.*>").length >= 5


@pytest.mark.parametrize("kind", CLASSES)
def test_there_is_no_hollow_object(kind: type) -> None:
    with pytest.raises(TypeError):
        repr(kind.__base__.__new__(kind))
    with pytest.raises(TypeError):
        type("Derived", (kind,), {})()
    for name, member in vars(kind).items():
        method = member.fget if isinstance(member, property) else member
        if callable(method) and name not in ("__eq__", "__init__", "_repr_svg_"):
            with pytest.raises(TypeError):
                method(None)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickling_is_refused(lock: System, protocol: int) -> None:
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(lock, protocol)


NUMBERS = [0, 1, 2, 3, 7, 20, -1, 2**32 - 1, 2**63, 2**64 - 1]
NAMES = ["p", "free", "held", "main", "a", "b", "secret", "send", "", " ", "\0", "'\n<&", "é" * 99]
SETS = ["free <.*>", "p <>", ". <.>", ("free", "main"), ("p", []), None]
ARGUMENTS = {
    "weight": [*NUMBERS, (1, 2), (), None, None],
    "wildcard": ["drop", "keep", None, None],
    "formula": ["AG EF free", "EG p", "true", "AF a", "EX false"],
    "formulas": [[], ["true", "AG free"]],
    "automaton": ["HOA: v1 Start: 0 AP: 0 Acceptance: 0 t --BODY-- State: 0 [t] 0 --END--"],
    "engine": ["auto", "fold", "post", "pre", "dual", "grammar", "bfs", "bdd", "explicit"],
    "form": ["pds", "pdaaal", "moped", "grammar"],
    "notation": ["rules", "textbook", "moves"],
    "nodes": ["states", "heads"],
    "trace": ["none", "brief", "full"],
    "goal": ["exit", "wire"],
    "keys": ["", "NESW", "x"],
    "semiring": [pdsreach.Semiring(0, 1, max, min), pdsreach.Semiring(0, 0, max, max)],
    "rule_weight": [lambda rule: rule.position % 2],
    **dict.fromkeys(["density", "one_way", "scale"], [0, 0.5, 1, -1, 1e300, float("nan")]),
    **dict.fromkeys(["count", "depth", "max_nodes", "max_steps", "max_length"], NUMBERS[:7]),
}


class Monkey:
    """Calls any method of any object that it has met, with arguments that may or may not fit."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.met = defaultdict(list)
        self.successes = 0
        for file in ["lock.pds", "tour.pds", "paper.wires", "palindromes.jff", "visit.bp"]:
            self.meet(pdsreach.load(f"examples/{file}"))
        self.meet([System(), System.load("examples/c/one-file.pds"), Maze.doubling(2)])
        self.meet([Graph([]), Graph.load("examples/flow.g"), Grammar.load("examples/flow.cfg")])
        self.meet(Maze.random_tiles(4, 4, seed=seed))

    def meet(self, found: object) -> None:
        if type(found) in CLASSES:
            repr(found)
            kept = self.met[type(found).__name__]
            kept.append(found)
            if len(kept) > 10:
                del kept[self.dice.randrange(len(kept))]
        elif isinstance(found, Iterator | list | tuple):
            for item in itertools.islice(found, 20):
                self.meet(item)

    def argument(self, name: str, annotation: str) -> object:
        kind = re.search(r"pdsreach\.(?:_core\.)?(\w+)", annotation)
        if kind:
            chosen = self.dice.choice(self.met[kind[1]] or [None])
            return [chosen] if name == "mazes" else chosen
        if name in ARGUMENTS:
            return self.dice.choice(ARGUMENTS[name])
        if name in ("initial", "target", "set", "seed", "end", "within") and "object" in annotation:
            return self.dice.choice(SETS + self.met["ConfigSet"])
        if "bool" in annotation or name == "two_way":
            return self.dice.random() < 0.5
        if re.search(r"\bint\b|SupportsInt", annotation):
            return self.dice.choice(NUMBERS)
        return self.dice.choice(NAMES + (SETS + self.met["ConfigSet"] if "arg" in name else []))

    def act(self) -> None:
        owner = self.dice.choice(self.dice.choice([[_core], *filter(None, self.met.values())]))
        if self.dice.random() < 0.4:
            owner = self.dice.choice(self.met["System"])
        name = self.dice.choice([n for n in dir(owner) if not hasattr(object, n)])
        if name in ("initial", "target") and isinstance(owner, System):
            setattr(owner, name, self.argument(name, "object"))
        member = getattr(owner, name)
        signature = re.match(rf"{name}\((.*)\) ->", getattr(member, "__doc__", None) or "")
        if callable(member) and signature and name != "load":
            positional, named = [], {}
            for key, annotation in re.findall(r"(\w+): (.*?)(?=, \w+: |$)", signature[1]):
                if key.startswith("arg"):
                    positional.append(self.argument(key, annotation))
                elif key != "self" and ("=" not in annotation or self.dice.random() < 0.4):
                    named[key] = self.argument(key, annotation)
            member = member(*positional, **named)
            self.successes += 1
        self.meet(member)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PDSREACH_ROUNDS", 4))))
def test_random_calls(seed: int) -> None:
    warnings.simplefilter("ignore", pdsreach.InputWarning)
    monkey = Monkey(seed)
    for _ in range(1000):
        try:
            with pdsreach.limit(work=100_000, megabytes=50):
                monkey.act()
        except (TypeError, ValueError, AttributeError, OSError, pdsreach.Stopped):
            continue
    assert monkey.successes > 300
    assert len(monkey.met) > 12
