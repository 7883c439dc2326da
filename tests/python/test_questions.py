"""Each question, against a naive search, another question, or the command that asks it."""

import itertools
import json
import math
import operator
import random
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

import pdsreach
from pdsreach import Error, Grammar, Graph, InputError, InputWarning, Maze, Program, Stopped, System

Command = Callable[..., str]
needs_spot = pytest.mark.skipif(not shutil.which("ltl2tgba"), reason="Spot is not installed")
NEVER_DEADLOCK = """HOA: v1  Start: 0  AP: 1 "deadlock"  Acceptance: 1 Inf(0)
    --BODY--  State: 0 [t] 0 [0] 1  State: 1 {0} [t] 1  --END--"""


def finite_system(seed: int) -> System:
    """A symbol is replaced only by later ones, so the stack stays low."""
    dice = random.Random(seed)
    system = System(states="p q r", symbols="a b c d")
    for _ in range(14):
        top = dice.choice("aabbcd")
        later = "abcd".partition(top)[2]
        right = dice.choices(later, k=dice.randint(0, 2)) if later else []
        system.add_rule(dice.choice("pqr"), top, dice.choice("pqr"), right, "", dice.randint(0, 9))
    system.initial = "p <a a>"
    return system


def distances(system: System) -> dict[tuple[str, tuple[str, ...]], int]:
    known = {}
    pending = [(0, system.initial.example())]
    while pending:
        distance, (state, stack) = pending.pop()
        if distance < known.get((state, stack), math.inf):
            known[state, stack] = distance
            pending += [
                (distance + rule.weight, (rule.to_state, rule.right + stack[1:]))
                for rule in system.rules()
                if (rule.from_state, rule.left) == (state, stack[:1])
            ]
    return known


@pytest.mark.parametrize("seed", range(20))
def test_every_way_to_a_least_weight_agrees_with_a_search(seed: int) -> None:
    system = finite_system(seed)
    expected = distances(system)
    solver, closure = system.solver(), system.post_star(costs=True)
    tropical = pdsreach.Semiring(math.inf, 0, min, operator.add)
    weighted = system.weigh(tropical, lambda rule: rule.weight)
    assert set(closure.heads()) == {(state, (*stack, None)[0]) for state, stack in expected}
    assert set(closure.states()) == {state for state, _ in expected}
    for target in {*expected, *itertools.product("pqr", [(), ("a",), ("c", "a")])}:
        weight = expected.get(target)
        answer = solver.solve(target=target, shortest=True)
        assert answer.weight == closure.cost(target) == weight
        assert weighted.weight(target) == expected.get(target, math.inf)
        assert bool(answer) == (target in closure) == (weight is not None)
        assert system.pre_star(target).intersects(system.initial) == answer.reachable
        assert system.check_certificate(answer.certificate(), target=target)
        for run in (closure.run(target), weighted.run(target)):
            assert (run.end(), run.weight) == (target, weight) if answer else run is None


@pytest.mark.parametrize("backward", [False, True])
def test_a_semiring_extends_in_the_order_of_the_run(lock: System, backward: bool) -> None:
    def better(a: tuple[str, ...] | None, b: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return min((w for w in (a, b) if w is not None), key=lambda w: (len(w), w), default=None)

    words = pdsreach.Semiring(None, (), better, lambda a, b: None if None in (a, b) else a + b)
    weighted = lock.weigh(words, lambda rule: (rule.label,), backward=backward)
    other_end = lock.initial if backward else lock.target
    assert weighted.weight(other_end) == ("call", "lock", "give_up", "call", "lock")


def test_a_semirings_exception_reaches_the_caller(lock: System) -> None:
    with pytest.raises(ZeroDivisionError):
        lock.weigh(pdsreach.Semiring(0, 1, operator.truediv, operator.mul), lambda _: 0)


@pytest.mark.parametrize(
    "file", ["lock.pds", "paper.wires", "first.maze", "tunnel.json", "visit.bp", "tour.pds"]
)
def test_answers_print_as_the_commands(command: Command, file: str) -> None:
    path = f"examples/{file}"
    answer = pdsreach.load(path).solve(shortest=True)
    printed = json.loads(command("pdsreach", path, "--shortest", "--json"))
    printed.pop("word", None)
    assert json.loads(answer.json()) == printed
    assert (answer.result, answer.length) == (printed["result"], int(printed["length"]))
    assert answer.text(trace="brief") in command("pdsreach", path, "--shortest", "--trace=brief")


@pytest.mark.parametrize("engine", ["fold", "post", "pre", "grammar", "bfs"])
def test_the_engine_is_the_one_named(engine: str) -> None:
    assert pdsreach.load("examples/paper.wires").solve(engine=engine).engine == engine


def test_lists(lock: System) -> None:
    lock.add_rule("deadlock", "main", "free", "", "never")
    assert [rule.label for rule in lock.dead_rules()] == ["never"]
    lock.target = "held <.*>"
    answers = lock.solve_all(shortest=True)
    assert list(answers) == lock.post_star().heads(lock.target)
    assert answers["held", "locked"].length == 2


def test_words() -> None:
    automaton = System.load("examples/palindromes.jff")
    language = automaton.language()
    words = [word for size in range(7) for word in itertools.product("ab", repeat=size)]
    verdicts = [automaton.accepts(word).accepted for word in words]
    assert verdicts == language.contains_each(words) == ["".join(w) in language for w in words]
    assert list(language.words(6)) == list(itertools.compress(words, verdicts))
    assert language.count(6) == sum(verdicts) > 10
    assert all(word == word[::-1] for word in language.words(6))
    assert automaton.accepts("abba").run.word() == tuple("abba")
    assert automaton.accepts("ab").stuck_run.word() == tuple("ab")
    assert not automaton.is_deterministic()

    everything = System.parse('init p <>  target p <>  p <> --> p <> "a"  p <> --> p <> "b"')
    assert language.first_difference(everything.language(), 6) == (
        words[verdicts.index(False)],
        False,
    )
    assert language.first_difference(language, 6) is None


def test_monitors(lock: System, monitor: System) -> None:
    answer = lock.check_monitor(monitor, shortest=True)
    assert (answer.result, answer.holds, answer.breaking_step) == ("violated", False, 5)
    assert [each.length for each in lock.violations(monitor, shortest=True)] == [5]
    assert lock.check_monitor(monitor, end="free <main>").holds
    with pytest.warns(InputWarning, match="no run"):
        assert lock.check_monitor(monitor, end="free <locked>")
    with pytest.raises(InputError) as raised:
        monitor.check_monitor(lock)
    assert raised.value.file == "examples/lock.pds"


def test_the_commands_check_certificates(command: Command, tmp_path: Path) -> None:
    proof = tmp_path / "proof"
    automaton, watcher = "examples/palindromes.jff", tmp_path / "monitor.pds"
    watcher.write_text('init m <>  target n <>  m <> --> n <> "b"')
    system = System.load(automaton)
    for question, options in [
        (system.restricted_to("ab"), [automaton, proof, "--accepts=ab"]),
        (system.monitored_by(System.load(watcher)), [automaton, proof, "--monitor", watcher]),
        (Program.load("examples/visit.bp"), ["examples/visit.bp", proof]),
    ]:
        proof.write_text(question.solve().certificate())
        assert command("pdscheck", *options).startswith("valid")


@needs_spot
def test_ltl(lock: System) -> None:
    answer = lock.check_ltl("F deadlock")
    assert not answer.holds
    assert answer.loop.start == answer.run.end()
    assert answer.loop.end(1) == answer.run.end(1)
    lock.add_atom("locked", "busy")
    assert lock.check_ltl("G(busy -> held)").holds
    with pytest.raises(InputError, match="did you mean 'deadlock'"):
        lock.check_ltl("G !deadlok")


def test_never_claims(lock: System) -> None:
    assert not lock.check_never(NEVER_DEADLOCK)
    assert lock.check_never(NEVER_DEADLOCK, infinite_runs_only=True)


def test_ctl(lock: System) -> None:
    formulas = ["AG EF free", "EF deadlock", "EG !deadlock", "AF deadlock", "held"]
    expected = [False, True, True, False, False]
    assert [lock.check_ctl(formula).holds for formula in formulas] == expected
    assert [answer.holds for answer in lock.check_each_ctl(formulas)] == expected
    assert [lock.initial <= lock.satisfying(formula) for formula in formulas] == expected
    assert lock.satisfying("EF deadlock") == lock.pre_star().to_set()
    with pytest.raises(InputError, match=r"formulas\[1\]:1:4"):
        lock.check_each_ctl(["free", "EF nowhere"])


def test_the_pairs_of_a_reversible_system_are_its_classes() -> None:
    system = Maze.random_wires(100, 3, solvable=False).to_system()
    folding, pairs = system.fold(), system.pairs()
    expected = {pair for each in folding.classes() for pair in itertools.product(each, each)}
    assert system.is_reversible()
    assert set(pairs) == expected
    assert len(pairs) == len(list(pairs)) == len(expected) > 9000
    for merge in folding.merges():
        assert (merge.left.state, merge.right.state) in pairs
        assert pairs.run(merge.left.state, merge.right.state).end() == merge.right
    (goal,) = min(folding.classes(), key=len)
    assert list(system.pairs(targets=[goal])) == [(goal, goal)]


def test_graphs(command: Command) -> None:
    graph, grammar = Graph.load("examples/flow.g"), Grammar.load("examples/flow.cfg")
    pairs = graph.pairs(grammar)
    printed = command("cflreach", "examples/flow.g", "examples/flow.cfg")
    assert list(pairs) == [tuple(line.split("\t")) for line in printed.splitlines()]
    path = pairs.path("secret", "send")
    assert next(iter(path)) == ("secret", "copy.arg", "call_i", "1", False)
    assert path.length == graph.shortest_path(grammar, sources="secret", targets="send").length
    assert pairs.path("secret", "log") is None
    assert not graph.to_system(grammar, sources="secret", targets="log").solve()
    with pytest.raises(Error, match="did you mean 'secret'"):
        graph.pairs(grammar, sources="secrte")


def test_a_graph_from_edges() -> None:
    graph = Graph([("u", "v", "open_i", "7"), ("v", "w", "close_7"), ("v", "x", "close_8")])
    grammar = Grammar.parse("T -> open_i\nS -> open_i close_i", start="S")
    assert list(graph.pairs(grammar)) == [("u", "w")]


@pytest.mark.parametrize("engine", ["bdd", "explicit"])
def test_programs(engine: str) -> None:
    program = Program.load("examples/hanoi.pds", target="q:done", define={"DISCS": 2})
    answer = program.solve(engine=engine)
    assert (answer.reachable, answer.engine) == (True, engine)
    assert answer.final_values() == {"peg": [2, 2]}
    assert [step.values["n"] for step in answer.steps() if step.label == "move"] == [1, 2, 1]
    assert program.check_certificate(answer.certificate())
    assert str(program.solve(engine=engine, run=False)) == "reachable"
    assert program.to_system().solve().length == answer.length

    program = Program.load("examples/hanoi.pds", target="q:illegal")
    answer = program.solve(engine=engine)
    assert (answer.reachable, answer.length, list(answer.steps())) == (False, None, [])
    assert program.check_certificate(answer.certificate()).claim == "unreachable"


@needs_spot
def test_ltl_on_programs() -> None:
    program = Program.load("examples/hanoi.pds")
    assert program.check_ltl("G !illegal").holds
    answer = program.check_ltl('G !"peg[3] = 2"')
    assert (answer.result, answer.final_values()) == ("violated", {"peg": [2, 2, 2]})
    assert not hasattr(answer, "reachable")


def test_generators_agree_with_the_command(command: Command) -> None:
    for maze, line in [
        (Maze.carve(20, 16, boxes=2, seed=5), "carve --size 20x16 --boxes 2 --seed 5"),
        (Maze.random_tiles(4, 4, one_way=0.5), "tiles --size 4x4 --one-way 0.5"),
    ]:
        assert maze.export() in command("mazegen", *line.split())


def test_generators_refuse_what_they_cannot_make() -> None:
    for make in [
        lambda: Maze.random_wires(5, 0),
        lambda: Maze.random_wires(1, 1),
        lambda: Maze.doubling(2**32 - 1),
        lambda: Maze.carve(20, 20, boxes=1, depth=0),
        lambda: Maze.random_tiles(4, 4, density=math.nan),
    ]:
        with pytest.raises(Error):
            make()


def test_conversions_keep_the_answer() -> None:
    (maze,) = Maze.load_all("examples/paper.wires")
    assert maze.to_tiles().to_wires().to_system().solve(shortest=True).length == 8
    assert Maze.parse(maze.export(), format="wires").export() == maze.export()
    assert maze.to_system(dpda=True).is_deterministic()
    tiles = maze.to_tiles()
    assert pdsreach.replay([tiles], "".join(tiles.to_system().solve().run.word()))


def test_pairs_of_mazes() -> None:
    mazes = Maze.group(["abAB"], "aabAAB")
    answer = pdsreach.solve_pair(*mazes, together=True, shortest=True)
    assert answer and len(answer.keys) == answer.lower_bound == 104
    assert pdsreach.replay(mazes, answer.keys, together=True).positions == ("won", "won")
    assert not pdsreach.replay(mazes, answer.keys[:-1], together=True)

    apart = [Maze.load(f"examples/apart-{name}.maze") for name in "ab"]
    answer = pdsreach.solve_pair(*apart, together=True)
    assert (bool(answer), answer.proof) == (False, "innermost")
    assert not answer.abstraction().solve()

    with pdsreach.limit(work=10):
        answer = pdsreach.solve_pair(*mazes, together=True)
    assert answer.result == "unknown"
    with pytest.raises(Stopped, match="work limit"):
        bool(answer)
    with pytest.raises(Error, match="to_tiles"):
        pdsreach.solve_pair(mazes[0], Maze.doubling(2))
