"""Times whole processes, and prints tables of the results."""

import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    code: int
    head: str  # the start of its standard output


def run_once(command: list, limit: float) -> Run | None:
    """Runs a command to its end. None if it takes more than `limit` seconds."""
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        timer = threading.Timer(limit, os.kill, (process.pid, signal.SIGKILL))
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode == -signal.SIGKILL:
            return None
        output.seek(0)
        head = output.read(4096).decode(errors="replace")
        return Run(seconds, usage.ru_maxrss / 1024, process.returncode, head)


def median(command: list, runs: int, limit: float = 600) -> Run:
    """The median of at least `runs` runs after a warm-up, and of more if they are quick."""
    results = []
    while len(results) <= runs or (len(results) < 30 and sum(r.seconds for r in results) < 1):
        result = run_once(command, limit)
        if result is None or result.code not in (0, 1):
            raise SystemExit(f"{f'exit {result.code}' if result else 'timed out'}: {' '.join(map(str, command))}")
        results.append(result)
    timed = results[1:]
    return Run(statistics.median(r.seconds for r in timed), max(r.megabytes for r in timed),
               timed[0].code, timed[0].head)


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
