"""How time and memory grow with the input."""

import math
import random
from pathlib import Path

from measure import heading, median, milliseconds, row, run_once, times
from workloads import Workloads


def large_mazes(workloads: Workloads, runs: int) -> None:
    heading("Large mazes", "Input", "File MB", "ms", "MB", "Against `wc -w`")
    million = workloads.maze(10**6, 1000)
    results = []
    for file in (million, workloads.as_pds(million), workloads.maze(10**7, 1000)):
        words = median(["env", "LC_ALL=C", "wc", "-w", file], runs)
        results.append(own := median([workloads.tools / "pdsreach", file], runs))
        row(file.name, f"{file.stat().st_size / 2**20:.0f}", milliseconds(own), f"{own.megabytes:.0f}",
            times(own.seconds / words.seconds))
    print(f"\nTen times the wires: {times(results[2].seconds / results[0].seconds)} the time, "
          f"{times(results[2].megabytes / results[0].megabytes)} the memory.")


def jobs(workloads: Workloads, scale: int) -> dict[str, list]:
    """Each feature on an input whose size is proportional to `scale`."""
    wires = 20_000 * scale
    maze = workloads.maze(wires, 100)
    program, weighted = workloads.program(200 * scale, 4), workloads.program(200 * scale, 4, weighted=True)
    side = round(150 * math.sqrt(scale))
    tiles = workloads.tiles(side)
    dice = random.Random(1)
    queries = workloads.text(f"{scale}.queries", (f"w{dice.randrange(wires)} <> -> w{dice.randrange(wires)} <B1>"
                                                  for _ in range(1000 * scale)))
    brackets = workloads.text("brackets.pds", ['init p <> target p <> p <> --> p <A> "a" p <A> --> p <> "b"'])
    proof = workloads.folder / f"{scale}.proof"
    return {
        "`--shortest`, program": ["pdsreach", weighted, "--shortest"],
        "`--shortest`, tiles": ["pdsreach", tiles, "--shortest"],
        "`--longest`": ["pdsreach", weighted, "--longest"],
        "`--accepts`": ["pdsreach", brackets, "--accepts", "a" * 6000 * scale + "b" * 6000 * scale],
        "`--queries`": ["pdsreach", maze, "--queries", queries, "-q"],
        "`--export pdaaal`": ["pdsreach", program, "--export", "pdaaal"],
        "`--export post`": ["pdsreach", program, "--export", "post"],
        "every step of a witness": ["pdsreach", tiles, "--steps", "100000000"],
        "solving alone": ["pdsreach", program],
        "`--certificate`": ["pdsreach", program, "--certificate", proof],
        "`pdscheck`": ["pdscheck", program, proof],
        "`maze2pds`": ["maze2pds", maze],
        "`pdsdot`": ["pdsdot", maze, "-o", workloads.folder / "picture.svg"],
        "`mazegen carve`": ["mazegen", "carve", "--size", f"{side}x{side}"],
        "`dualmaze`": ["dualmaze", tiles, workloads.tiles(side, seed=2)],
    }


def features(workloads: Workloads, runs: int) -> None:
    heading("Each feature, on ten times the input", "Job", "ms", "ms at ten times", "Growth")
    small, large = jobs(workloads, 1), jobs(workloads, 10)
    for name in small:
        before, after = (median([workloads.tools / tool, *map(str, arguments)], runs)
                         for tool, *arguments in (small[name], large[name]))
        row(name, milliseconds(before), milliseconds(after), times(after.seconds / before.seconds))


def engines(workloads: Workloads, plot: Path | None) -> None:
    """Each engine on ever larger solvable mazes, until it needs more than five seconds."""
    heading("Growth of the engines", "Engine", "Most wires", "Seconds", "Exponent over the last two doublings")
    curves = {}
    for engine in ("fold", "post", "grammar", "bfs"):
        points = curves[engine] = []
        for wires in (2**power for power in range(3, 23)):
            run = run_once([workloads.tools / "pdsreach", workloads.maze(wires, 8), "--engine", engine, "-q",
                            "--memory-limit", "4000"], limit=5)
            if run is None or run.code != 0:
                break
            points.append((wires, run.seconds))
        exponent = math.log2(points[-1][1] / points[-3][1]) / 2 if len(points) > 2 else math.nan
        row(f"`{engine}`", f"{points[-1][0]:,}", f"{points[-1][1]:.2f}", f"{exponent:.1f}")
    if plot:
        plot.write_text(log_log_plot(curves))


def log_log_plot(curves: dict[str, list[tuple[int, float]]]) -> str:
    def x(wires: float) -> float:
        return round(70 + 85 * (math.log10(wires) - 0.8), 1)

    def y(seconds: float) -> float:
        return round(300 - 62 * (math.log10(seconds) + 3.3), 1)

    def text(left: float, top: float, words: str, anchor: str = "middle", colour: str = "#333") -> str:
        return f'<text x="{left}" y="{top}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    parts = ['<rect width="620" height="345" fill="white"/>', text(320, 338, "wires")]
    for power in range(1, 7):
        parts += [f'<path d="M{x(10**power)} 30V300" stroke="#ddd"/>', text(x(10**power), 318, f"{10**power:,}")]
    for seconds, name in ((0.001, "1 ms"), (0.01, "10 ms"), (0.1, "100 ms"), (1, "1 s"), (10, "10 s")):
        parts += [f'<path d="M70 {y(seconds)}H580" stroke="#ddd"/>', text(62, y(seconds) + 4, name, "end")]
    for (engine, points), colour in zip(curves.items(), ("#0072b2", "#009e73", "#d55e00", "#cc79a7")):
        line = " ".join(f"{x(wires)},{y(seconds)}" for wires, seconds in points)
        parts += [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>',
                  text(x(points[-1][0]), y(points[-1][1]) - 8, engine, colour=colour)]
    return ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 345" width="620" font-family="sans-serif" '
            'font-size="13">\n' + "\n".join(parts) + "\n</svg>\n")
