"""Times whole processes, and prints tables of the results."""

import signal
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Run:
    seconds: float
    code: int
    head: str  # the start of its standard output
    megabytes: float = 0


def run_once(command: list, limit: float) -> Run | None:
    """Runs a command to its end. None if it takes more than `limit` seconds."""
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        timer = threading.Timer(limit, process.kill)
        timer.start()
        process.wait()
        seconds = time.perf_counter() - began
        timer.cancel()
        if process.returncode == -signal.SIGKILL:
            return None
        output.seek(0)
        head = output.read(4096).decode(errors="replace")
        return Run(seconds, process.returncode, head)


def peak_megabytes(command: list) -> float:
    """Through GNU time, since a child of Python starts out as large as Python."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["time", "--quiet", "--format=%M", f"--output={report.name}", *command],
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return int(report.read()) / 1024


def median(command: list, runs: int) -> Run:
    """The median of at least `runs` runs, and of more if they are quick. One run before those
    measures memory and warms the caches."""
    megabytes = peak_megabytes(command)
    timed = []
    while len(timed) < runs or (len(timed) < 30 and sum(run.seconds for run in timed) < 1):
        run = run_once(command, limit=600)
        if run is None or run.code not in (0, 1):
            raise SystemExit(f"{f'exit {run.code}' if run else 'timed out'}: {' '.join(map(str, command))}")
        timed.append(run)
    return replace(timed[0], seconds=statistics.median(run.seconds for run in timed), megabytes=megabytes)


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def milliseconds(run: Run) -> str:
    return f"{run.seconds * 1000:,.{1 if run.seconds < 0.1 else 0}f}"


def times(ratio: float) -> str:
    return f"{ratio:,.{1 if ratio < 100 else 0}f}×"
