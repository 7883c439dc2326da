"""What a notebook shows."""

import html
from collections.abc import Callable
from xml.etree import ElementTree

import pytest

import pdsreach
from pdsreach import Error, Maze, System


def texts(shown: object) -> str:
    picture = ElementTree.fromstring(shown._repr_svg_())
    return "\n".join(text.text for text in picture.iter("{http://www.w3.org/2000/svg}text"))


def test_things_draw_themselves(lock: System, monitor: System) -> None:
    paper, first = Maze.load("examples/paper.wires"), Maze.load("examples/first.maze")
    for shown, text in [
        (lock, "give_up"),
        (lock.solve(), "deadlock"),
        (lock.solve(target="held <main>", shortest=True), "3 steps"),
        (lock.solve(shortest=True).run, "5 steps"),
        (lock.check_monitor(monitor), "twice"),
        (lock.solve(run=False), "to the target"),
        (lock.check_ctl("AF deadlock"), "AF deadlock is violated"),
        (lock.check_ctl("EG !deadlock"), "EG !deadlock holds"),
        (lock.post_star(), "post*"),
        (System.load("examples/palindromes.jff").accepts("abba"), "ccepted"),
        (paper, "A"),
        (paper.to_system().fold(), "wire"),
        (first.draw(solution=True), "keys"),
        (pdsreach.solve_pair(first, Maze.load("examples/second.maze")), "Across"),
    ]:
        assert text in texts(shown), shown


@pytest.mark.parametrize(
    ("file", "view", "draw"),
    [
        ("palindromes.jff", "system", lambda system: system.draw()),
        ("paper.wires", "dual", lambda system: system.draw(dual=True)),
        ("paper.wires", "fold", lambda system: system.fold().draw()),
        ("lock.pds", "witness", lambda system: system.solve().draw()),
    ],
)
def test_pictures_are_pdsdots(
    command: Callable[..., str], file: str, view: str, draw: Callable[[System], pdsreach.Picture]
) -> None:
    path = f"examples/{file}"
    assert draw(System.load(path)).dot() == command("pdsdot", path, "--view", view)


def test_names_stay_text() -> None:
    name = '"></iframe><script>&amp;\\N'
    system = System()
    system.add_rule(name, [], "q", [], two_way=True)
    system.initial, system.target = (name, []), ("q", [])
    assert name in texts(system)
    cell = system.fold().draw()._repr_html_()
    assert cell.count("</iframe>") == 1
    assert name not in html.unescape(cell)


def test_what_has_no_picture_shows_as_text(lock: System) -> None:
    assert lock.fold()._repr_svg_() is None
    with pytest.raises(Error, match="reversible"):
        lock.fold().draw()


def test_frames_and_formats() -> None:
    picture = Maze.doubling(12).to_system().fold().draw(rounds=False)
    assert len(picture.frames()) > 16
    assert "are left out" in texts(picture)
    assert picture.frames()[0]._repr_html_() is None
    assert picture.frames()[0].pdf().startswith(b"%PDF")


def test_a_state_may_be_added_to_a_placed_automaton() -> None:
    automaton = System.load("examples/palindromes.jff")
    automaton.add_rule(automaton.states()[0], [], "extra", [], "a")
    assert "extra" in texts(automaton)
