"""Seeded inputs for the benchmarks. Each is made once, in a scratch folder."""

import random
import subprocess
from pathlib import Path


def program_lines(procedures: int, values: int, weighted: bool):
    """A recursive program with one global variable. It never reaches the symbol `unused`."""
    dice = random.Random(procedures * values)
    points = 20
    for procedure in range(procedures):
        for point in range(points):
            here, after = f"f{procedure}_{point}", f"f{procedure}_{point + 1}"
            kind = dice.random()
            callee = dice.randrange(procedures)
            branch = dice.randrange(points + 1) if dice.random() < 0.3 else None
            for value in range(values):
                weight = f" weight {dice.randint(1, 9)}" if weighted else ""
                changed = dice.randrange(values) if kind > 0.8 else value
                right = f"f{callee}_0 {after}" if kind < 0.2 else after
                yield f"g{value} <{here}> --> g{changed} <{right}>{weight}"
                if branch is not None:
                    yield f"g{value} <{here}> --> g{value} <f{procedure}_{branch}>{weight}"
        for value in range(values):
            yield f"g{value} <f{procedure}_{points}> --> g{value} <>"
            yield f"g{value} <f{procedure}_0> --> g{value} <f{procedure}_{points}>"
    yield "g0 <bottom> --> g0 <f0_0 bottom>"
    yield "g0 <unused> --> g0 <unused>"


class Workloads:
    def __init__(self, tools: Path, folder: Path):
        self.tools = tools
        self.folder = folder

    def text(self, name: str, lines) -> Path:
        path = self.folder / name
        if not path.exists():
            path.write_text("\n".join(lines) + "\n")
        return path

    def output(self, name: str, *command: object) -> Path:
        """What `command` prints. Its first word is one of our tools, or a path."""
        path = self.folder / name
        if not path.exists():
            with path.open("wb") as file:
                subprocess.run([self.tools / command[0], *map(str, command[1:])], stdout=file,
                               stderr=subprocess.DEVNULL, check=True)
        return path

    def program(self, procedures: int, values: int, weighted: bool = False, header: str = "") -> Path:
        goal = f"f{procedures - 1}_19" if weighted else "unused"
        kind = "moped" if header else "weighted" if weighted else "program"
        header = header or f"init g0 <bottom>\ntarget g{values - 1} <{goal} .*>"
        return self.text(f"{kind}-{procedures}x{values}.pds",
                         [header, *program_lines(procedures, values, weighted)])

    def maze(self, wires: int, boxes: int, solvable: bool = True) -> Path:
        return self.output(f"{'open' if solvable else 'shut'}-{wires}x{boxes}.wires", "mazegen", "random",
                           "--wires", wires, "--boxes", boxes, "--seed", 1,
                           *([] if solvable else ["--unsolvable"]))

    def as_pds(self, maze: Path) -> Path:
        return self.output(maze.stem + ".pds", "maze2pds", maze)

    def exported(self, problem: Path, form: str) -> Path:
        suffix = {"pdaaal": ".json", "moped": ".moped.pds"}[form]
        return self.output(problem.stem + suffix, "pdsreach", problem, "--export", form)

    def tiles(self, side: int, seed: int = 1) -> Path:
        return self.output(f"tiles-{side}-{seed}.maze", "mazegen", "carve", "--size", f"{side}x{side}",
                           "--seed", seed)
