"""Searches release the GIL, stop at Ctrl-C and at limits, and survive concurrent changes."""

import operator
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest

import pdsreach
from pdsreach import Maze, Stopped, System

ENDLESS = 'states q  init p <>  target q <>  p <> --> p <a> "a"  p <> --> p <b> "b"'


def plain_search() -> object:
    return System.parse(ENDLESS).solve(engine="bfs")


def count_words() -> object:
    return System.parse(ENDLESS, target="p <.*>").language().count(60)


def wait_for_a_word() -> object:
    late = System.parse('init p <>  p <> --> p <a> "a"  p <> --> p <b> "b"')
    late.add_rule("p", ["a"] * 60, "q", [])
    late.target = "q <>"
    return list(late.language().words(59)), sum(1 for _ in late.language().words(200))


def complement() -> object:
    return ~System.parse(ENDLESS).configurations("p <.* a" + 60 * " ." + ">")


def endless_semiring() -> object:
    """Its functions are built in, so no Python code runs."""
    system = System.parse("init p <>  p <> --> p <>")
    return system.weigh(pdsreach.Semiring(0, 0, min, operator.add), lambda _: -1).weight("p <>")


def undecided_pair() -> object:
    mazes = Maze.group(["aabABBB", "bbaBAAA"], "abABabbA")
    return bool(pdsreach.solve_pair(*mazes, together=True, shortest=True))


def multiply_with_bdds() -> object:
    text = "global int x(30), y(30), z(60); (q <s>) q <s> --> q <t> (z' = x * y)"
    return pdsreach.parse(text, target="q:t", where="z = 999999999989").solve(engine="bdd")


LONG = [
    plain_search,
    count_words,
    wait_for_a_word,
    complement,
    endless_semiring,
    undecided_pair,
    multiply_with_bdds,
]


@pytest.mark.parametrize("work", LONG)
def test_ctrl_c_from_a_thread_that_needs_the_gil(work: Callable[[], object], lock: System) -> None:
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt) as raised, pdsreach.limit(seconds=30):
            timer.start()
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert not isinstance(raised.value.__context__, Stopped)
    assert lock.solve()


@pytest.mark.parametrize("work", LONG)
def test_a_time_limit(work: Callable[[], object]) -> None:
    with pytest.raises(Stopped, match="time limit"), pdsreach.limit(seconds=0.1):
        work()


def test_the_tightest_limit_holds_until_its_block_ends(lock: System) -> None:
    with pdsreach.limit(megabytes=1), pdsreach.limit(megabytes=1e6), pytest.raises(Stopped) as stop:
        plain_search()
    assert stop.value.reason == "memory limit"
    with pdsreach.limit(work=0), pytest.raises(Stopped, match="work limit"):
        lock.solve()
    assert lock.solve()


@pytest.mark.parametrize("form", ["pds", "grammar"])
def test_an_export_heeds_the_limit_on_memory(form: str) -> None:
    system = Maze.random_wires(20_000, 3).to_system()
    with pytest.raises(Stopped, match="memory limit"), pdsreach.limit(megabytes=1):
        system.export(form)


def test_changes_during_searches(lock: System) -> None:
    solver = lock.solver()

    def ask(number: int) -> tuple[int, ...]:
        lock.add_rules((f"s{number}", [f"x{at}"], "free", ["y"] * 9) for at in range(50))
        lock.target = "deadlock <.*>"
        assert ("free", "free") in list(lock.pairs())
        return tuple(each.solve(shortest=True).length for each in (lock, solver))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(60))) == {(5, 5)}
    assert lock.rule_count == 10 + 60 * 50


def test_threads_take_turns_in_graphviz_and_buddy(lock: System) -> None:
    program = pdsreach.load("examples/visit.bp")

    def ask(_: int) -> tuple[int, int]:
        return lock.draw().svg().count("<text"), program.solve(engine="bdd").length

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(16))) == {ask(0)}


def test_the_interpreter_exits_while_searches_run() -> None:
    script = f"""if True:
        import pdsreach, threading, time
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)
        slow = Slow()
        system = pdsreach.parse({ENDLESS!r})
        threading.Thread(target=system.solve, kwargs={{"engine": "bfs"}}, daemon=True).start()
        words = pdsreach.parse({ENDLESS!r}, target="p <.*>").language().words(60)
        next(words)
        time.sleep(0.1)
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
