"""Reading, building and writing systems, and their sets and runs."""

import copy
import itertools
import math
import pickle
from pathlib import Path

import pytest

import pdsreach
from pdsreach import Error, InputError, InputWarning, Maze, System


def test_a_rule_comes_back_as_it_was_added() -> None:
    system = System()
    system.add_rule("p", ["a b"], "é", "c d", "go", (1, 2**70), True, "keep", "main.c:3")
    (rule,) = system.rules()
    assert rule[:9] == ("p", ("a b",), "é", ("c", "d"), "go", (1, 2**70), True, "keep", "main.c:3")
    assert repr(rule) == "<Rule p <'a b' *> <--> é <c d *> \"go\">"
    assert system.symbols() == ["a b", "c", "d"]
    assert pickle.loads(pickle.dumps(rule)) == rule


def test_rules_can_be_added_from_the_system_itself() -> None:
    system = System.load("examples/tour.pds")
    before = [rule[:9] for rule in system.rules()]
    system.add_rules(system.rules())
    assert [rule[:9] for rule in system.rules()] == 2 * before


@pytest.mark.parametrize(
    "arguments",
    [
        (1, [], "q", []),
        ("new", [b"a"], "q", []),
        ("new", [], "q", None),
        ("new", [], "\ud800", []),
        ("new", [], "q", [], "", 1.5),
        ("new", [], "q", [], "", "12"),
        ("new", [], "q", [], "", (1, -1)),
        ("new", [], "q", [], "", 1, False, "both"),
        ("new", [], "q", [], "", (1, 2), True, "drop"),
    ],
)
def test_a_refused_rule_changes_nothing(lock: System, arguments: tuple[object, ...]) -> None:
    before = (lock.export(), lock.solve().weight)
    with pytest.raises((TypeError, ValueError)):
        lock.add_rule(*arguments)
    assert (lock.export(), lock.solve().weight) == before


def test_integers_have_no_limit_on_their_digits() -> None:
    system = System()
    system.add_rule("p", [], "q", [], weight=-(10**5000))
    assert system.solve("p <>", "q <>", shortest=True).weight == -(10**5000)
    assert Maze.doubling(15_000).to_system().solve().length == 2**15_001 - 2


def test_an_unbounded_weight_is_infinite(lock: System) -> None:
    assert lock.solve(longest=True).weight == math.inf


def test_an_error_has_its_place(tmp_path: Path) -> None:
    path = tmp_path / "é.pds"
    path.write_text("init p <>\np <a> -> q\n")
    with pytest.raises(InputError) as raised:
        pdsreach.load(path)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.file, error.line, error.column) == (str(path), 2, 7)
    assert str(error).startswith(f"{path}:2:7: error: {error.message}")
    with pytest.raises(FileNotFoundError):
        pdsreach.load(tmp_path / "missing.pds")


def test_files_are_read_as_people_save_them(lock: System, tmp_path: Path) -> None:
    path = tmp_path / "saved\udcff.PDS"
    path.write_text(lock.export(), encoding="utf-8-sig", newline="\r\n")
    assert System.load(path).export() == lock.export()
    path.write_text(lock.export(), encoding="utf-16")
    with pytest.raises(InputError, match="save the file as UTF-8"):
        System.load(path)


def test_a_slip_is_a_warning_at_the_caller() -> None:
    with pytest.warns(InputWarning, match="did you mean 'alarm'") as warnings:
        pdsreach.parse("init open <>  target alram <>  open <> --> alarm <>")
    assert warnings[0].filename == __file__


@pytest.mark.parametrize("typed", ["held <lcoked>", ("held", ["lcoked"])])
def test_an_unknown_name_is_never_a_no(lock: System, typed: object) -> None:
    with pytest.raises(Error, match="did you mean 'locked'"):
        lock.solve(target=typed)


def test_options_that_do_not_apply_are_refused() -> None:
    with pytest.raises(InputError, match="declares none"):
        pdsreach.load("examples/lock.pds", where="x = 1")
    with pytest.raises(InputError, match="takes none"):
        pdsreach.load("examples/visit.bp", initial="p <>")
    with pytest.raises(Error, match="format must be one of"):
        pdsreach.load("examples/lock.pds", format="xml")


@pytest.mark.parametrize(("form", "format"), [("pds", "pds"), ("pdaaal", "json")])
def test_an_export_has_the_same_answer(form: str, format: str) -> None:
    system = System.load("examples/tunnel.json")
    again = System.parse(system.export(form), format=format)
    assert again.solve(shortest=True).weight == system.solve(shortest=True).weight


def test_a_copy_is_its_own(lock: System) -> None:
    for other in (lock.copy(), copy.copy(lock), copy.deepcopy(lock)):
        other.add_rule("new", [], "free", [])
        assert other.rule_count == lock.rule_count + 1


def test_sets_agree_with_pythons() -> None:
    system = System(states="p q", symbols="a b")
    stacks = [stack for size in range(4) for stack in itertools.product("ab", repeat=size)]
    universe = set(itertools.product("pq", stacks))
    sets = [system.configurations(text) for text in ("p <a .*>", "p <.*>", "q <>", "p <[^a] b>")]

    def listed(members: pdsreach.ConfigSet) -> set[object]:
        return {each for each in universe if each in members}

    for a, b in itertools.product(sets, sets):
        assert listed(a | b) == listed(a) | listed(b)
        assert listed(a & b) == listed(a) & listed(b)
        assert listed(a - b) == listed(a) - listed(b)
        assert listed(~a) == universe - listed(a)
        assert (a <= b, a >= b) == (listed(a) <= listed(b), listed(a) >= listed(b))
        assert (a == b, bool(a - b)) == (a is b, not a <= b)


def test_a_set_can_be_saved_and_read_back(lock: System, tmp_path: Path) -> None:
    reached = lock.post_star().to_set()
    (tmp_path / "set.json").write_text(reached.export())
    assert lock.configurations(f"@{tmp_path}/set.json") == reached


def test_a_run_is_a_run(lock: System) -> None:
    run = lock.solve(shortest=True).run
    now = run.start
    for rule, after in zip(run, run.configurations(), strict=True):
        assert (now.state, now.stack[: len(rule.left)]) == (rule.from_state, rule.left)
        now = pdsreach.Configuration(rule.to_state, rule.right + now.stack[len(rule.left) :])
        assert after == now
    assert run.end() == now == ("deadlock", ("work", "main"))
    assert run.end(1) == ("deadlock", ("work",))
    assert run.word() == tuple(rule.label for rule in run)
    assert run.last(2) == list(enumerate(run, 1))[-2:]
    assert [step.number for step in run.brief(2)] == [4, 5]
    assert [entry.written_by.label for entry in run.backtrace()] == ["lock", "call"]
    assert run.rules_used() == list(run)


def test_a_huge_run_is_never_spelt_out() -> None:
    answer = Maze.doubling(200).to_system().solve(shortest=True)
    assert len(list(itertools.islice(answer.run, 1000))) == 1000
    assert answer.run.last(1)[0].number == answer.length == 2**201 - 2
    assert len(answer.run.word(5)) == 5
    assert repr(answer).startswith("<reachable in")
    with pytest.raises(Error, match="too many to list"):
        answer.run.word()
